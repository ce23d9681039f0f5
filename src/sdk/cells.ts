// A programmer's values, checked against the declared columns and spelled for the host.
import { didYouMean } from '../messages/nearest.ts';
import { type Message, UserError } from '../messages/text.ts';
import type { Cell, ColumnType } from '../protocol/types.ts';
import type { IsoDate } from '../values/types.ts';
import type { Columns } from './types.ts';

export type DateWriter = (date: IsoDate | Date) => string;

interface Kind {
  wanted: Message;
  fits(value: unknown): boolean;
}

const isDigits = (value: unknown): boolean => typeof value === 'string' && /^-?\d+$/.test(value);

const text: Kind = { wanted: { en: 'a string', ru: 'строку' }, fits: (value) => typeof value === 'string' };
const whole: Kind = {
  wanted: { en: 'a whole number', ru: 'целое число' },
  fits: (value) => Number.isSafeInteger(value) || isDigits(value),
};

const kinds: Record<ColumnType, Kind> = {
  string: text,
  text,
  stringId: text,
  integer: whole,
  integerId: whole,
  number: { wanted: { en: 'a number', ru: 'число' }, fits: (value) => Number.isFinite(value) || isDigits(value) },
  boolean: { wanted: { en: 'true or false', ru: 'true или false' }, fits: (value) => typeof value === 'boolean' },
  datetime: {
    wanted: { en: 'a Date or an ISO 8601 string', ru: 'Date или строку ISO 8601' },
    fits: (value) =>
      (value instanceof Date || (typeof value === 'string' && /^\d{4}-\d\d-\d\d(T|$)/.test(value))) &&
      !Number.isNaN(new Date(value).getTime()),
  },
};

/** Leaves out missing values. Throws at an undeclared column or a value of the wrong type. */
export function toCells(
  values: Record<string, unknown>,
  columns: Columns,
  writeDate: DateWriter,
): Record<string, Cell> {
  const cells: Record<string, Cell> = {};
  for (const name of Object.keys(values)) {
    const value = values[name];
    const type = Object.hasOwn(columns, name) ? columns[name] : undefined;
    if (!type) throw undeclared(name, columns);
    if (value === undefined || value === null || value === '') continue;
    if (!kinds[type].fits(value)) throw misfit(name, kinds[type].wanted, value);
    cells[name] = type === 'datetime' ? writeDate(value as Date | IsoDate) : (value as Cell);
  }
  return cells;
}

function undeclared(name: string, columns: Columns): UserError {
  const advice = didYouMean(name, Object.keys(columns));
  return new UserError({
    en: `Column "${name}" is not declared.${advice.en}`,
    ru: `Колонка «${name}» не объявлена.${advice.ru}`,
  });
}

function misfit(name: string, wanted: Message, value: unknown): UserError {
  const got = typeof value === 'string' ? JSON.stringify(value.slice(0, 80)) : String(value);
  return new UserError({
    en: `Column "${name}" needs ${wanted.en} but got ${got}. Convert it, or declare another type.`,
    ru: `Колонка «${name}» принимает ${wanted.ru}, а получила ${got}. Преобразуйте значение или объявите другой тип.`,
  });
}
