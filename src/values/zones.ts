import { UserError } from '../messages/text.ts';

export const minuteMs = 60_000;
export const hourMs = 60 * minuteMs;
export const dayMs = 24 * hourMs;

/** A time zone: how many minutes its clocks are ahead of UTC at a moment. */
export type Zone = (epochMs: number) => number;

/** Abbreviations that name one offset, in hours. `CST` is the American one, as in RFC 822; `IST` is left out. */
// biome-ignore format: a table
const abbreviations: Record<string, number> = {
  z: 0, ut: 0, utc: 0, gmt: 0, wet: 0, west: 1, bst: 1, cet: 1, cest: 2, mez: 1, mesz: 2, eet: 2, eest: 3,
  msk: 3, msd: 4, мск: 3, samt: 4, yekt: 5, omst: 6, krat: 7, novt: 7, irkt: 8, yakt: 9, vlat: 10, magt: 11, pett: 12,
  est: -5, edt: -4, cst: -6, cdt: -5, mst: -7, mdt: -6, pst: -8, pdt: -7, akst: -9, akdt: -8, hst: -10, brt: -3,
  sast: 2, wib: 7, hkt: 8, sgt: 8, jst: 9, kst: 9, aest: 10, aedt: 11, nzst: 12, nzdt: 13,
};

/** The minutes east of UTC in `+03:00`, `-0500`, `MSK`, `UTC+3` or `МСК+2`. */
export function readOffset(text: string): number | undefined {
  const match = /^([a-zа-я]{1,4})? ?(?:([-+−]) ?(\d\d?)(?::?([0-5]\d))?)?$/.exec(text.toLowerCase());
  if (!match?.[0]) return undefined;
  const [, name = 'utc', sign, hours = 0, minutes = 0] = match;
  const baseHours = abbreviations[name];
  if (baseHours === undefined || Number(hours) > 14) return undefined;
  return baseHours * 60 + (sign === '+' ? 1 : -1) * (Number(hours) * 60 + Number(minutes));
}

export function writeOffset(minutes: number): string {
  const size = Math.abs(minutes);
  return `${minutes < 0 ? '-' : '+'}${pad(Math.floor(size / 60))}:${pad(size % 60)}`;
}

export const pad = (value: number, width = 2): string => String(value).padStart(width, '0');

const machineZone: Zone = (epochMs) => Math.round(0 - new Date(epochMs).getTimezoneOffset());
const zones = new Map<string, Zone>();

/** The zone with this IANA name or offset, or the machine's. Only an IANA name starts `Intl`, which takes 20 ms. */
export function zoneNamed(name?: string): Zone {
  if (!name) return machineZone;
  let zone = zones.get(name);
  if (!zone) {
    const offset = readOffset(name.trim());
    zone = offset === undefined ? ianaZone(name.trim()) : () => offset;
    zones.set(name, zone);
  }
  return zone;
}

function ianaZone(name: string): Zone {
  try {
    const { format } = new Intl.DateTimeFormat('en', { timeZone: name, timeZoneName: 'longOffset' });
    return (epochMs) => readOffset(/GMT(?:[-+−]\d\d:\d\d)?/.exec(format(epochMs))?.[0] ?? '') ?? 0;
  } catch {
    throw new UserError({
      en: `"${name}" is not a time zone. Write a name such as Europe/Moscow or UTC, or an offset such as +03:00.`,
      ru: `«${name}» — не часовой пояс. Укажите название, например Europe/Moscow или UTC, или смещение, например +03:00.`,
    });
  }
}
