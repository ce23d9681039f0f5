// The files that a scraper and its host exchange, spelled as they are on disk.

/** Our names for PolyAnalyst's column types. */
export const columnTypes = {
  string: '$cat_string',
  text: '$text',
  number: '$num',
  integer: '$num_int',
  boolean: '$bool',
  datetime: '$num_datetime',
  stringId: '$cat',
  integerId: '$id',
} as const;

export type ColumnType = keyof typeof columnTypes;

/** The answer to `--features`. */
export interface Features {
  columns: { name: string; type: string }[];
  params: string;
  reset_url_semantic?: boolean;
}

/** A value in a result file. Dates are strings, spelled for the server's users. */
export type Cell = string | number | boolean;

/** One row in a result file. `content` and the values of `files` are Base64. */
export interface Doc {
  url: string;
  docurl: string;
  title: string;
  mime: string;
  content: string;
  columns: Record<string, Cell>;
  files: Record<string, string>;
}

export const defaultStopFile = 'STOP';

/** `NAME.lock` exists for as long as `NAME.json` is being written. */
export const lockExtension = '.lock';
