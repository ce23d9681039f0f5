// Finds dates in text as people and machines write them. What can't be read is undefined, never a guess of "now".
import { type Age, ageAtEnd, ageAtStart, momentBefore } from './ages.ts';
import { daysFromToday, letter, monthNamed, weekdayNamed } from './date-words.ts';
import { clockAt, dayOn, isoAt, isoDay } from './iso-date.ts';
import { languageOf, putsMonthFirst } from './locales.ts';
import { timeAfter, timeBefore } from './times.ts';
import type { IsoDate, ReadingHints } from './types.ts';
import { dayMs, zoneNamed } from './zones.ts';

export interface FoundDate {
  iso: IsoDate;
  /** `rough` is an age in weeks or more, which names no particular day. */
  kind: 'full' | 'yearless' | 'relative' | 'rough';
  /** Where the date and its time stand in the text, once runs of white space are single spaces. */
  start: number;
  end: number;
}

type Reading = Pick<FoundDate, 'iso' | 'kind'>;

/** One way to write a date. Patterns see lower-case text with single spaces, and every repeat in them is bounded. */
interface Form {
  pattern: RegExp;
  read(match: RegExpExecArray, hints: ReadingHints): Reading | undefined;
}

const form = (source: string, read: Form['read']): Form => ({ pattern: new RegExp(source, 'g'), read });
const reading = (iso: IsoDate | undefined, kind: Reading['kind']): Reading | undefined =>
  iso ? { iso, kind } : undefined;
const today = ({ nowMs = Date.now(), zone }: ReadingHints): Date => clockAt(nowMs, zoneNamed(zone));

function fullDate(year = '', month: string | number = 0, day = '', hints: ReadingHints = {}): Reading | undefined {
  return reading(isoDay(year.length === 2 ? fullYear(Number(year), hints) : +year, +month, +day), 'full');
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
  const [text, first = '', mark, second = '', year = ''] = match;
  // 1.2.10 is a version, and 8-800-12-12-12 a telephone.
  if (year.length === 2 && mark !== '/' && (second.length < 2 || /\d-$/.test(textBefore(match)))) return undefined;
  const rest = match.input.slice(match.index + text.length, match.index + text.length + 16);
  const isAmerican = hints.locale ? putsMonthFirst(hints.locale) : /\d ?[ap]m\b/.test(rest);
  const [dayFirst, monthFirst] = [fullDate(year, second, first, hints), fullDate(year, first, second, hints)];
  if (mark === '.') return dayFirst ?? (isAmerican ? monthFirst : undefined);
  return isAmerican ? (monthFirst ?? dayFirst) : (dayFirst ?? monthFirst);
}

function dateOfAge(age: Age | undefined, { nowMs = Date.now(), zone }: ReadingHints): Reading | undefined {
  const moment = age && momentBefore(nowMs, age);
  if (!moment) return undefined;
  const iso = isoAt(moment, zoneNamed(zone));
  if (['second', 'minute', 'hour'].includes(age.precision)) return { iso, kind: 'relative' };
  return { iso: iso.slice(0, 10), kind: age.precision === 'day' ? 'relative' : 'rough' };
}

/** "Yesterday", or a day of the past week with its time, as forums write it: "Monday at 3:10 PM". */
function nearDay(match: RegExpExecArray, hints: ReadingHints): Reading | undefined {
  const [word] = match;
  const weekday = weekdayNamed(word);
  let days = daysFromToday(word);
  if (weekday !== undefined && timeAfter(textAfter(match))) days = -((today(hints).getUTCDay() - weekday + 7) % 7 || 7);
  if (word === 'yesterday' && textBefore(match).endsWith('day before ')) days = -2;
  return days === undefined ? undefined : reading(dayOn(new Date(today(hints).getTime() + days * dayMs)), 'relative');
}

const nearbyChars = 48;
const textBefore = ({ input, index }: RegExpExecArray): string => input.slice(Math.max(0, index - nearbyChars), index);
const textAfter = ({ input, index, 0: text }: RegExpExecArray): string =>
  input.slice(index + text.length, index + text.length + nearbyChars);

const start = '(?<!\\d|\\d[.:])';
const word = `(?<!${letter})(${letter}{3,12})(?!${letter})`;
const day = '(\\d\\d?)(?:st|nd|rd|th|er|º|°|-?го|-?е)?';
const year = '((?:1\\d|2[01])\\d\\d)(?!\\d)';
const yearWord = `(?: ?(?:года?|року|г|р|r)(?!${letter})\\.?)?`;

