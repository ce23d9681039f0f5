// Ranges in a typed URL: `{1..20}`, `{001..100}`, `{0..200..20}`, `{2024-01-01..2024-01-31|yyyy/MM/dd}`.
import { type Message, UserError } from '../messages/text.ts';

/** Spells a day, given as `2024-01-31`, by a pattern such as `yyyy/MM/dd`. */
export type DayFormatter = (isoDay: string, pattern: string) => string;

interface Range {
  count: number;
  at(index: number): string;
}

const maxRangeUrls = 1_000_000;
const dayMs = 86_400_000;

/** Braces around `..`, also as a browser's address bar encodes them. Quotes mean JSON in a query, not a range. */
const braces = /(?:\{|%7B)((?:(?!%7[BD]|%22)[^{}"]){1,200})(?:\}|%7D)/gi;

const rangesIn = (url: string): RegExpExecArray[] => [...url.matchAll(braces)].filter(([text]) => text.includes('..'));

export function hasRange(url: string): boolean {
  return rangesIn(url).length > 0;
}

/** Every address that a typed URL stands for, the last range changing fastest. A bad range throws at once. */
export function expandRanges(typedUrl: string, formatDay: DayFormatter): Iterable<string> {
  const pieces: Range[] = [];
  const literal = (text: string): Range => ({ count: 1, at: () => text });
  let end = 0;
  for (const { 0: whole, 1: inside = '', index } of rangesIn(typedUrl)) {
    pieces.push(literal(typedUrl.slice(end, index)), readRange(inside, formatDay));
    end = index + whole.length;
  }
  pieces.push(literal(typedUrl.slice(end)));
  const total = pieces.reduce((product, { count }) => product * count, 1);
  if (total > maxRangeUrls) {
    throw new UserError({
      en: `The ranges in ${typedUrl} give ${total} addresses, and the limit is ${maxRangeUrls}. Narrow them.`,
      ru: `Диапазоны в ${typedUrl} дают слишком много адресов: ${total} при пределе ${maxRangeUrls}. Сузьте их.`,
    });
  }
  return combinations(pieces, total);
}

function* combinations(pieces: Range[], total: number): Generator<string> {
  let previous: string | undefined;
  for (let index = 0; index < total; index++) {
    let repeats = total;
    const texts = pieces.map(({ count, at }) => {
      repeats /= count;
      return at(Math.floor(index / repeats) % count);
    });
    const url = texts.join('');
    // Days spelled as `yyyy/MM` give each month many times over.
    if (url !== previous) yield url;
    previous = url;
  }
}

function readRange(text: string, formatDay: DayFormatter): Range {
  const [bounds = '', pattern] = text.split(/\||%7C/i);
  const [from = '', to = '', step = '1', ...extra] = bounds.split('..').map((part) => part.trim());
  const refuse = (advice: Message): UserError =>
    new UserError({
      en: `The range {${text}} can't be read. ${advice.en}`,
      ru: `Не удалось прочитать диапазон {${text}}. ${advice.ru}`,
    });
  if (extra.length || !/^0*[1-9]\d{0,14}$/.test(step)) {
    throw refuse({
      en: 'Its step must be a whole number above zero, as in {0..100..20}.',
      ru: 'Шаг должен быть целым числом больше нуля, например {0..100..20}.',
    });
  }
  if (pattern === undefined && /^\d+$/.test(from) && /^\d+$/.test(to)) {
    const width = Math.max(...[from, to].map((bound) => (/^0\d/.test(bound) ? bound.length : 0)));
    return series(BigInt(from), BigInt(to), BigInt(step), (value) => String(value).padStart(width, '0'));
  }
  const [firstDay, lastDay] = [from, to].map(dayNumber);
  if (firstDay === undefined || lastDay === undefined) {
    throw refuse({
      en: 'Write whole numbers, as in {1..20}, or real days, as in {2024-01-01..2024-01-31|yyyy/MM/dd}.',
      ru: 'Укажите целые числа, например {1..20}, или существующие даты, например {2024-01-01..2024-01-31|yyyy/MM/dd}.',
    });
  }
  return series(firstDay, lastDay, BigInt(step), (day) => {
    const iso = isoDay(Number(day) * dayMs);
    return pattern ? formatDay(iso, pattern.trim()) : iso;
  });
}

/** Counts up or down, in big integers because the numbers of tenders have 19 digits. */
function series(from: bigint, to: bigint, step: bigint, spell: (value: bigint) => string): Range {
  const signedStep = to < from ? -step : step;
  return { count: Number((to - from) / signedStep) + 1, at: (index) => spell(from + BigInt(index) * signedStep) };
}

function dayNumber(text: string): bigint | undefined {
  const ms = Date.parse(text);
  return !Number.isNaN(ms) && isoDay(ms) === text ? BigInt(ms / dayMs) : undefined;
}

const isoDay = (ms: number): string => new Date(ms).toISOString().slice(0, 10);
