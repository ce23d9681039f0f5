// Date patterns such as `dd.MM.yyyy HH:mm:ss`, in the letters that Unicode, Java and .NET share.
import { type Message, UserError } from '../messages/text.ts';
import { englishMonth, englishWeekday } from './date-words.ts';
import { pad, writeOffset } from './zones.ts';

export type Quantity =
  'year' | 'month' | 'day' | 'weekday' | 'hour' | 'hourOfHalf' | 'half' | 'minute' | 'second' | 'fraction' | 'offset';

export interface Field {
  quantity: Quantity;
  /** A regex for what `write` gives. */
  shape: string;
  write(clock: Date, offsetMinutes: () => number): string;
}

/** A field, or text that stands for itself. */
export type PatternPart = Field | string;

function digits(quantity: Quantity, width: number, value: (clock: Date) => number): Field | undefined {
  if (width > 2) return undefined;
  return { quantity, shape: width === 1 ? '\\d\\d?' : '\\d\\d', write: (clock) => pad(value(clock), width) };
}

function named(quantity: Quantity, width: number, name: (clock: Date) => string): Field {
  return { quantity, shape: '[A-Za-z]{2,9}', write: (clock) => name(clock).slice(0, width > 3 ? undefined : 3) };
}

function offset(spell: (withColon: string) => string): Field {
  return { quantity: 'offset', shape: '[-+][\\d:]{1,5}', write: (_, minutes) => spell(writeOffset(minutes())) };
}

/** The field that a run of one letter stands for. The capitals `YYYY` and `DD`, and .NET's `tt`, are understood too. */
function fieldFor(letter: string, width: number): Field | undefined {
  switch (letter) {
    case 'y':
    case 'Y':
      if (width === 2) return digits('year', 2, (clock) => clock.getUTCFullYear() % 100);
      return { quantity: 'year', shape: '\\d{4}', write: (clock) => pad(clock.getUTCFullYear(), 4) };
    case 'M':
    case 'L':
      return digits('month', width, (clock) => clock.getUTCMonth() + 1) ?? named('month', width, englishMonth);
    case 'd':
    case 'D':
      return digits('day', width, (clock) => clock.getUTCDate()) ?? named('weekday', width, englishWeekday);
    case 'E':
      return named('weekday', width, englishWeekday);
    case 'H':
      return digits('hour', width, (clock) => clock.getUTCHours());
    case 'h':
      return digits('hourOfHalf', width, (clock) => clock.getUTCHours() % 12 || 12);
    case 'a':
    case 'A':
    case 't':
      return named('half', width, (clock) => (clock.getUTCHours() < 12 ? 'AM' : 'PM'));
    case 'm':
      return digits('minute', width, (clock) => clock.getUTCMinutes());
    case 's':
      return digits('second', width, (clock) => clock.getUTCSeconds());
    case 'S':
    case 'f':
      if (width !== 3) return undefined;
      return { quantity: 'fraction', shape: '\\d{3}', write: (clock) => pad(clock.getUTCMilliseconds(), 3) };
    case 'Z':
      return offset((text) => (width === 2 ? text : text.replace(':', '')));
    case 'X':
    case 'x':
    case 'z':
      return width === 3 ? offset((text) => text) : undefined;
    default:
      return undefined;
  }
}

/** Russian Windows shows its patterns as `дд.ММ.гггг ЧЧ:мм:сс`. */
const latinLetters: Record<string, string> = { д: 'd', Д: 'd', М: 'M', г: 'y', Г: 'y', ч: 'H', Ч: 'H', м: 'm', с: 's' };

/** Splits a pattern into its parts, refusing one that would spell dates wrongly. */
export function readPattern(pattern: string): PatternPart[] {
  const parts = Array.from(pattern.matchAll(/'([^']*)'|([A-Za-z])\2*|([дДМгГчЧмс])\3+|./gs), (match): PatternPart => {
    const [text, quoted, latin, cyrillic] = match;
    if (quoted !== undefined) return quoted || "'";
    if (text === "'") refuse(pattern, { en: 'a quote is not closed', ru: 'не закрыта кавычка' });
    const letter = latin ?? latinLetters[cyrillic ?? ''];
    if (!letter || text === 'T') return text;
    return (
      fieldFor(letter, text.length) ??
      refuse(pattern, {
        en: `"${text}" stands for nothing; put plain text in single quotes`,
        ru: `«${text}» ничего не обозначает; обычный текст заключите в одинарные кавычки`,
      })
    );
  });
  const mistake = mistakeIn(parts.flatMap((part) => (typeof part === 'string' ? [] : part.quantity)));
  return mistake ? refuse(pattern, mistake) : parts;
}

function mistakeIn(quantities: Quantity[]): Message | undefined {
  const count = (quantity: Quantity): number => quantities.filter((other) => other === quantity).length;
  const hours = count('hour') + count('hourOfHalf');
  if (!quantities.length) return { en: 'it names no part of a date', ru: 'в нём нет ни одной части даты' };
  if (
    count('minute') > hours ||
    quantities.some((it, i) => it === 'month' && quantities[i - 1] === 'hour' && count(it) > 1)
  ) {
    return { en: 'the month is MM and minutes are mm', ru: 'месяц обозначается MM, а минуты — mm' };
  }
  if (count('hourOfHalf') && !count('half')) {
    return {
      en: 'hh counts to 12, so add "a" for AM or PM, or write HH',
      ru: 'hh — это часы от 1 до 12, поэтому добавьте «a» (AM или PM) или напишите HH',
    };
  }
  return undefined;
}

function refuse(pattern: string, cause: Message): never {
  throw new UserError({
    en: `The date format "${pattern}" can't be used: ${cause.en}. An example: MM/dd/yyyy hh:mm:ss a`,
    ru: `Формат даты «${pattern}» не подходит: ${cause.ru}. Пример: dd.MM.yyyy HH:mm:ss`,
  });
}
