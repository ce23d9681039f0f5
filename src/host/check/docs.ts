// The rules about each row of a result file.
import { isUtf8 } from 'node:buffer';
import { decode } from '../../html/decode.ts';
import { inBoth, type Message, say } from '../../messages/text.ts';
import { columnTypes } from '../../protocol/types.ts';
import { contentKind } from '../content.ts';
import type { Column } from '../describe.ts';
import { contentOf, isObject, type SentDoc } from '../result-file.ts';
import { notUtf8 } from './answers.ts';
import type { RuleName, Verdicts } from './rules.ts';

type DocRule = (doc: SentDoc) => Message | string | false;

/** `columns` is missing when the answer to `--features` was unreadable. */
export function judgeDocs(docs: SentDoc[], columns: Column[] | undefined): Verdicts {
  const tests: Partial<Record<RuleName, DocRule>> = {
    'row-keys': wrongKey,
    'content-base64': notBase64,
    'content-not-empty': ({ content }) => !content && `"content": ${shown(content)}`,
    'content-encoding': (doc) => !notBase64(doc) && wrongEncoding(contentOf(doc)),
    'files-in-content': (doc) => !notBase64(doc) && unusedFile(doc),
    'unique-docurl': repeatedDocurl(),
    ...(columns && {
      'declared-columns': (doc) => undeclaredColumn(doc, columns),
      'column-values': (doc) => wrongValue(doc, columns),
    }),
  };
  return Object.fromEntries(Object.entries(tests).map(([rule, test]) => [rule, firstBreach(docs, test)]));
}

function firstBreach(docs: SentDoc[], test: DocRule): Message | false {
  const row = { en: 'Row', ru: 'Строка' };
  for (const [index, doc] of docs.entries()) {
    const breach = test(doc);
    if (breach) return inBoth((lang) => `${row[lang]} ${index + 1}: ${say(breach, lang)}`);
  }
  return false;
}

const shown = (value: unknown): string => JSON.stringify(value ?? null).slice(0, 80);
const entriesOf = (value: unknown): [string, unknown][] => (isObject(value) ? Object.entries(value) : []);
const isString = (value: unknown): value is string => typeof value === 'string';

function wrongKey(doc: SentDoc): string | false {
  const kinds = { url: isString, docurl: isString, title: isString, columns: isObject, files: isObject };
  const [key] = Object.entries(kinds).find(([key, fits]) => (doc[key] ?? null) !== null && !fits(doc[key])) ?? [];
  return key !== undefined && `"${key}": ${shown(doc[key])}`;
}

function notBase64({ content, files }: SentDoc): string | false {
  const isBase64 = (value: unknown): boolean => {
    const letters = isString(value) ? value.replace(/[\r\n]/g, '') : '?';
    return letters.length % 4 === 0 && !/[^A-Za-z\d+/]/.test(letters.replace(/==?$/, ''));
  };
  const bad = [['content', content ?? ''], ...entriesOf(files)].find(([, value]) => !isBase64(value));
  return bad !== undefined && `"${bad[0]}": ${shown(bad[1])}`;
}

function wrongEncoding(bytes: Buffer): Message | false {
  const kind = contentKind(bytes);
  if (kind === 'document') return false;
  const { encoding } = decode(bytes, kind === 'text' ? { charset: 'utf-8' } : {});
  if (/^utf-8$/i.test(encoding)) return !isUtf8(bytes) && notUtf8;
  const isMislabelled = isUtf8(bytes) && bytes.some((byte) => byte > 127);
  return (
    isMislabelled && {
      en: `It is in UTF-8 but says ${encoding}.`,
      ru: `Текст в UTF-8, а указана кодировка ${encoding}.`,
    }
  );
}

function unusedFile(doc: SentDoc): Message | false {
  const { text } = decode(contentOf(doc));
  const [name] = entriesOf(doc.files).find(([name]) => !text.includes(name)) ?? [];
  return name !== undefined && { en: `the content never names "${name}".`, ru: `имени «${name}» нет в содержимом.` };
}

function repeatedDocurl(): DocRule {
  const seen = new Set<unknown>();
  return ({ docurl }) => {
    if (!docurl) return { en: 'it has no docurl.', ru: 'нет docurl.' };
    if (seen.has(docurl))
      return { en: `it replaces the earlier ${shown(docurl)}.`, ru: `заменяет прежнюю строку ${shown(docurl)}.` };
    seen.add(docurl);
    return false;
  };
}

function undeclaredColumn(doc: SentDoc, columns: Column[]): Message | false {
  const [name] = entriesOf(doc.columns).find(([name]) => !columns.some((column) => column.name === name)) ?? [];
  return name !== undefined && { en: `"${name}" is not declared.`, ru: `колонка «${name}» не объявлена.` };
}

/** Numbers may come as strings, as the vendor sends them. A date's spelling is the server's affair. */
const spellings: Record<string, RegExp> = {
  [columnTypes.boolean]: /^(true|false|0|1)$/i,
  [columnTypes.number]: /^[+-]?(\d+([.,]\d*)?|\.\d+)(e[+-]?\d+)?$/i,
  [columnTypes.integer]: /^[+-]?\d+$/,
  [columnTypes.integerId]: /^[+-]?\d+$/,
  [columnTypes.datetime]: /\d\D+\d/,
};

function wrongValue(doc: SentDoc, columns: Column[]): Message | false {
  for (const [name, value] of entriesOf(doc.columns)) {
    const type = columns.find((column) => column.name === name)?.type;
    if (!type || value === null || value === '') continue;
    if (typeof value !== 'object' && (spellings[type]?.test(String(value).trim()) ?? true)) continue;
    return {
      en: `"${name}" is ${type} but got ${shown(value)}.`,
      ru: `колонка «${name}» имеет тип ${type}, а получено ${shown(value)}.`,
    };
  }
  return false;
}
