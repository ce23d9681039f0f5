// Dates that name a day of the calendar.
import { type Form, type Reading, textAfter, textBefore, today } from './date-form.ts';
import { letter, monthNamed } from './date-words.ts';
import { dayOn, isoDay } from './iso-date.ts';
import { languageOf, putsMonthFirst } from './locales.ts';
import type { ReadingHints } from './types.ts';
import { dayMs } from './zones.ts';

function fullDate(year = '', month: string | number = 0, day = '', hints: ReadingHints = {}): Reading | undefined {
  const iso = isoDay(year.length === 2 ? fullYear(Number(year), hints) : +year, +month, +day);
  return iso ? { iso, kind: 'full' } : undefined;
}

/** A two-digit year is at most twenty years ahead. */
function fullYear(twoDigits: number, { nowMs = Date.now() }: ReadingHints): number {
  return 2000 + twoDigits - (2000 + twoDigits > new Date(nowMs).getUTCFullYear() + 20 ? 100 : 0);
}

/** The last time that this day came. Tomorrow counts, as the site's clock may be ahead of ours. */
function yearlessDate(month: number | undefined, day: number, hints: ReadingHints): Reading | undefined {
  const tomorrow = new Date(today(hints).getTime() + dayMs);
  for (let back = 0; month && back <= 4; back++) {
    const iso = isoDay(tomorrow.getUTCFullYear() - back, month, day);
    if (iso && iso <= dayOn(tomorrow)) return { iso, kind: 'yearless' };
  }
  return undefined;
}

function namedMonthDate(name = '', day = '', year: string | undefined, hints: ReadingHints): Reading | undefined {
  if (year) return fullDate(year, monthNamed(name), day, hints);
  // With no year to confirm it, "10 set" or "5 out" is a date only on a page in Portuguese.
  const languages = name.length > 4 ? undefined : [languageOf(hints.locale), 'en', 'ru'];
  return yearlessDate(monthNamed(name, languages), Number(day), hints);
}

function numericDate(match: RegExpExecArray, hints: ReadingHints): Reading | undefined {
  const [, first = '', mark, second = '', year = ''] = match;
  // 1.2.10 is a version, and 8-800-12-12-12 a telephone.
  if (year.length === 2 && mark !== '/' && (second.length < 2 || /\d-$/.test(textBefore(match)))) return undefined;
  const isAmerican = hints.locale ? putsMonthFirst(hints.locale) : /^.{1,12}\d ?[ap]m\b/.test(textAfter(match));
  const [dayFirst, monthFirst] = [fullDate(year, second, first, hints), fullDate(year, first, second, hints)];
  if (mark === '.') return dayFirst ?? (isAmerican ? monthFirst : undefined);
  return isAmerican ? (monthFirst ?? dayFirst) : (dayFirst ?? monthFirst);
}

const start = '(?<!\\d|\\d[.:])';
const word = `(?<!${letter})(${letter}{3,12})(?!${letter})`;
const day = '(\\d\\d?)(?:st|nd|rd|th|er|º|°|-?го|-?е)?';
const year = '((?:1\\d|2[01])\\d\\d)(?!\\d)';
const yearWord = `(?: ?(?:года?|року|г|р|r)(?!${letter})\\.?)?`;

export const calendarForms: Form[] = [
  {
    // 2024-03-05
    sign: /\d{4}[-/.] ?\d/,
    pattern: `${start}${year}([-/.])( ?)(\\d\\d?)\\2\\3(\\d\\d?)(?!\\d|\\.\\d)`,
    read: ([, y, , , m, d]) => fullDate(y, m, d),
  },
  {
    // 05.03.2024, 3/5/24
    sign: /\d[-/.] ?\d\d?[-/.] ?\d\d/,
    pattern: `${start}(\\d\\d?)([-/.]) ?(\\d\\d?)\\2 ?((?:1\\d|2[01])\\d\\d|\\d\\d)(?!\\d|[.:]\\d)${yearWord}`,
    read: numericDate,
  },
  {
    // 05-Mar-24
    sign: /\d[-/]\D{3,12}[-/]\d/,
    pattern: `${start}(\\d\\d?)([-/])${word}\\2(\\d{4}|\\d\\d)(?!\\d)`,
    read: ([, d, , name, y], hints) => namedMonthDate(name, d, y, hints),
  },
  {
    // 8 мая 2020 г., 5th of March
    sign: /(?<!\d\d)\d\D{3}/,
    pattern: `${start}${day}[.,»"”]? ?(?:of |de )?${word}(?:\\.?,? ?(?:del? )?(?:${year}|['’](\\d\\d)(?!\\d)|(\\d\\d)(?=,? \\d\\d?:\\d\\d| ?г))${yearWord})?`,
    read: ([, d, name, y, afterQuote, beforeTime], hints) =>
      namedMonthDate(name, d, y ?? afterQuote ?? beforeTime, hints),
  },
  {
    // March 5, 2024
    sign: /\D{3}\d\d?(?!\d)/,
    pattern: `${word}\\.?[ /-]?${day}(?![\\d:]|${letter})(?:(?: ?[-–] ?\\d\\d?(?=,))?[.,]? ?[/-]?(?:${year}|['’](\\d\\d)(?!\\d)))?`,
    read: ([, name, d, y, afterQuote], hints) => namedMonthDate(name, d, y ?? afterQuote, hints),
  },
  {
    // 2024 Mar 5
    sign: /\d{4}\D{5,16}\d/,
    pattern: `${start}${year}[.,]?[ /-]${word}\\.?[ /-](\\d\\d?)(?![\\d:])`,
    read: ([, y, name = '', d]) => fullDate(y, monthNamed(name), d),
  },
  {
    // 05.03 в 18:46: only the time tells it from a price.
    sign: /\.\d\d\D{1,4}\d\d?:/,
    pattern: `${start}(\\d\\d)\\.(\\d\\d)(?=,? (?:в )?\\d\\d?:\\d\\d)`,
    read: ([, d, m], hints) => yearlessDate(Number(m), Number(d), hints),
  },
  {
    sign: /[年년]/,
    pattern: `${year} ?[年년] ?(\\d\\d?) ?[月월] ?(\\d\\d?) ?[日일]?`,
    read: ([, y, m, d]) => fullDate(y, m, d),
  },
];
