// The configuration file of a run. We are tolerant here, since hosts differ and much is undocumented.
import * as v from 'valibot';
import { explain, type Message, UserError } from '../messages/text.ts';
import { readTextFile } from './text-file.ts';
import { defaultStopFile } from './types.ts';

const digits = v.pipe(v.string(), v.digits(), v.transform(Number));

const schema = v.object({
  url: v.nullish(v.union([v.string(), v.array(v.string())]), ''),
  params: v.nullish(v.string(), ''),
  maximum_rows: v.nullish(v.union([v.pipe(v.number(), v.integer(), v.minValue(0)), digits]), 0),
  output_folder: v.pipe(v.string(), v.nonEmpty()),
  log_folder: v.nullish(v.string(), ''),
  debug_mode: v.nullish(v.union([v.boolean(), v.picklist([0, 1])]), false),
  work_mode: v.nullish(v.union([v.number(), digits])),
  stop_file: v.nullish(v.string(), ''),
  proxy: v.optional(v.unknown()),
  no_proxy: v.optional(v.unknown()),
});

const aString = { en: 'a string', ru: 'строкой' };
const aFolder = { en: 'the path of a folder', ru: 'путём к папке' };
const wanted: Record<string, Message> = {
  url: aString,
  params: aString,
  maximum_rows: { en: 'a whole number, 0 or more', ru: 'целым числом не меньше 0' },
  output_folder: aFolder,
  log_folder: aFolder,
  debug_mode: { en: 'true or false', ru: 'true или false' },
  work_mode: { en: 'a number', ru: 'числом' },
  stop_file: aString,
};

export interface Config {
  urls: string[];
  params: string;
  /** Infinite when there is no limit. */
  maxRows: number;
  outputFolder: string;
  /** Empty when the host wants no log. */
  logFolder: string;
  debug: boolean;
  stopFile: string;
  proxy: unknown;
  noProxy: unknown;
}

const theFile = { en: 'The configuration', ru: 'Файл конфигурации' };

export function readConfig(path: string): Config {
  const refuse = ({ en, ru }: Message): never => {
    throw new UserError({ en: `${theFile.en} ${path}: ${en}.`, ru: `${theFile.ru} ${path}: ${ru}.` });
  };
  const json = parse(readTextFile(path, theFile), refuse);
  const { output, issues } = v.safeParse(schema, json);
  if (issues) {
    const key = String(issues[0].path?.[0].key);
    const must = Array.isArray(json) ? undefined : wanted[key];
    return must
      ? refuse({ en: `"${key}" must be ${must.en}`, ru: `ключ «${key}» должен быть ${must.ru}` })
      : refuse({ en: 'it must hold one JSON object', ru: 'он должен содержать один объект JSON' });
  }
  return {
    urls: [output.url].flat().flatMap(splitUrls),
    params: output.params,
    maxRows: output.maximum_rows || Number.POSITIVE_INFINITY,
    outputFolder: output.output_folder,
    logFolder: output.log_folder,
    debug: Boolean(output.debug_mode),
    stopFile: output.stop_file || defaultStopFile,
    proxy: output.proxy,
    noProxy: output.no_proxy,
  };
}

function parse(text: string, refuse: (problem: Message) => never): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // V8 quotes the text around the fault, which may hold a password.
    const cause = explain(error).en.replace(/, (\.\.\.)?".*/s, '');
    return refuse({ en: `not valid JSON (${cause})`, ru: `это не JSON (${cause})` });
  }
}

/** The URL box: addresses stand apart by white space, or by `,` or `;` before the next one. */
export function splitUrls(box: string): string[] {
  return box.split(/[\s\u200b]+/).flatMap((word) => {
    const urls: string[] = [];
    for (const part of word.split(/(?=[,;]https?:\/\/)/i)) {
      // In `?sources=http://a,http://b` the comma belongs to the address that carries the others.
      if (/.[=/]https?:\/\//i.test(urls.at(-1) ?? '')) urls[urls.length - 1] += part;
      else urls.push(part.replace(/^[,;]/, ''));
    }
    return urls.map((url) => url.replace(/[,;]$/, '')).filter(Boolean);
  });
}
