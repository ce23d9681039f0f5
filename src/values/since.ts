import { UserError } from '../messages/text.ts';
import { momentBefore, readAge } from './ages.ts';
import { clockAsWritten, isBareDay, momentOf, toInstant } from './iso-date.ts';
import { findDate } from './read-date.ts';
import type { IsoDate, ReadingHints } from './types.ts';
import { dayMs, zoneNamed } from './zones.ts';

/** The moment, in epoch milliseconds, that a `since` parameter names: a date, or an age such as `7d` or `2 недели`. */
export function readSince(text: string, hints: ReadingHints = {}): number {
  const plain = text.replace(/\s+/g, ' ').trim().toLowerCase();
  refuseAmbiguous(plain, hints);
  const age = readAge(plain.replace(/^(?:за )?(?:last|past|последн[а-я]+) |^за /, ''));
  const sinceMs = age ? momentBefore(hints.nowMs ?? Date.now(), age) : momentOfDate(plain, hints);
  if (!Number.isNaN(sinceMs)) return sinceMs;
  throw new UserError({
    en: `"${text}" is neither a date nor an age. Write a date such as 2024-03-05, or an age such as 12h, 7d, 2w or 3mo.`,
    ru: `«${text}» — не дата и не срок. Укажите дату, например 05.03.2024, или срок, например 12 ч, 7 дней, 2 недели, 3 месяца.`,
  });
}

/** A setting must be a date and nothing else: the rest of "31.02.2024 or yesterday" can't be passed over. */
function momentOfDate(plain: string, hints: ReadingHints): number {
  const found = findDate(plain, hints);
  const isWhole = found && (found.kind !== 'full' ? !/\d[./-]\d/.test(plain) : !/\d/.test(plain.slice(found.end)));
  return isWhole ? toInstant(found.iso, hints.zone) : Number.NaN;
}

function refuseAmbiguous(plain: string, hints: ReadingHints): void {
  const amount = /^(\d+) ?[mм]$/.exec(plain)?.[1];
  if (amount) {
    throw new UserError({
      en: `"${plain}" could be minutes or months. Write ${amount}min or ${amount}mo.`,
      ru: `«${plain}» может означать и минуты, и месяцы. Напишите «${amount} мин» или «${amount} мес».`,
    });
  }
  const [american, european] = ['en-US', 'en-GB'].map((locale) => findDate(plain, { ...hints, locale })?.iso);
  if (!hints.locale && /^\d\d?[/-]/.test(plain) && american && european && american !== european) {
    throw new UserError({
      en: `"${plain}" could be read two ways. Write ${european} or ${american}.`,
      ru: `«${plain}» можно прочитать двояко. Напишите ${european} или ${american}.`,
    });
  }
}

/** Whether a date is known to be before `sinceMs`. A bare day lasts to its end, and no date is not known to be. */
export function isOlder(iso: IsoDate | undefined, sinceMs: number, zone?: string): boolean {
  if (!iso) return false;
  if (!isBareDay(iso)) return toInstant(iso, zone) < sinceMs;
  return momentOf(new Date(clockAsWritten(iso).getTime() + dayMs), zoneNamed(zone)) <= sinceMs;
}
