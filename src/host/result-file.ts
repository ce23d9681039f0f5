// One result file, read as tolerantly as the vendor's own scrapers need.
import { isSafeNumber, parse as parseLossless } from 'lossless-json';
import { UserError } from '../messages/text.ts';
import type { Cell } from '../protocol/types.ts';
import type { Row } from './rows.ts';

/** A member of `docs`, which may lack any key or hold anything under it. */
export type SentDoc = Record<string, unknown>;

const longInteger = /":\s*-?\d{16,}\s*[,}]/;

/** Throws unless the bytes are one whole JSON object with a list of `docs`. */
export function parseResultFile(bytes: Uint8Array): SentDoc[] {
  const text = new TextDecoder().decode(bytes);
  const file: unknown = longInteger.test(text) ? parseKeepingDigits(text) : JSON.parse(text);
  if (isObject(file) && Array.isArray(file.docs) && file.docs.every(isObject)) return file.docs;
  throw new UserError({
    en: 'expected an object whose "docs" is a list of objects',
    ru: 'ожидался объект, в котором «docs» — список объектов',
  });
}

/** A 64-bit ID would lose its last digits as a JavaScript number, so it becomes a string. */
function parseKeepingDigits(text: string): unknown {
  return parseLossless(text, undefined, {
    parseNumber: (digits) => (/^-?\d+$/.test(digits) && !isSafeNumber(digits) ? digits : Number(digits)),
    onDuplicateKey: ({ newValue }) => newValue,
  });
}

export function toRow({ url, docurl, title, columns, files }: SentDoc): Row {
  const cells = Object.entries(isObject(columns) ? columns : {}).filter(([, value]) => value !== null);
  return {
    url: asText(url),
    docurl: asText(docurl),
    title: asText(title),
    columns: Object.fromEntries(cells.map(([name, value]) => [name, asCell(value)])),
    fileNames: isObject(files) ? Object.keys(files) : [],
  };
}

export function contentOf({ content }: SentDoc): Buffer {
  return Buffer.from(asText(content), 'base64');
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

const asCell = (value: unknown): Cell => (typeof value === 'object' ? JSON.stringify(value) : (value as Cell));
const asText = (value: unknown): string => String(asCell(value ?? ''));
