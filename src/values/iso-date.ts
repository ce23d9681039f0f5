// Calendar arithmetic. A "clock" is a `Date` whose UTC fields are what a wall clock and calendar show.
import type { IsoDate } from './types.ts';
import { dayMs, minuteMs, pad, writeOffset, type Zone, zoneNamed } from './zones.ts';

/** That day in ISO 8601, if the calendar has it. */
export function isoDay(year: number, month: number, day: number): IsoDate | undefined {
  if (!(year >= 1000 && year <= 9999 && month >= 1 && month <= 12 && day >= 1)) return undefined;
  const daysInMonth = new Date(Date.UTC(year, month, 0)).getUTCDate();
  return day <= daysInMonth ? `${year}-${pad(month)}-${pad(day)}` : undefined;
}

export const isBareDay = (iso: IsoDate): boolean => iso.length === 10;

export const namesOffset = (iso: IsoDate): boolean => /(?:Z|[-+]\d\d:\d\d)$/.test(iso);

export const clockAt = (epochMs: number, zone: Zone): Date => new Date(epochMs + zone(epochMs) * minuteMs);

/** The clock of a date that names no offset. A bare day shows midnight. */
export const clockAsWritten = (iso: IsoDate): Date => new Date(isBareDay(iso) ? iso : `${iso}Z`);

export const dayOn = (clock: Date): IsoDate => clock.toISOString().slice(0, 10);

/** A moment as the people in `zone` would write it. */
export function isoAt(epochMs: number, zone: Zone): IsoDate {
  return clockAt(epochMs, zone).toISOString().slice(0, 19) + writeOffset(zone(epochMs));
}

/** When `zone` shows this clock. An hour that is repeated in autumn is taken the first time. */
export function momentOf(clock: Date, zone: Zone): number {
  const clockMs = clock.getTime();
  const [before, after] = [zone(clockMs - dayMs), zone(clockMs + dayMs)];
  const offset = [before, after].find((minutes) => zone(clockMs - minutes * minuteMs) === minutes) ?? before;
  return clockMs - offset * minuteMs;
}

/** Epoch milliseconds. A date that names no offset is taken to be in `zone`, and a bare day at its start. */
export function toInstant(iso: IsoDate, zone?: string): number {
  return namesOffset(iso) ? Date.parse(iso) : momentOf(clockAsWritten(iso), zoneNamed(zone));
}

/** The same day of another month, or that month's last day if it is shorter. */
export function addMonths(clock: Date, months: number): Date {
  const moved = new Date(clock);
  moved.setUTCMonth(clock.getUTCMonth() + months);
  if (moved.getUTCDate() !== clock.getUTCDate()) moved.setUTCDate(0);
  return moved;
}
