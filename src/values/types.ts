/**
 * A date as ISO 8601, with as much as its source gave: `2024-03-05`, `2024-03-05T18:46:00` or
 * `2024-03-05T18:46:00+03:00`. The first ten characters are always the source's own day.
 */
export type IsoDate = string;

/** What a number or a date needs to be read right. */
export interface ReadingHints {
  /** A language or locale, such as `ru` or `en-US`: the column's, or else the page's. */
  locale?: string;
  /** The moment that "yesterday" counts from, in epoch milliseconds. */
  nowMs?: number;
  /** The zone that "yesterday" is meant in: an IANA name or an offset such as `+03:00`. The machine's by default. */
  zone?: string;
}
