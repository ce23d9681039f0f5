// Lengths of time as people write them: `7d`, `3 часа`, `an hour`, `1 ч 20 мин`.
import { countNamed, letter, type Unit, unitNamed, units } from './date-words.ts';
import { addMonths } from './iso-date.ts';
import { dayMs, hourMs, minuteMs } from './zones.ts';

export interface Age {
  /** Months and years, which have no fixed length. */
  months: number;
  ms: number;
  /** The smallest unit named, which is how exact the age is. */
  precision: Unit;
}

const unitMs = { second: 1000, minute: minuteMs, hour: hourMs, day: dayMs, week: 7 * dayMs, month: 0, year: 0 };
const unitMonths: Partial<Record<Unit, number>> = { month: 1, year: 12 };
const token = new RegExp(`\\d+(?:[.,]\\d+)?|${letter}+|[^ .,]`, 'g');
const fractions: Record<string, string> = { полчаса: '30 мин', полгода: '6 мес', 'half an hour': '30 min' };

function tokens(text: string): string[] {
  const spelledOut = text
    .replace(/полчаса|полгода|half an hour/g, (words) => fractions[words] ?? words)
    .replace(/полтор[аы]/g, '1.5');
  return (spelledOut.match(token) ?? []).filter((word) => word !== 'and' && word !== 'и');
}

function count(word = ''): number | undefined {
  return /^\d/.test(word) ? Number(word.replace(',', '.')) : countNamed(word);
}

/** Takes counts and units off the end of `words`. Units must grow leftwards, as in "2 days 3 hours". */
function takeAge(words: string[]): Age | undefined {
  let age: Age | undefined;
  let smaller = -1;
  for (;;) {
    const unit = unitNamed(words.at(-1) ?? '');
    if (!unit || units.indexOf(unit) <= smaller) return age;
    const amount = count(words.at(-2));
    // "час назад" has no count, but a lone letter or a unit before another age is just a word.
    if (amount === undefined && (age || (words.at(-1) ?? '').length < 3)) return age;
    words.length -= amount === undefined ? 1 : 2;
    age ??= { months: 0, ms: 0, precision: unit };
    age.months += (amount ?? 1) * (unitMonths[unit] ?? 0);
    age.ms += (amount ?? 1) * unitMs[unit];
    smaller = units.indexOf(unit);
  }
}

/** The age that is the whole of this lower-case text. */
export function readAge(text: string): Age | undefined {
  const words = tokens(text);
  const age = takeAge(words);
  return words.length ? undefined : age;
}

/** The age that this lower-case text ends with, as before "ago". "Несколько дней" and "a few days" are no age. */
export function ageAtEnd(text: string): Age | undefined {
  const words = tokens(text);
  const age = takeAge(words);
  const isVague = /^(?:few|several|some|many|of|несколько|много)$/.test(words.at(-1) ?? '');
  return isVague && age && age.ms + age.months * dayMs > minuteMs ? undefined : age;
}

/** The age that this lower-case text starts with, as after "vor" or "il y a". */
export function ageAtStart(text: string): Age | undefined {
  return readAge(tokens(text).slice(0, 2).join(' '));
}

/** The moment that was `age` before `nowMs`; not a number if that is beyond any calendar. */
export function momentBefore(nowMs: number, { months, ms }: Age): number {
  const wholeMonths = Math.floor(months);
  const restMs = ms + (months - wholeMonths) * 30 * dayMs;
  const moment = new Date(addMonths(new Date(nowMs), -wholeMonths).getTime() - restMs);
  return moment.getUTCFullYear() > 1000 ? moment.getTime() : Number.NaN;
}
