// Reads one column: finds its matches, takes their text, cuts it and gives it its type.
import { schemaProperties } from '../extract/structured-data.ts';
import { baseUrl } from '../html/links.ts';
import { cleanLine } from '../html/text.ts';
import { Element, find, Text } from '../html/tree.ts';
import { readBoolean } from '../values/booleans.ts';
import { readInteger, readNumber } from '../values/numbers.ts';
import { readDate } from '../values/read-date.ts';
import type { ReadingHints } from '../values/types.ts';
import { findLabelled } from './label.ts';
import { plainName } from './names.ts';
import { JsonPart, jsonParts, lineOf, type Match, textOf } from './query.ts';
import type { Column } from './recipe.ts';
import { tooSlow } from './regex.ts';
import type { ValueType } from './sections.ts';
import { columnSubject, type Observer, type Source } from './source.ts';

export type Value = string | number | boolean;

/** Where a column is looked for: an item, or the page. */
export interface Scope {
  match: Match;
  /** In a table's line, the cell under a heading. Missing if there is no such heading. */
  cellUnder?(heading: string): Match[] | undefined;
}

export interface Cell {
  /** As found, before `regex` and `type`. */
  text: string;
  value?: Value;
}

interface Found {
  text: string;
  /** Written for programs, so with a decimal point whatever the page's language. */
  isMachineText?: boolean;
}

/** A column's cell in each scope. All are read together, since timing a regex costs more than running it. */
export function readCells(column: Column, scopes: Scope[], source: Source, observer: Observer): Cell[] {
  const found = scopes.map((scope) => {
    const matches = findMatches(column, scope);
    const taken = matches.flatMap((match) => take(column, match, source) ?? []);
    observer.searched(columnSubject(column.name), taken.length ? matches : []);
    const filled = taken.filter(({ text }) => text);
    return column.join === undefined ? filled.slice(0, 1) : filled;
  });
  const kept = cutAll(column, found, observer);
  return found.map((parts, i) => ({
    text: parts.map(({ text }) => text).join(' '),
    value: typed(column, kept[i] ?? [], source.hints, observer),
  }));
}

function findMatches(column: Column, scope: Scope): Match[] {
  const { name, select, label, attr, regex, join } = column;
  const { match } = scope;
  // XPath's `text()` often starts with a blank node, which is nobody's "first match".
  if (select && !label) return select.find(match, join !== undefined || select.source.includes('text()'));
  if (select && label) return select.find(match, true).flatMap((part) => findNamed(part, label));
  const cell = scope.cellUnder?.(label ?? name);
  if (cell) return cell;
  if (label) return findNamed(match, label);
  if (attr || regex) return [match];
  const described = findSchemaValue(match, name);
  return described.length ? described : findNamed(match, name);
}

const schemas = new WeakMap<Element, ReturnType<typeof schemaProperties>>();

/** The schema.org property of this name, from JSON-LD or microdata. */
function findSchemaValue(scope: Match, name: string): Match[] {
  if (!(scope instanceof Element)) return [];
  const lookUp = schemas.get(scope) ?? schemaProperties(scope);
  schemas.set(scope, lookUp);
  const value = lookUp(name);
  if (!value) return [];
  // What was written for programs is read as JSON is, whatever the page's language.
  return [value.locale ? new JsonPart(value.text) : new Text(value.text)];
}

/** The value of a label in HTML, or of a property in JSON. */
function findNamed(scope: Match, name: string): Match[] {
  if (scope instanceof Element) return findLabelled(scope, name);
  if (!(scope instanceof JsonPart) || typeof scope.value !== 'object' || !scope.value) return [];
  const spelled = (key: string): string => plainName(key).replaceAll(' ', '');
  const entries = Object.entries(scope.value);
  const entry = entries.find(([key]) => key === name) ?? entries.find(([key]) => spelled(key) === spelled(name));
  return entry ? jsonParts([entry[1]].flat(), true) : [];
}

function take(column: Column, match: Match, source: Source): Found | undefined {
  const { attr, type, regex } = column;
  if (match instanceof Element) {
    if (attr) return takeAttribute(column, attr, match, source);
    const time = type === 'datetime' && !regex ? attributeIn(match, 'datetime') : undefined;
    if (time && readDate(time)) return { text: time };
    if (match.name === 'meta') return { text: cleanLine(match.attr('content') ?? ''), isMachineText: true };
    if (match.name === 'input') return { text: cleanLine(match.attr('value') ?? '') };
  }
  const text = type === 'text' || (match instanceof JsonPart && type === 'string') ? textOf(match) : lineOf(match);
  if (!(match instanceof JsonPart)) return { text };
  return { text, isMachineText: typeof match.value === 'number' || (!column.locale && !text.includes(',')) };
}

/** The attribute of an element, or of the first inside it that has one: a cell's `href` is that of its link. */
function attributeIn(element: Element, name: string): string | undefined {
  return element.attr(name) ?? find(element, (inner) => inner.attr(name) !== undefined)?.attr(name);
}

function takeAttribute({ type, regex }: Column, name: string, element: Element, source: Source): Found | undefined {
  const written = attributeIn(element, name);
  if (written === undefined) return undefined;
  // `disabled` and its like say yes by being there.
  if (type === 'boolean' && (written === '' || written === name)) return { text: 'true' };
  const text = cleanLine(written);
  const isAddress = text && type === 'string' && !regex && /^(?:data-)?(?:href|src)$/.test(name);
  // A relative address is of no use once it has left its page.
  if (isAddress) return { text: URL.parse(text, baseUrl(source.root as Element, source.url))?.href ?? text };
  return { text, isMachineText: name === 'content' };
}

function cutAll({ name, regex }: Column, found: Found[][], observer: Observer): Found[][] {
  if (!regex) return found;
  const cuts = regex(found.flat().map(({ text }) => text)).values();
  return found.map((parts) =>
    parts.flatMap((part) => {
      const cut = cuts.next().value;
      if (typeof cut === 'string') return cut.trim() ? { ...part, text: cut.trim() } : [];
      observer.rejected(name, cut === tooSlow ? 'slow' : 'regex', part.text);
      return [];
    }),
  );
}

const readers: Record<
  Exclude<ValueType, 'string' | 'text'>,
  (text: string, hints: ReadingHints) => Value | undefined
> = { number: readNumber, integer: readInteger, boolean: readBoolean, datetime: readDate };

function typed(column: Column, parts: Found[], hints: ReadingHints, observer: Observer): Value | undefined {
  const [first] = parts;
  if (!first) return undefined;
  const { name, type, join } = column;
  if (type === 'string' || type === 'text') return parts.map(({ text }) => text).join(join);
  const locale = first.isMachineText && type !== 'datetime' ? 'en' : (column.locale ?? hints.locale);
  const value = readers[type](first.text, { ...hints, locale });
  if (value === undefined) observer.rejected(name, 'type', first.text);
  return value;
}
