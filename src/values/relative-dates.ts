// Dates that count from the present.
import { type Age, ageAtEnd, ageAtStart, momentBefore } from './ages.ts';
import { type Form, type Reading, textAfter, textBefore, today } from './date-form.ts';
import { daysFromToday, letter, nearDayWords, weekdayNamed } from './date-words.ts';
import { dayOn, isoAt } from './iso-date.ts';
import { timeAfter } from './times.ts';
import type { ReadingHints } from './types.ts';
import { dayMs, zoneNamed } from './zones.ts';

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
  if (days === undefined) return undefined;
  return { iso: dayOn(new Date(today(hints).getTime() + days * dayMs)), kind: 'relative' };
}

function wordForm(words: string, read: Form['read']): Form {
  return { sign: new RegExp(words), pattern: `(?<!${letter})(?:${words})(?!${letter})`, read };
}

export const relativeForms: Form[] = [
  wordForm('ago|назад|тому|temu|fa|atrás', (match, hints) => dateOfAge(ageAtEnd(textBefore(match)), hints)),
  wordForm('vor|il y a|hace|há', (match, hints) => dateOfAge(ageAtStart(textAfter(match)), hints)),
  wordForm('just now|moments? ago|только что|щойно|gerade eben', (_, hints) =>
    dateOfAge({ months: 0, ms: 0, precision: 'second' }, hints),
  ),
  wordForm(nearDayWords, nearDay),
];
