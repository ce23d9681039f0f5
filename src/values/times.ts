// The time of day that stands beside a date, in lower-case text with single spaces.
import { letter } from './date-words.ts';
import { pad, readOffset, writeOffset } from './zones.ts';

export interface TimeOfDay {
  /** What follows the day in ISO 8601: `T18:46:00` or `T18:46:00+03:00`. */
  iso: string;
  /** How many characters it took, with what joins it to the date. */
  length: number;
}

const clock = `(?<hour>\\d\\d?)(?:(?:[:h]|\\.(?=\\d\\d ?(?:uhr|[ap]m)))(?<minute>\\d\\d)(?::(?<second>\\d\\d)(?:[.,]\\d{1,9})?)?)?(?!\\d)`;
const half = `(?: ?(?<half>[ap]\\.? ?m\\.?|утра|дня|вечера|ночи)(?!${letter}))?(?: ?uhr)?`;
const marks = '[-–— ,|/·•@(]{0,4}';
const joiningWord = '(?:t|_|:|(?:at|в|во|о|um|à|a las|às|alle|ore|o|om|kl|godz|время)[.:]? ?)?';
const timeAfterDate = new RegExp(`^\\.?${marks}${joiningWord}${clock}${half}`);
const timeBeforeDate = new RegExp(`(?<![\\d:.])${clock}${half}(?<zone> \\(?[a-zа-я]{3,4}\\)?)??${marks}(?:on )?$`);
const zoneAfterTime = new RegExp(
  `^,? ?\\(?(?:по )?(москве|московскому|[a-zа-я]{1,4}(?:[-+−]\\d\\d?(?::?\\d\\d)?)?(?!${letter})|[-+−]\\d\\d(?::?\\d\\d)?(?![\\d:]))`,
);

/** `18:46:00`, unless the match is only a number or no clock shows it. */
function isoClock({ hour, minute, second = '00', half }: Record<string, string | undefined>): string | undefined {
  if (minute === undefined && !/^[ap]|утра|вечера/.test(half ?? '')) return undefined;
  let hours = Number(hour);
  if (half && hours <= 12) {
    const isAfterNoon = /^p|дня|вечера/.test(half) || (half === 'ночи' && hours > 8 && hours < 12);
    hours = (hours % 12) + (isAfterNoon ? 12 : 0);
  }
  if (hours > 23 || Number(minute ?? 0) > 59 || Number(second) > 60) return undefined;
  return `T${pad(hours)}:${minute ?? '00'}:${second === '60' ? '59' : second}`;
}

function isoOffset(name: string): string {
  if (name === 'z') return 'Z';
  const minutes = readOffset(name.startsWith('моск') ? 'msk' : name);
  return minutes === undefined || Math.abs(minutes) > 14 * 60 ? '' : writeOffset(minutes);
}

/** The time that `text`, which follows a date, starts with. */
export function timeAfter(text: string): TimeOfDay | undefined {
  const match = /\d/.test(text) ? timeAfterDate.exec(text) : null;
  const time = match?.groups && isoClock(match.groups);
  if (!time) return undefined;
  const [zoneText = '', zoneName = ''] = zoneAfterTime.exec(text.slice(match[0].length)) ?? [];
  // In "10:00-12:00" the second time ends a span. Machines, which write offsets so, also write seconds or a T.
  const isSpan = /^-\d\d(?::|$)/.test(zoneName) && !match.groups?.second && !text.startsWith('t');
  const offset = isSpan ? '' : isoOffset(zoneName);
  return { iso: time + offset, length: match[0].length + (offset ? zoneText.length : 0) };
}

/** The time that `text`, which comes before a date, ends with. */
export function timeBefore(text: string): TimeOfDay | undefined {
  const match = /\d/.test(text) ? timeBeforeDate.exec(text) : null;
  const time = match?.groups && isoClock(match.groups);
  if (!time) return undefined;
  return { iso: time + isoOffset(match.groups?.zone?.replace(/[ ()]/g, '') ?? ''), length: match[0].length };
}
