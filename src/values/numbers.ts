// Numbers as people write them. They are carried as strings of digits until the last step, so `1,1 млн` is exact.
import { letter } from './date-words.ts';
import { writesDecimalComma } from './locales.ts';
import type { ReadingHints } from './types.ts';

/** Digits with the marks between them. A space belongs only before a group of exactly three. */
const figure = new RegExp(
  `(?:\\d{1,3}(?:[ '’]\\d{3}(?!\\d)){1,12}|\\d+|(?<!${letter}|[.,])(?=\\.\\d))(?:[.,]\\d+){0,12}(?:e[-+]?\\d{1,3}(?!\\d|${letter}))?`,
  'i',
);
/** A minus touches the number or its currency sign. After a word, or with a space on both sides, it is a dash. */
const minus = new RegExp(
  `(?:(?<!${letter}|[\\d-])[-–‒‑]|^[-–] |− ?)(?:(?:[a-z]{0,2}[$€£¥₽₹]|usd|eur|gbp|rub|chf) ?)?$|(?:[$€£¥₽₹]|usd|eur|gbp|rub|chf)[-−]$`,
  'i',
);

const wordEnd = `(?!${letter}|[\\d²³])`;
const multiplier = (words: string, capital: string, zeros: number): [RegExp, RegExp, number] => [
  new RegExp(`^ ?(?:${words})${wordEnd}\\.?`, 'i'),
  new RegExp(`^${capital}${wordEnd}(?![A-ZА-Я])`),
  zeros,
];
/** A single letter counts only as a capital that touches the number: `5M` is millions, `5 m` metres. */
const multipliers = [
  multiplier('k|тыс|тысяч[аи]?|тис|т\\. ?р|thousand|tsd|tausend|tys', '[кК]', 3),
  multiplier('млн|миллион(?:а|ов)?|millions?|millionen|millones|mio|mln|mn', '[MМ]', 6),
  multiplier('млрд|миллиард(?:а|ов)?|billions?|milliarden?|milliards?|mrd|mld|bln|bn', 'B', 9),
  multiplier('трлн|триллион(?:а|ов)?|trillions?|trn|tn', 'T', 12),
];

interface Amount {
  /** In JavaScript's own spelling, such as `-1298.50` or `1.2e6`. */
  digits: string;
  zeros: number;
  /** The text after the number and its multiplier. */
  rest: string;
}

/** `1298.50` for `1 298,50`, `1.298,50` or `1,298.50`; undefined for a date, a version or a list. */
function withDecimalPoint(written: string, commaIsDecimal: boolean): string | undefined {
  const text = written.replace(/[ '’]/g, '');
  const marks = text.replace(/\d/g, '');
  const last = marks.at(-1);
  if (!last) return text;
  if (marks.length === 1) {
    const couldBeThousands = /^[1-9]\d{0,2}[.,]\d{3}$/.test(written);
    return text.replace(last, couldBeThousands && (last === '.') === commaIsDecimal ? '' : '.');
  }
  const hasFraction = marks[0] !== last;
  const whole = hasFraction ? text.slice(0, text.lastIndexOf(last)) : text;
  const isGrouped = /^\d{1,3}(?:(?:\.\d{3})+|(?:,\d{3})+|(?:,\d\d)+,\d{3})$/.test(whole);
  return isGrouped ? whole.replace(/\D/g, '') + text.slice(whole.length).replace(',', '.') : undefined;
}

function firstAmount(text: string, commaIsDecimal: boolean): Amount | undefined {
  const match = figure.exec(text);
  if (!match) return undefined;
  const [written = '', exponent = 0] = match[0].toLowerCase().split('e');
  const unsigned = withDecimalPoint(written, commaIsDecimal);
  if (!unsigned) return undefined;
  const [before, after] = [
    text.slice(Math.max(0, match.index - 8), match.index),
    text.slice(match.index + match[0].length),
  ];
  // Accountants put a loss in brackets; "(12)" alone is a count of reviews.
  const isNegative = minus.test(before) || (/\([$€£]$/.test(before) && after.startsWith(')'));
  const { zeros, length } = multiplierAt(
    /[$€£]$/.test(before) ? after.replace(/^[mb]/, (it) => it.toUpperCase()) : after,
  );
  const power = zeros + Number(exponent);
  return { digits: `${isNegative ? '-' : ''}${unsigned}${power ? `e${power}` : ''}`, zeros, rest: after.slice(length) };
}

function multiplierAt(text: string): { zeros: number; length: number } {
  for (const [words, capital, zeros] of text ? multipliers : []) {
    const match = words.exec(text) ?? capital.exec(text);
    if (match) return { zeros, length: match[0].length };
  }
  return { zeros: 0, length: 0 };
}

/** Adds the smaller parts of "1 млн 200 тыс." and "1 298 руб. 50 коп.". */
function withSmallerParts(amount: Amount, commaIsDecimal: boolean): string {
  const kopecks = /^ ?(?:руб[а-я]{0,3}|р|грн)\.? ?(\d\d?) ?коп/i.exec(amount.rest)?.[1];
  if (kopecks && /^-?\d+$/.test(amount.digits)) return `${amount.digits}.${kopecks.padStart(2, '0')}`;
  const next = amount.zeros && /^ \d/.test(amount.rest) ? firstAmount(amount.rest, commaIsDecimal) : undefined;
  if (!next?.zeros || next.zeros >= amount.zeros) return amount.digits;
  const first = Number(amount.digits);
  return String(first + Math.sign(first) * Number(withSmallerParts(next, commaIsDecimal)));
}

function readDigits(text: string, { locale }: ReadingHints): string | undefined {
  const plain = text
    .replace(/[\u00ad\u200b-\u200f\u2060]/g, '')
    .replace(/\s+/g, ' ')
    .trim();
  const commaIsDecimal = locale ? writesDecimalComma(locale) : /[а-я₽]/i.test(plain);
  const amount = firstAmount(plain, commaIsDecimal);
  return amount && withSmallerParts(amount, commaIsDecimal);
}

const losesDigits = (digits: string): boolean => /^-?\d+$/.test(digits) && !Number.isSafeInteger(Number(digits));

/**
 * The first number in `text`. Only `3.350` and `3,350` need the locale; other spellings speak for themselves.
 * Undefined when there is none, or when it is an id too long for a number to hold.
 */
export function readNumber(text: string, hints: ReadingHints = {}): number | undefined {
  const digits = readDigits(text, hints);
  if (!digits || losesDigits(digits) || !Number.isFinite(Number(digits))) return undefined;
  return Number(digits) || 0;
}

/**
 * The first number in `text` if it is whole. One that would lose digits as a number, such as a very long id or
 * a tax number with leading zeros, is given as a string of digits.
 */
export function readInteger(text: string, hints: ReadingHints = {}): number | string | undefined {
  const digits = readDigits(text, hints);
  if (digits && (losesDigits(digits) || /^0\d{2,}$/.test(digits))) return digits;
  return Number.isSafeInteger(Number(digits)) ? Number(digits) || 0 : undefined;
}
