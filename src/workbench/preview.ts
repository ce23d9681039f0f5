// What a recipe finds on the open page, read by the code that a run uses.
import { readTable } from '../html/table.ts';
import { cleanLine } from '../html/text.ts';
import { Element, following, Text } from '../html/tree.ts';
import type { Message } from '../messages/text.ts';
import { LineError } from '../protocol/ini.ts';
import { type Item, readItems } from '../recipe/items.ts';
import { lineOf, type Match } from '../recipe/query.ts';
import { type Recipe, rowSelectors } from '../recipe/recipe.ts';
import { columnSubject, type Observer } from '../recipe/source.ts';
import type { OpenPage } from './open-page.ts';
import { type ReadRecipe, readRecipe } from './parameters.ts';

/** What one key of `[rows]`, or one column, finds. */
export interface Finding {
  name: string;
  /** Only a column has one. */
  type?: string;
  line: number;
  count: number;
  /** How many items were searched, if the count is of items that have a value. */
  outOf?: number;
  values: string[];
  /** A text that was found, but is not of the column's type or does not match its regex. */
  rejected?: string;
  /** Whether finding nothing here is no fault, since the item's other page may have it. */
  isElsewhere: boolean;
  /** The drawn nodes to outline. */
  nodes: number[];
}

export interface Preview {
  problem?: { line: number; text: Message };
  findings: Finding[];
}

/** Keeps an answer quicker than typing on a page of any size. The items are still counted in full. */
const itemsRead = 500;
const valuesShown = 3;
const valueChars = 80;

/** With no page, only checks the parameters. */
export function preview(params: string, page?: OpenPage): Preview {
  try {
    const read = readRecipe(params);
    return { findings: page ? findingsOf(read, page) : [] };
  } catch (error) {
    if (!(error instanceof LineError)) throw error;
    return { problem: { line: error.place.line, text: error.problem }, findings: [] };
  }
}

type Tally = Pick<Finding, 'count' | 'outOf' | 'values' | 'nodes'>;

function findingsOf({ recipe: whole, rows, columns }: ReadRecipe, page: OpenPage): Finding[] {
  const recipe: Recipe = page.isCard ? { title: whole.title, text: whole.text, columns: whole.columns } : whole;
  const matches = new Map<string, Match[][]>();
  const rejected = new Map<string, string>();
  const observer: Observer = {
    searched: (subject, found) => void (matches.get(subject)?.push(found) ?? matches.set(subject, [found])),
    rejected: (column, _why, text) => void rejected.set(column, rejected.get(column) ?? text),
  };
  const { items, next } = readItems(recipe, page.source, observer, itemsRead);
  const matchesOf = (subject: string): Match[] => matches.get(subject)?.flat() ?? [];
  const inPage = (found: Match[], values = found.slice(0, valuesShown).map(lineOf)): Tally => ({
    count: found.length,
    values: shown(values),
    nodes: drawn(found.slice(0, itemsRead), page),
  });
  const inItems = (subject: string, value: (item: Item) => unknown): Tally => {
    const values = items.map(value).filter((found) => found !== undefined);
    const found = matches.get(subject)?.flatMap((own, i) => own.map((match) => holderOf(match, items[i]?.match)));
    return { count: values.length, outOf: items.length, values: shown(values), nodes: drawn(found ?? [], page) };
  };
  const byKey = {
    each: () => inPage(matchesOf('each')),
    table: () =>
      inPage(items.length < itemsRead ? items.map((item) => item.match) : matchesOf('table').flatMap(linesOf)),
    key: () => inItems('key', (item) => item.key),
    title: () => inItems('title', (item) => item.title),
    text: () => inItems('text', ({ parts: [first] }) => first && lineOf(first)),
    open: () => inItems('open', (item) => item.open?.url),
    next: () => inPage(next ? matchesOf('next') : [], next ? [next.url] : []),
  };
  // With `open`, a row is put together from two pages, and only one of them is shown.
  const isElsewhere = whole.open !== undefined;
  return [
    ...rowSelectors.flatMap((name) => {
      const line = recipe[name] && rows?.places[name]?.line;
      return line ? { name, line, isElsewhere: isElsewhere && /title|text/.test(name), ...byKey[name]() } : [];
    }),
    ...recipe.columns.map(({ name, type }, i) => ({
      name,
      type,
      line: columns[i]?.line ?? 1,
      isElsewhere,
      rejected: rejected.get(name)?.slice(0, valueChars),
      ...inItems(columnSubject(name), (item) => item.values[name]),
    })),
  ];
}

const linesOf = (table: Match): Element[] => readTable(table as Element).lines.map((line) => line.element);

function shown(values: unknown[]): string[] {
  return values.slice(0, valuesShown).map((value) => String(value).slice(0, valueChars));
}

function drawn(matches: (Match | null | undefined)[], { numbers }: OpenPage): number[] {
  return matches.flatMap((match) => (match instanceof Element ? numbers.get(match) : undefined) ?? []);
}

/** The element to outline. The value of a label is a cut-out piece of text, so it is looked up in its item. */
function holderOf(match: Match, item?: Match): Match | null | undefined {
  if (!(match instanceof Text)) return match;
  if (match.parent || !(item instanceof Element)) return match.parent;
  for (let node = item.first; node; node = following(node, item)) {
    if (node.isText && cleanLine(node.data).endsWith(`: ${match.data}`)) return node.parent;
  }
  return undefined;
}