/** Forms that name a day of the calendar. */
const calendarForms = (): Form[] => [
  form(`${start}${year}([-/.])( ?)(\\d\\d?)\\2\\3(\\d\\d?)(?!\\d|\\.\\d)`, ([, y, , , m, d]) => fullDate(y, m, d)),
  form(`${year} ?[年년] ?(\\d\\d?) ?[月월] ?(\\d\\d?) ?[日일]?`, ([, y, m, d]) => fullDate(y, m, d)),
  form(`${start}(\\d\\d?)([-/.]) ?(\\d\\d?)\\2 ?((?:1\\d|2[01])\\d\\d|\\d\\d)(?!\\d|[.:]\\d)${yearWord}`, numericDate),
  form(`${start}(\\d\\d?)([-/])${word}\\2(\\d{4}|\\d\\d)(?!\\d)`, ([, d, , name, y], hints) =>
    namedMonthDate(name, d, y, hints),
  ),
  form(
    `${start}${day}[.,»"”]? ?(?:of |de )?${word}(?:\\.?,? ?(?:del? )?(?:${year}|['’](\\d\\d)(?!\\d)|(\\d\\d)(?=,? \\d\\d?:\\d\\d| ?г))${yearWord})?`,
    ([, d, name, y, afterQuote, beforeTime], hints) => namedMonthDate(name, d, y ?? afterQuote ?? beforeTime, hints),
  ),
  form(
    `${word}\\.?[ /-]?${day}(?![\\d:]|${letter})(?:(?: ?[-–] ?\\d\\d?(?=,))?[.,]? ?[/-]?(?:${year}|['’](\\d\\d)(?!\\d)))?`,
    ([, name, d, y, afterQuote], hints) => namedMonthDate(name, d, y ?? afterQuote, hints),
  ),
  form(`${start}${year}[.,]?[ /-]${word}\\.?[ /-](\\d\\d?)(?![\\d:])`, ([, y, name = '', d]) =>
    fullDate(y, monthNamed(name), d),
  ),
  // A day and month in digits need a time to tell them from a price: "05.03 в 18:46".
  form(`${start}(\\d\\d)\\.(\\d\\d)(?=,? (?:в )?\\d\\d?:\\d\\d)`, ([, d, m], hints) =>
    yearlessDate(Number(m), Number(d), hints),
  ),
];

/** Forms that count from the present. */
const relativeForms = (): Form[] => [
  form(`(?<!${letter})(?:ago|назад|тому|temu|fa|atrás)(?!${letter})`, (match, hints) =>
    dateOfAge(ageAtEnd(textBefore(match)), hints),
  ),
  form(`(?<!${letter})(?:vor|il y a|hace|há) `, (match, hints) => dateOfAge(ageAtStart(textAfter(match)), hints)),
  form('just now|moments? ago|только что|щойно|gerade eben', (_, hints) =>
    dateOfAge({ months: 0, ms: 0, precision: 'second' }, hints),
  ),
  form(`(?<!${letter})(?:avant-hier|${letter}{3,12})(?!${letter})`, nearDay),
];

let forms: { calendar: Form[]; relative: Form[] } | undefined;

function firstOf({ pattern, read }: Form, text: string, hints: ReadingHints): FoundDate | undefined {
  let yearless: FoundDate | undefined;
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const found = read(match, hints);
    if (found && found.kind !== 'yearless') return withTime(found, match);
    if (found) yearless ??= withTime(found, match);
    // What looked like a date may overlap the start of a real one.
    pattern.lastIndex = match.index + 1;
  }
  return yearless;
}

function withTime({ iso, kind }: Reading, match: RegExpExecArray): FoundDate {
  const [start, end] = [match.index, match.index + match[0].length];
  if (iso.length > 10) return { iso, kind, start, end };
  const after = timeAfter(textAfter(match));
  if (after) return { iso: iso + after.iso, kind, start, end: end + after.length };
  const before = timeBefore(textBefore(match));
  return { iso: iso + (before?.iso ?? ''), kind, start: start - (before?.length ?? 0), end };
}

/** The first date with a year, or else the first of any. */
function bestOf(candidates: Form[], text: string, hints: ReadingHints): FoundDate | undefined {
  const rank = ({ kind, start }: FoundDate): number => start + (kind === 'yearless' ? text.length : 0);
  let best: FoundDate | undefined;
  for (const candidate of candidates) {
    const found = firstOf(candidate, text, hints);
    if (found && (!best || rank(found) < rank(best))) best = found;
    if (best && rank(best) === 0) break;
  }
  return best;
}

/** Rewrites what only machines write, when it is the whole text, in a form that the patterns know. */
function spellOut(text: string): string {
  const epoch = /^(?:\/date\()?([12]\d{9})(?:\d{3}|\.\d{1,9})?(?:(?:[-+]\d{4})?\)\/)?$/.exec(text);
  if (epoch && !/^20[0-3]\d[01]\d[0-3]\d[0-2]\d$/.test(text)) {
    return new Date(Number(epoch[1]) * 1000).toISOString().toLowerCase();
  }
  return text
    .replace(/^(\d{4})(\d\d)(\d\d)t?(\d\d):?(\d\d):?(\d\d)?(?!\d)/, (_, y, m, d, hour, minute, second = '00') =>
      [`${y}-${m}-${d}t${hour}`, minute, second].join(':'),
    )
    .replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3')
    .replace(/^([a-z]{3},? [a-z]{3} \d\d?) (\d\d:\d\d:\d\d(?: [-+a-z\d]{3,8})?) (\d{4})$/, '$1 $3 $2');
}

/** Most dates in markup are like this, and need none of the patterns. */
const wholeIso =
  /^(\d{4})-(\d\d)-(\d\d)(?:(T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d)(?:\.\d+)?(Z|[-+](?:0\d|1[0-3]):[0-5]\d)?)?$/;

/** The first date in `text`, with its time and offset if it has them. */
export function findDate(text: string, hints: ReadingHints = {}): FoundDate | undefined {
  const [, year = '', month = '', day = '', time = '', offset = ''] = wholeIso.exec(text) ?? [];
  const isoDate = isoDay(+year, +month, +day);
  if (isoDate) return { iso: isoDate + time + offset, kind: 'full', start: 0, end: text.length };
  forms ??= { calendar: calendarForms(), relative: relativeForms() };
  const plain = spellOut(text.replace(/\s+/g, ' ').trim().toLowerCase());
  return (/\d/.test(plain) ? bestOf(forms.calendar, plain, hints) : undefined) ?? bestOf(forms.relative, plain, hints);
}

export function readDate(text: string, hints?: ReadingHints): IsoDate | undefined {
  return findDate(text.replace(/[\u00ad\u200b-\u200f\u2060]/g, '').normalize('NFC'), hints)?.iso;
}
