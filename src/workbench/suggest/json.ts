// Suggests a recipe for an answer in JSON: its largest array of objects, and their plain properties.
import type { Json } from '../../html/json.ts';
import type { ColumnType } from '../../protocol/types.ts';
import type { ColumnDraft, Draft } from './draft.ts';
import { capitalised, freeName, guessType, splitWords } from './guess.ts';
import { sample } from './lists.ts';

type JsonObject = { [key: string]: Json };

const maxDepth = 4;
const itemsRead = 50;
const maxColumns = 20;

const roles = { key: /^\$\.(?:id|uuid|guid)$/i, title: /^\$\.(?:title|name)$/i, text: /^\$\.(?:text|body|content)$/i };

export function suggestForJson(json: Json): Draft | undefined {
  const outer = properties(json);
  const [list] = outer
    .flatMap(([path, value]) => (Array.isArray(value) && value.some(isObject) ? [{ path, items: value }] : []))
    .sort((a, b) => b.items.length - a.items.length);
  if (!list) return undefined;
  const values = new Map<string, Json[]>();
  for (const [path, value] of sample(list.items, itemsRead).flatMap(properties)) {
    if (typeof value !== 'object') values.set(path, [...(values.get(path) ?? []), value]);
  }
  const rows: Draft['rows'] = { each: `${list.path}[*]` };
  for (const role of ['key', 'title', 'text'] as const) {
    rows[role] = [...values.keys()].find((path) => roles[role].test(path));
    values.delete(rows[role] ?? '');
  }
  rows.next = outer.find(([path, value]) => /next/i.test(path) && /^(?:https?:|[/?])/.test(String(value)))?.[0];
  const columns: ColumnDraft[] = [];
  for (const [select, found] of [...values].slice(0, maxColumns)) {
    const type = typeOf(found, select);
    const name = freeName(
      capitalised(splitWords(select).join(' ')),
      type,
      columns.map((column) => column.name),
    );
    columns.push({ name, type, select });
  }
  return { rows, columns };
}

function isObject(value: Json): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** `json` and what its objects hold, each with its JSONPath. Arrays are not entered. */
function properties(json: Json): [string, Json][] {
  let level: [string, Json][] = [['$', json]];
  let all = level;
  for (let depth = 0; depth < maxDepth; depth++) {
    level = level.flatMap(([path, value]) =>
      Object.entries(isObject(value) ? value : {}).map(([key, inner]): [string, Json] => [path + step(key), inner]),
    );
    all = all.concat(level);
  }
  return all;
}

const step = (key: string): string => (/^[\p{L}_][\p{L}\d_]*$/u.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`);

function typeOf(values: Json[], path: string): ColumnType {
  if (values.every((value) => typeof value === 'boolean')) return 'boolean';
  if (values.some((value) => typeof value !== 'number')) return guessType(values.map(String), path);
  return values.every(Number.isInteger) && !/price|cost|rating/i.test(path) ? 'integer' : 'number';
}
