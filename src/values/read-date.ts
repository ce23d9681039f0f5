// Finds dates in text as people and machines write them. What can't be read is undefined, never a guess of "now".
import { calendarForms } from './calendar-dates.ts';
import { type Form, type Reading, textAfter, textBefore } from './date-form.ts';
import { isoDay } from './iso-date.ts';
import { relativeForms } from './relative-dates.ts';
import { timeAfter, timeBefore } from './times.ts';
import type { IsoDate, ReadingHints } from './types.ts';

export interface FoundDate extends Reading {
  /** Where the date and its time stand in the text, once runs of white space are single spaces. */
  start: number;
  end: number;
}

const compiled = new Map<Form, RegExp>();

function firstOf(form: Form, text: string, hints: ReadingHints): FoundDate | undefined {
  if (!form.sign.test(text)) return undefined;
  const pattern = compiled.get(form) ?? new RegExp(form.pattern, 'g');
  compiled.set(form, pattern);
  let yearless: FoundDate | undefined;
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const found = form.read(match, hints);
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
  if (!/\d{8}|:\d\d .{0,9}\d{4}$/.test(text)) return text;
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
  const plain = spellOut(text.replace(/\s+/g, ' ').trim().toLowerCase());
  return bestOf(calendarForms, plain, hints) ?? bestOf(relativeForms, plain, hints);
}

export function readDate(text: string, hints?: ReadingHints): IsoDate | undefined {
  return findDate(text.replace(/[\u00ad\u200b-\u200f\u2060]/g, '').normalize('NFC'), hints)?.iso;
}
