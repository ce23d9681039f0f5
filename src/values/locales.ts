// How a language or locale writes numbers and dates. `Intl` knows, but takes 20 ms to start.

/** `ru` for `ru`, `ru-RU` or `ru_RU.UTF-8`. */
export const languageOf = (locale = ''): string => /^[a-z]*/.exec(locale.trim().toLowerCase())?.[0] ?? '';

/** Whether 03/05/2024 is in March: so it is in the United States, and in English that names no country. */
export const putsMonthFirst = (locale: string): boolean => /^en(?:$|[-_](?:us|ph|ca)\b)/i.test(locale.trim());

const decimalPoint =
  /^(?:(?:en|zh|ja|ko|he|th|hi|bn|ta|te|ur|ar|fa|ms|tl|sw)\b|(?:de|it)-(?:ch|li)|es-(?:mx|us|pe|419))/;

export const writesDecimalComma = (locale: string): boolean =>
  !decimalPoint.test(locale.trim().toLowerCase().replace('_', '-'));
