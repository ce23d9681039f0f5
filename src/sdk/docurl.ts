// A row's identity. PolyAnalyst silently replaces a row by a later one with the same `docurl`.
import type { Row } from '../engine/types.ts';

/** A short, stable name for an item that has nothing but its text. */
export function textKey(text: string | Uint8Array): string {
  return process.getBuiltinModule('node:crypto').hash('sha256', text).slice(0, 16);
}

/** Gives the second and later rows with one `docurl` the endings `-2`, `-3`. */
export function numberRepeats(rows: Row[]): void {
  if (rows.length < 2) return;
  const taken = new Set(rows.map((row) => row.docurl));
  if (taken.size === rows.length) return;
  const lastNumbers = new Map<string, number>();
  for (const row of rows) {
    const { docurl } = row;
    let number = lastNumbers.get(docurl);
    if (number) {
      do row.docurl = `${docurl}${docurl.includes('#') ? '-' : '#'}${++number}`;
      while (taken.has(row.docurl));
    }
    lastNumbers.set(docurl, number ?? 1);
  }
}
