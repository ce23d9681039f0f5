import { parse } from 'lossless-json';

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

/** Like `JSON.parse`, but an integer too long for a number becomes a string of all its digits. */
export function parseJson(text: string): Json {
  // The built-in parser is many times faster, and exact up to 15 digits.
  if (!/[:,[]\s*-?\d{16}|^\s*-?\d{16}/.test(text)) return JSON.parse(text);
  return parse(text, null, { parseNumber, onDuplicateKey: ({ newValue }) => newValue }) as Json;
}

function parseNumber(digits: string): number | string {
  const number = Number(digits);
  return Number.isSafeInteger(number) || /[.eE]/.test(digits) ? number : digits;
}
