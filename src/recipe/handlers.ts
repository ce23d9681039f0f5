// Turns what a recipe reads on each page into rows and requests.
import type { Node } from '../html/tree.ts';
import type { FailedPage, Handlers, NewRow, Page, Setup } from '../sdk/types.ts';
import type { Value } from './cells.ts';
import { fieldsColumn } from './columns.ts';
import { type Identity, identify } from './identity.ts';
import { type Item, isList, readCard, readItems } from './items.ts';
import { JsonPart, type Match, textOf } from './query.ts';
import { compileRecipe, type Recipe } from './recipe.ts';
import { countingObserver, report } from './report.ts';
import type { RecipeSections } from './sections.ts';
import type { Source } from './source.ts';

/** What travels with the request for an item's card. */
interface Opened extends Identity {
  title?: string;
  /** The item's own text, for when the card can't be read. */
  text: string;
  values: Record<string, Value>;
}

export function recipeHandlers(setup: Setup<Record<never, never>, RecipeSections>): Handlers {
  const recipe = compileRecipe(setup.sections('rows')[0], setup.sections('column'), setup.columns);
  return {
    // An analyst's selector can take any time, and must not hold up a stop.
    threads: 'always',
    page: (page) => (page.data ? onCard(recipe, page, page.data as Opened) : onPage(recipe, page)),
    failed: (page) => onFailure(recipe, page),
    finish: (run) => report(recipe, run),
  };
}

function sourceOf(page: Page): Source {
  const { url, encoding, hints } = page;
  return { url, encoding, hints, root: page.kind === 'json' ? new JsonPart(page.json()) : page.root };
}

function onPage(recipe: Recipe, page: Page): void {
  const { items, next } = readItems(recipe, sourceOf(page), countingObserver(page));
  const identities = identify(items);
  for (const [i, item] of items.entries()) {
    const { open, title, values } = item;
    const identity = identities[i] as Identity;
    if (open) {
      const data: Opened = { ...identity, title, values, text: item.parts.map(textOf).join('\n') || item.text };
      page.follow({ ...open, id: identity.id, data });
    } else page.row(isList(recipe) ? itemRow(recipe, item, identity) : pageRow(recipe, item));
  }
  page.next(next);
}

function pageRow(recipe: Recipe, { key, title, parts, values }: Item): NewRow {
  return { key, title, content: contentOf(parts), columns: columnsOf(recipe, values) };
}

/** These describe the list's page. On its items they would be wrong, and `since` would act on the wrong date. */
const pageOnlyColumns = (): NewRow['columns'] & object => ({ Author: null, Published: null, Description: null });

function itemRow(recipe: Recipe, item: Item, { id }: Identity): NewRow {
  return {
    key: id,
    title: item.title ?? titleFrom(item.text),
    // A table's line needs the cells that reach into it from above, which its own element lacks.
    content: contentOf(item.parts) ?? (recipe.table ? item.text : contentOf([item.match])),
    columns: Object.assign(pageOnlyColumns(), columnsOf(recipe, item.values)),
  };
}

function onCard(recipe: Recipe, page: Page, item: Opened): void {
  const { title, parts, values } = readCard(recipe, sourceOf(page), countingObserver(page), item);
  page.row({
    ...cardIdentity(page.url, item),
    title: title ?? (recipe.title ? undefined : titleFrom(item.text) || undefined),
    content: contentOf(parts),
    columns: columnsOf(recipe, values),
  });
}

function onFailure(recipe: Recipe, page: FailedPage): void {
  const item = page.data as Opened | undefined;
  if (!item) return;
  page.row({
    ...cardIdentity(page.url, item),
    title: item.title ?? titleFrom(item.text),
    content: item.text,
    columns: columnsOf(recipe, item.values),
  });
}

/** Only the run can know that an item on another page has opened the same card, so it is given the `variant`. */
const cardIdentity = (docurl: string, { id, isNeeded }: Identity): NewRow =>
  isNeeded ? { docurl, key: id } : { docurl, variant: id };

/** Parts of a page go to the SDK as they are, to be written in the form that `content` asks for. */
function contentOf(parts: Match[]): NewRow['content'] {
  if (!parts.length) return undefined;
  return parts[0] instanceof JsonPart ? parts.map(textOf).join('\n\n') : (parts as Node[]);
}

const maxTitleChars = 200;

function titleFrom(text: string): string {
  const line = text.slice(0, maxTitleChars + 1).replace(/\s+/g, ' ');
  return text.length > maxTitleChars ? `${line.slice(0, Math.max(line.lastIndexOf(' '), maxTitleChars / 2))}…` : line;
}

/** A value goes to its own column if that is declared, and otherwise to a spare one and to `Fields`. */
function columnsOf(recipe: Recipe, values: Record<string, Value>): Record<string, Value | null> {
  const columns: Record<string, Value | null> = {};
  const fields: [string, Value][] = [];
  for (const { name, type, isDeclared, spare, select, label } of recipe.columns) {
    const value = Object.hasOwn(values, name) ? values[name] : undefined;
    if (value === undefined) {
      // A built-in column that the recipe redefines stays empty rather than take the page's value.
      if (isDeclared && (select || label)) columns[name] = null;
    } else if (isDeclared) columns[name] = value;
    else {
      fields.push([name, value]);
      if (spare) columns[spare] = type === 'boolean' ? String(value) : value;
    }
  }
  if (fields.length) columns[fieldsColumn] ??= JSON.stringify(Object.fromEntries(fields));
  return columns;
}
