// What a recipe reads, and whom it tells about it.
import type { Element } from '../html/tree.ts';
import type { ReadingHints } from '../values/types.ts';
import type { JsonPart, Match } from './query.ts';

/** A page, parsed. */
export interface Source {
  url: string;
  encoding?: string;
  /** A tree from `parseExact`, or the page's JSON. */
  root: Element | JsonPart;
  hints: ReadingHints;
}

/** Hears how a recipe fared on a page: a run counts it for the log, and the workbench shows it. */
export interface Observer {
  /** Called for each search, with a key of `[rows]` or a `columnSubject`. */
  searched(subject: string, matches: Match[]): void;
  /** A column's text that gave no value. */
  rejected(column: string, why: Rejection, text: string): void;
}

export type Rejection = 'type' | 'regex' | 'slow';

export const columnSubject = (name: string): string => `column ${name}`;
