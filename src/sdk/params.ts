// How parameters are declared, and how one typed value is read by its declaration.
import { didYouMean } from '../messages/nearest.ts';
import { type Message, UserError } from '../messages/text.ts';
import type { Place } from '../protocol/ini.ts';
import { readBoolean } from '../values/booleans.ts';

export type Param = {
  /** One line for the Parameters box and the manual. */
  help?: Message | string;
  /** The value to show in the Parameters box, if not the default. */
  example?: string;
  required?: boolean;
} & (
  | { type: 'string'; default?: string }
  | { type: 'integer' | 'number'; default?: number; min?: number; max?: number }
  | { type: 'boolean'; default?: boolean }
  /** One item a line. */
  | { type: 'list'; default?: readonly string[] }
  | { type: 'choice'; choices: readonly string[]; default?: string }
  /** Any of `choices`, on separate lines or with commas. */
  | { type: 'choices'; choices: readonly string[]; default?: readonly string[] }
  /** `read` throws to refuse the text. */
  | { type: 'custom'; read(text: string): unknown; default?: unknown }
);

export type Params = Record<string, Param>;

interface ValueByType<P extends Param> {
  string: string;
  integer: number;
  number: number;
  boolean: boolean;
  list: readonly string[];
  choice: P extends { choices: readonly (infer Choice)[] } ? Choice : never;
  choices: readonly ValueByType<P>['choice'][];
  custom: P extends { read(text: string): infer Value } ? Value : never;
}

export type ParamValues<P extends Params> = {
  readonly [Name in keyof P]:
    | ValueByType<P[Name]>[P[Name]['type']]
    | (P[Name] extends { default: unknown } | { required: true } ? never : undefined);
};

/** Kinds of section: `[rows]`, or with `named`, `[column NAME]`. */
export type Sections = Record<string, { params: Params; named?: boolean | 'optional'; help?: Message | string }>;

export interface Section<P extends Params = Params> extends Place {
  /** What follows the kind in the heading, as typed. */
  name: string;
  values: ParamValues<P>;
  /** Where each given value stands, for a `LineError`. */
  places: { [Name in keyof P]?: Place };
}

/** Throws a `UserError` that ends the sentence `"name" …`. */
export function readValue(param: Param, text: string): unknown {
  switch (param.type) {
    case 'string':
      return text;
    case 'integer':
    case 'number':
      return readAmount(text, param);
    case 'boolean':
      return readBoolean(text) ?? refuse(text, { en: 'yes or no', ru: 'yes или no (да или нет)' });
    case 'list':
      return text.split('\n');
    case 'choice':
      return readChoice(text, param.choices);
    case 'choices':
      return text.split(/[\s,;]+/).flatMap((word) => (word ? [readChoice(word, param.choices)] : []));
    case 'custom':
      return param.read(text);
  }
}

export function refuse(text: string, wanted: Message, advice: Message = { en: '', ru: '' }): never {
  const shown = text.replaceAll('\n', ' ').slice(0, 80);
  const comment = /\s[#;]/.test(text)
    ? { en: ' Comments stand on lines of their own.', ru: ' Комментарии пишутся отдельной строкой.' }
    : advice;
  throw new UserError({
    en: `needs ${wanted.en}, not "${shown}".${comment.en}`,
    ru: `нужно указать ${wanted.ru}, а не «${shown}».${comment.ru}`,
  });
}

function readChoice(text: string, choices: readonly string[]): string {
  const wanted = { en: `one of ${choices.join(', ')}`, ru: `одно из значений ${choices.join(', ')}` };
  return (
    choices.find((choice) => choice.toLowerCase() === text.toLowerCase()) ??
    refuse(text, wanted, didYouMean(text, choices))
  );
}

function readAmount(text: string, { type, min, max }: { type: string; min?: number; max?: number }): number {
  const whole = type === 'integer';
  const digits = text.replace(/(?<=\d)[^\S\n](?=\d{3}\b)/g, '').replace(',', '.');
  const value = (whole ? /^[+-]?\d+$/ : /^[+-]?(\d+(\.\d*)?|\.\d+)$/).test(digits) ? Number(digits) : Number.NaN;
  if (value >= (min ?? Number.MIN_SAFE_INTEGER) && value <= (max ?? Number.MAX_SAFE_INTEGER)) return value;
  const bound = (word: string, limit?: number): string => (limit === undefined ? '' : ` ${word} ${limit}`);
  return refuse(text, {
    en: `${whole ? 'a whole number' : 'a number'}${bound('from', min)}${bound('up to', max)}`,
    ru: `${whole ? 'целое число' : 'число'}${bound('от', min)}${bound('до', max)}`,
  });
}

/** A parameter's example, or else its default, as an analyst would type it. */
export function shownValue({ example, default: value = '', type }: Param): string {
  if (example !== undefined) return example;
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  return [value].flat().join(type === 'list' ? '\n' : ', ');
}
