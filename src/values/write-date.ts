// Dates as PolyAnalyst's user spells them. A date library would add 23 ms, a tenth, to every one-page run.
import type { Lang } from '../messages/text.ts';
import { type Quantity, readPattern } from './date-pattern.ts';
import { monthNamed } from './date-words.ts';
import { clockAsWritten, clockAt, isoDay, momentOf, namesOffset } from './iso-date.ts';
import type { IsoDate } from './types.ts';
import { pad, readOffset, writeOffset, zoneNamed } from './zones.ts';

export const defaultDatePattern: Record<Lang, string> = { en: 'MM/dd/yyyy hh:mm:ss a', ru: 'dd.MM.yyyy HH:mm:ss' };

export interface DateSpelling {
  pattern: string;
  /** An IANA name or an offset. The machine's zone by default. */
  zone?: string;
}

/**
 * Spells dates by a pattern. A moment is moved to `zone`; a bare day, or a time that names no zone, is kept as
 * written. An invalid date gives an empty string. A bad pattern or zone is a `UserError` at once.
 */
export function dateWriter({ pattern, zone: zoneName }: DateSpelling): (date: IsoDate | Date) => string {
  const parts = readPattern(pattern);
  const zone = zoneNamed(zoneName);
  return (date) => {
    const isMoment = typeof date !== 'string' || namesOffset(date);
    const given = isMoment ? new Date(date) : clockAsWritten(date);
    if (Number.isNaN(given.getTime())) return '';
    const clock = isMoment ? clockAt(given.getTime(), zone) : given;
    const offsetMinutes = (): number => zone(isMoment ? given.getTime() : momentOf(clock, zone));
    let text = '';
    for (const part of parts) text += typeof part === 'string' ? part : part.write(clock, offsetMinutes);
    return text;
  };
}

/** The reverse of `dateWriter`: reads exactly what this pattern spells, and nothing else. */
export function dateReader(pattern: string): (text: string) => IsoDate | undefined {
  const parts = readPattern(pattern);
  const fields = parts.filter((part) => typeof part !== 'string');
  const shapes = parts.map((part) => (typeof part === 'string' ? part.replace(/[^\w\s]/g, '\\$&') : `(${part.shape})`));
  const whole = new RegExp(`^${shapes.join('')}$`);
  return (text) => {
    const match = whole.exec(text.trim());
    return match ? assemble(Object.fromEntries(fields.map(({ quantity }, i) => [quantity, match[i + 1]]))) : undefined;
  };
}

function assemble(found: Partial<Record<Quantity, string>>): IsoDate | undefined {
  const { year = '', month = '', day, hour, hourOfHalf, half = '', minute = 0, second = 0, offset = '' } = found;
  const century = year.length > 2 ? 0 : Number(year) < 70 ? 2000 : 1900;
  const date = isoDay(
    century + Number(year || Number.NaN),
    monthNamed(month.toLowerCase(), ['en']) ?? +month,
    Number(day),
  );
  if (!date || !(hour ?? hourOfHalf)) return date;
  if (hourOfHalf && (Number(hourOfHalf) > 12 || !/^[ap]m$/i.test(half))) return undefined;
  const hours = Number(hour ?? (Number(hourOfHalf) % 12) + (/p/i.test(half) ? 12 : 0));
  if (hours > 23 || Number(minute) > 59 || Number(second) > 59) return undefined;
  const offsetMinutes = readOffset(offset);
  const time = [hours, minute, second].map((value) => pad(Number(value))).join(':');
  return `${date}T${time}${offsetMinutes === undefined ? '' : writeOffset(offsetMinutes)}`;
}
