// Guesses a column's type from its values, and its name from what the page calls it.
import type { Element } from '../../html/tree.ts';
import type { ColumnType } from '../../protocol/types.ts';
import { fieldsColumn } from '../../recipe/columns.ts';
import { builtInColumns } from '../../sdk/built-in.ts';
import { readBoolean } from '../../values/booleans.ts';
import { readNumber } from '../../values/numbers.ts';
import { readDate } from '../../values/read-date.ts';
import { isStyling, lineage, stableClasses } from './names.ts';

const money = /[$€£₽¥₹]|руб|(?:^|[\d\s])р\.?$|\b(?:usd|eur|rub|gbp)\b/i;
/** One number with at most a unit after it: `от 1 298,50 ₽`, `(12 reviews)`, `4.5 out of 5`, but not `Model 3`. */
const amount =
  /^(?:(?:from|от|до|price|цена|rating|рейтинг|[A-Z]{3}|[A-Z]{0,2}\$) ?)?[^\p{L}\d№#]{0,3}\d(?:[\d.,]| \d{3})*(?:[kKM%₽€$]| ?\/ ?\d+| (?:out of|из) \d+)?(?: [^\d\s]{1,13}){0,2}\)?$/iu;
/** Leading zeros and long runs of digits mark a code, where every digit counts and arithmetic means nothing. */
const code = /^(?:0\d|\d{10,}$|\+\d[\d ]{9})/;
const longTextChars = 120;
/** A few values, such as "on request" among prices, may be of another kind. */
const enough = 0.7;

/** `hint` is what the page calls the value. */
export function guessType(texts: string[], hint = ''): ColumnType {
  const values = texts.filter((text) => /[\p{L}\d✓✔✗✘]/u.test(text));
  const mostly = (test: (text: string) => unknown): boolean =>
    values.length > 0 && values.filter(test).length >= values.length * enough;
  if (/^description$|^\$\.description$/i.test(hint)) return 'text';
  if (values.reduce((sum, text) => sum + text.length, 0) > values.length * longTextChars) return 'text';
  if (values.some((text) => code.test(text) && /^[\d+ ]+$/.test(text))) return 'string';
  if (mostly(isDate)) return 'datetime';
  const isPrice = /price|cost|цена|стоимость/i.test(hint) || values.some((text) => money.test(text));
  const numbers = values.filter((text) => amount.test(text)).flatMap((text) => readNumber(text) ?? []);
  if (numbers.length && numbers.length >= values.length * (isPrice ? 0.5 : enough)) {
    return isPrice || /rating|рейтинг/i.test(hint) || !numbers.every(Number.isInteger) ? 'number' : 'integer';
  }
  return values.length > 0 && values.every((text) => readBoolean(text) !== undefined) ? 'boolean' : 'string';
}

/** A date with a few words around it at most, so not a headline that mentions one. */
function isDate(text: string): boolean {
  return text.length <= 50 && (text.match(/\p{L}{3,}/gu) ?? []).length <= 4 && readDate(text) !== undefined;
}

/** Words that name a value outright, wherever they stand in a class. */
const telling = /^(?:price|author|rating|brand|category|date|deadline|status|views|replies|company|location|sku)$/;
const vague =
  /^(?:[a-z]{1,2}|item|card|product|post|entry|value|text|txt|link|label|info|meta|inner|wrap|wrapper|container|content|block|box|cell|field|list|main|primary|secondary|span|div|btn|button|tgme|widget|message|desc|cta|hidden|only|smaller|index)$/;

/** What the page's markup calls `element`, which stands in `item`. */
export function markupName(element: Element, item: Element): string | undefined {
  const [own = [], ...outer] = lineage(element, item).slice(0, 3).map(wordsOf);
  const told = (words: string[]): string | undefined => words.findLast((word) => telling.test(word));
  const specific = own.at(-1) === 'name' ? undefined : own.at(-1);
  const word = told(own) ?? specific ?? told(outer.flat()) ?? own.at(-1) ?? outer[0]?.at(-1);
  return word && capitalised(word);
}

function wordsOf(element: Element): string[] {
  const names = [element.attr('itemprop'), ...stableClasses(element), element.attr('data-testid')];
  const words = names.map((name = '') =>
    isStyling(name) ? [] : splitWords(name).filter((word) => !vague.test(word) && !/\d/.test(word)),
  );
  return words.find((found) => found.length) ?? [];
}

export function splitWords(name: string): string[] {
  return (name.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ').match(/[\p{L}\d]+/gu) ?? []).map((word) => word.toLowerCase());
}

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** A name for values that the page does not name. */
export function plainName(type: ColumnType, texts: string[]): string {
  if (type === 'datetime') return 'Date';
  if (type === 'text') return 'Body';
  if (texts.every((text) => /^[№#]/.test(text))) return 'Number';
  if (type !== 'number' && type !== 'integer') return texts.some((text) => text.length > 30) ? 'Summary' : 'Value';
  const unit = /\d (\p{L}{4,})\)?$/u.exec(texts.at(-1) ?? '')?.[1];
  return texts.some((text) => money.test(text)) ? 'Price' : unit ? capitalised(unit) : 'Amount';
}

const spareName = /^(?:text|number|date) \d+$/i;

/** `wanted`, made fit for a section's heading and distinct from `taken` and from what every row already has. */
export function freeName(wanted: string, type: ColumnType, taken: string[]): string {
  const base =
    wanted
      .replace(/[[\]\s]+/g, ' ')
      .trim()
      .slice(0, 60)
      .trim() || 'Value';
  // A column with a built-in name replaces that column, which is right only for these three.
  const replaceable = (name: string): boolean => /^(?:Author|Published|Description)$/.test(name);
  const builtIn = Object.entries(builtInColumns).flatMap(([name, own]) =>
    replaceable(name) && own === type ? [] : name,
  );
  const used = new Set([...taken, ...builtIn, fieldsColumn, 'URL', 'Title', 'Text'].map((name) => name.toLowerCase()));
  let name = base.toLowerCase() === 'title' ? 'Name' : base;
  for (let n = 2; used.has(name.toLowerCase()) || spareName.test(name); n++) name = `${base} (${n})`;
  return name;
}
