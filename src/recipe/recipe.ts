// A recipe, checked and compiled. Every mistake is thrown from here with its line, before any request.
import { type Message, UserError } from '../messages/text.ts';
import type { Section } from '../sdk/params.ts';
import { atPlace } from '../sdk/read-params.ts';
import type { Columns } from '../sdk/types.ts';
import { type Placement, placeColumns } from './columns.ts';
import { compileQuery, type Query } from './query.ts';
import { type Cutter, compileRegex } from './regex.ts';
import type { ColumnSection, RowsSection } from './sections.ts';

export const rowSelectors = ['each', 'table', 'key', 'title', 'text', 'open', 'next'] as const;

export interface Column extends Placement {
  select?: Query;
  attr?: string;
  label?: string;
  isFromPage: boolean;
  join?: string;
  regex?: Cutter;
  locale?: string;
}

export interface Recipe extends Partial<Record<(typeof rowSelectors)[number], Query>> {
  /** Both readings of `empty`: as words, and as a selector if it can be one. */
  empty?: { words: string; query?: Query };
  columns: Column[];
}

/** `declared` is what the registration told PolyAnalyst. */
export function compileRecipe(rows: RowsSection | undefined, columns: ColumnSection[], declared: Columns): Recipe {
  const placements = placeColumns(columns, declared);
  const recipe: Recipe = { columns: columns.map((column, i) => compileColumn(column, placements[i] as Placement)) };
  if (!rows) return recipe;
  for (const name of rowSelectors) recipe[name] = compileKey(rows, name, compileQuery);
  recipe.empty = compileKey(rows, 'empty', compileEmpty);
  if (recipe.each) compileKey(rows, 'table', () => refuse(eachOrTable));
  return recipe;
}

const eachOrTable = { en: 'use either "each" or "table", not both.', ru: 'укажите либо each, либо table, но не оба.' };

function refuse(message: Message): never {
  throw new UserError(message);
}

function compileKey<S extends RowsSection | ColumnSection, T>(
  section: S,
  name: keyof S['values'] & string,
  compile: (text: string) => T,
): T | undefined {
  const { values, places } = section as Section;
  const text = values[name] as string | undefined;
  return text === undefined ? undefined : atPlace(places[name] ?? section, name, () => compile(text));
}

function compileEmpty(words: string): Recipe['empty'] {
  try {
    return { words, query: compileQuery(words) };
  } catch (error) {
    if (/^(?:\$|\.?\/)/.test(words)) throw error;
    return { words };
  }
}

function compileColumn(section: ColumnSection, placement: Placement): Column {
  const { attr, label, from } = section.values;
  return {
    ...placement,
    select: compileKey(section, 'select', compileQuery),
    attr: attr?.toLowerCase().replace(/^@/, ''),
    label,
    isFromPage: from === 'page',
    join: compileKey(section, 'join', (text) => readSeparator(text, placement)),
    regex: compileKey(section, 'regex', compileRegex),
    locale: compileKey(section, 'locale', readLocale),
  };
}

function readSeparator(text: string, { type }: Placement): string {
  if (type !== 'string' && type !== 'text') {
    refuse({
      en: `only string and text can be joined, not ${type}.`,
      ru: `объединять можно только значения типов string и text, но не ${type}.`,
    });
  }
  // INI drops the spaces around a value, and can't hold a line end.
  return (/^(["'])(.*)\1$/s.exec(text)?.[2] ?? text).replaceAll('\\n', '\n').replaceAll('\\t', '\t');
}

function readLocale(text: string): string {
  const locale = text.replace('_', '-').replace(/\..*/, '');
  if (/^[a-z]{2,3}(?:-[a-z\d]{2,8})*$/i.test(locale)) return locale;
  return refuse({
    en: `needs a code such as ru, de or en-US, not "${text}".`,
    ru: `нужно указать код вроде ru, de или en-US, а не «${text}».`,
  });
}
