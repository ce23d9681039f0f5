import { clockAt } from './iso-date.ts';
import type { IsoDate, ReadingHints } from './types.ts';
import { zoneNamed } from './zones.ts';

export interface Reading {
  iso: IsoDate;
  /** `rough` is an age in weeks or more, which names no particular day. */
  kind: 'full' | 'yearless' | 'relative' | 'rough';
}

/** One way to write a date. It sees lower-case text with single spaces, and every repeat in its pattern is bounded. */
export interface Form {
  /** A quick test, so that the pattern is neither compiled nor run for text that can't match it. */
  sign: RegExp;
  pattern: string;
  read(match: RegExpExecArray, hints: ReadingHints): Reading | undefined;
}

export const today = ({ nowMs = Date.now(), zone }: ReadingHints): Date => clockAt(nowMs, zoneNamed(zone));

const nearbyChars = 48;
export const textBefore = ({ input, index }: RegExpExecArray): string =>
  input.slice(Math.max(0, index - nearbyChars), index);
export const textAfter = ({ input, index, 0: text }: RegExpExecArray): string =>
  input.slice(index + text.length, index + text.length + nearbyChars);
