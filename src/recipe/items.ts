// A recipe applied to one parsed page. Nothing here fetches or remembers, so a preview gives what a run would.
import { readTable } from '../html/table.ts';
import { lineText } from '../html/text.ts';
import { Element, findAll } from '../html/tree.ts';
import type { NewRequest } from '../sdk/types.ts';
import { type Cell, readCells, type Scope, type Value } from './cells.ts';
import { findHeading, plainName } from './names.ts';
import { JsonPart, lineOf, type Match, type Query, textOf } from './query.ts';
import type { Column, Recipe } from './recipe.ts';
import { requestOf } from './request.ts';
import type { Observer, Source } from './source.ts';

/** What an item and its card may both give. */
export interface Details {
  title?: string;
  /** What `text` matched. */
  parts: Match[];
  /** By column name. An empty cell is missing. */
  values: Record<string, Value>;
}

export interface Item extends Details {
  /** The item itself, or the page if the recipe has neither `each` nor `table`. */
  match: Match;
  /** The item's own text. Empty for a whole page. */
  text: string;
  /** The texts of the item's own cells, which may come from attributes. */
  cellTexts: string[];
  key?: string;
  open?: NewRequest;
}

export interface PageItems {
  items: Item[];
  next?: NewRequest;
}

interface ItemScope extends Scope {
  text(): string;
}

export const isList = ({ each, table }: Recipe): boolean => each !== undefined || table !== undefined;

/** Reads a page's items, or only the first `limit` of them. */
export function readItems(recipe: Recipe, source: Source, observer: Observer, limit = Infinity): PageItems {
  const search = searcher(recipe, observer);
  const scopes = findScopes(recipe, source, observer).slice(0, limit);
  const cells = recipe.columns.map((column) => readColumn(column, scopes, source, observer));
  const items = scopes.map(({ match, text }, i): Item => {
    const [link] = search('open', match);
    const own = cells.map((column) => column[i] as Cell);
    return {
      match,
      text: text(),
      cellTexts: own.filter((_, at) => !recipe.columns[at]?.isFromPage).map((cell) => cell.text),
      key: firstLine(search('key', match)),
      title: firstLine(search('title', match)),
      parts: outermost(search('text', match, true)),
      open: link && requestOf(link, source),
      values: valuesOf(recipe.columns, own),
    };
  });
  if (!items.length && recipe.empty) observer.searched('empty', findEmptyNotice(recipe.empty, source));
  const [next] = search('next', source.root);
  return { items, next: next && requestOf(next, source) };
}

/** Reads from an item's own page its content, and whatever the item lacks. */
export function readCard(recipe: Recipe, source: Source, observer: Observer, item: Omit<Details, 'parts'>): Details {
  const search = searcher(recipe, observer);
  const lacking = recipe.columns.filter(({ name }) => !Object.hasOwn(item.values, name));
  const cells = lacking.flatMap((column) => readCells(column, [{ match: source.root }], source, observer));
  return {
    title: item.title ?? firstLine(search('title', source.root)),
    parts: outermost(search('text', source.root, true)),
    values: { ...item.values, ...valuesOf(lacking, cells) },
  };
}

type Search = (name: 'key' | 'title' | 'text' | 'open' | 'next', scope: Match, all?: boolean) => Match[];

function searcher(recipe: Recipe, observer: Observer): Search {
  return (name, scope, all) => {
    const matches = recipe[name]?.find(scope, all);
    if (matches) observer.searched(name, matches);
    return matches ?? [];
  };
}

const firstLine = ([match]: Match[]): string | undefined => (match && lineOf(match)) || undefined;

function valuesOf(columns: Column[], cells: Cell[]): Record<string, Value> {
  return Object.fromEntries(
    columns.flatMap(({ name }, i) => (cells[i]?.value === undefined ? [] : [[name, cells[i].value]])),
  );
}

function readColumn(column: Column, scopes: Scope[], source: Source, observer: Observer): Cell[] {
  if (!column.isFromPage || !scopes.length) return readCells(column, scopes, source, observer);
  const [cell] = readCells(column, [{ match: source.root }], source, observer);
  return scopes.map(() => cell as Cell);
}

/** Leaves out matches that lie inside others, whose text would come twice. */
function outermost(matches: Match[]): Match[] {
  if (matches.length < 2) return matches;
  const all = new Set(matches);
  return matches.filter((match) => {
    for (let at = match instanceof JsonPart ? null : match.parent; at; at = at.parent) if (all.has(at)) return false;
    return true;
  });
}

function findScopes(recipe: Recipe, { root }: Source, observer: Observer): ItemScope[] {
  if (recipe.table) {
    const tables = findTables(recipe.table, root);
    observer.searched('table', tables);
    return tables.flatMap((table) => linesOf(table, recipe.columns));
  }
  if (!recipe.each) return [{ match: root, text: () => '' }];
  const matches = recipe.each.find(root, true);
  observer.searched('each', matches);
  return matches.map((match) => ({ match, text: () => textOf(match) }));
}

/** The selector may as well name what is around a table, or its body. */
function findTables(query: Query, root: Match): Element[] {
  const tables = query.find(root, true).flatMap((match) => {
    if (!(match instanceof Element)) return [];
    if (match.name === 'table') return [match];
    if (match.parent?.name === 'table') return [match.parent];
    return outermost(findAll(match, ({ name }) => name === 'table')) as Element[];
  });
  return [...new Set(tables)];
}

function linesOf(table: Element, columns: Column[]): ItemScope[] {
  const names = columns
    .filter(({ select, isFromPage }) => !select && !isFromPage)
    .map(({ name, label }) => label ?? name);
  const { headings, lines } = readTable(table, (text) => names.some((name) => findHeading([[text]], name) === 0));
  const columnOf = new Map(names.map((name) => [name, findHeading(headings, name)]));
  return lines.map(({ element, cells }) => ({
    match: element,
    // With the cells that reach down from above, since two lines may differ in nothing else.
    text: () =>
      [...new Set(cells)]
        .map((cell) => (cell ? lineText(cell) : ''))
        .join('\t')
        .trim(),
    cellUnder(heading) {
      const column = columnOf.get(heading) ?? -1;
      return column < 0 ? undefined : cells.slice(column, column + 1).flatMap((cell) => cell ?? []);
    },
  }));
}

function findEmptyNotice({ words, query }: NonNullable<Recipe['empty']>, { root }: Source): Match[] {
  if (query?.occursIn(root)) return [root];
  const wanted = plainName(words);
  const looksLikeSelector = /^[$./#[(]/.test(words);
  return !looksLikeSelector && ` ${plainName(lineOf(root))} `.includes(` ${wanted} `) ? [root] : [];
}
