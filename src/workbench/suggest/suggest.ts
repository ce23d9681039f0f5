// Proposes a whole recipe for a page: the repeating item, its fields and types, and the pager.
import { readTable } from '../../html/table.ts';
import { type Element, find } from '../../html/tree.ts';
import type { ColumnDraft, Draft } from './draft.ts';
import {
  charsIn,
  describeColumn,
  type Field,
  findFields,
  findTitle,
  firstPlace,
  isLoose,
  linksAt,
  wordiest,
} from './fields.ts';
import { freeName } from './guess.ts';
import { findLists, sample } from './lists.ts';
import { lineage } from './names.ts';
import { findNext, isLink } from './pager.ts';
import { isBrittle, selectElements, selectorForAll, selectorInside } from './selectors.ts';
import { hasHeadings, tableAround, tableColumn } from './tables.ts';

/** Below this, the best list is a few stray links. */
const minScore = 1.5;
const maxColumns = 10;
export const itemsRead = 30;

/** Nothing if the page has no list. */
export function suggestForHtml(root: Element): Draft | undefined {
  const list = findLists(root).find(({ items }) => !areParagraphs(items) && !isMenu(items));
  if (!list || list.score < minScore) return undefined;
  const { each, table } = describeList(list.items, root);
  const { rows, columns } = table ? fromTable(table, root) : fromItems(selectElements(root, each as string));
  return { rows: { each, table, ...rows, next: findNext(root) }, columns };
}

function isMenu(items: Element[]): boolean {
  const region = (item: Element): string =>
    lineage(item).find((at) => /^(?:main|nav|footer)$/.test(at.name))?.name ?? 'main';
  return sample(items, itemsRead).every((item) => region(item) !== 'main');
}

function areParagraphs(items: Element[]): boolean {
  return items.every((item) => item.name === 'p' && !item.attr('class')) && !items.every((item) => find(item, isLink));
}

/** `table` for the lines of a table with headings, and `each` for anything else. */
export function describeList(items: Element[], root: Element): Pick<Draft['rows'], 'each' | 'table'> {
  const tables = items[0]?.name === 'tr' ? [...new Set(items.flatMap((item) => tableAround(item) ?? []))] : [];
  return tables[0] && hasHeadings(tables[0])
    ? { table: selectorForAll(tables, root) }
    : { each: selectorForAll(items, root) };
}

function fromTable(selector: string, root: Element): Draft {
  const table = readTable(selectElements(root, selector)[0] as Element);
  const columns: ColumnDraft[] = [];
  for (const index of table.headings.keys()) {
    const column = tableColumn(table, index, namesIn(columns));
    if (column) columns.push(column);
  }
  return { rows: {}, columns };
}

function fromItems(all: Element[]): Draft {
  const fields = findFields(sample(all, itemsRead)).filter(isWorthKeeping);
  const title = findTitle(fields);
  const text = findBody(
    fields.filter((field) => field !== title),
    title ? 80 : 30,
  );
  const columns: ColumnDraft[] = [];
  const kept = [title, text].flatMap((field) => field ?? []);
  for (const field of fields) {
    if (columns.length >= maxColumns || kept.some((other) => repeats(field, other))) continue;
    kept.push(field);
    const column = describeColumn(field, namesIn(columns));
    if (isBrittle(column.select ?? '')) continue;
    if (!columns.some(({ select }) => select && select === column.select)) columns.push(column);
  }
  const links = linksAt(title?.places ?? []);
  if (links.some((place) => place.element)) {
    const name = freeName('Link', 'string', namesIn(columns));
    columns.push({ name, type: 'string', select: selectorInside(links), attr: 'href' });
  }
  const selector = (field?: Field): string | undefined => field && selectorInside(field.places);
  return { rows: { key: findKey(all), title: selector(title), text: selector(text) }, columns };
}

const namesIn = (columns: ColumnDraft[]): string[] => columns.map((column) => column.name);

/** Most items have it, and it is not the same words in each, as a button's are. */
function isWorthKeeping({ places, texts, label }: Field): boolean {
  const varies = new Set(texts).size > 1 || label !== undefined || /^\W?\d/.test(texts[0] ?? '');
  return varies && texts.length >= Math.max(2, places.length * 0.4);
}

/** The same values again, as for another width of screen; a second picture; or a wrapper or part of `other`. */
function repeats(field: Field, other: Field): boolean {
  const [one, two] = [firstPlace(field).element, firstPlace(other).element];
  if (one.name === 'img' && two.name === 'img') return true;
  return field.texts.join() === other.texts.join() || (lineage(two).includes(one) && !isLoose(firstPlace(field)));
}

/** The field that holds most of the items' text, such as a post's message. */
function findBody(fields: Field[], minChars: number): Field | undefined {
  const [longest, ...rest] = wordiest(fields);
  if (!longest || longest.texts.length < longest.places.length * 0.8) return undefined;
  const others = rest.reduce((sum, field) => sum + charsIn(field), 0);
  return charsIn(longest) > Math.max(others, longest.texts.length * minChars) ? longest : undefined;
}

/** An attribute that tells the items apart, unless it merely counts them off. */
export function findKey(items: Element[]): string | undefined {
  const names = (items[0]?.attrs ?? []).filter(
    (name, i) => i % 2 === 0 && /^(?:data-[a-z-]*)?(?:id|sku|post)$/.test(name),
  );
  const name = names.find((name) => {
    const values = items.map((item) => item.attr(name));
    const countsOff = name === 'id' && values.slice(0, 2).every((value) => /(?:^|\D)0*[0-2]$/.test(value ?? ''));
    return values.every(Boolean) && new Set(values).size === items.length && !countsOff;
  });
  return name && `./@${name}`;
}
