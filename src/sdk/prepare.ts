// From a definition and the run's plain settings to code that reads pages. Each thread and worker does this itself.
import { normalizeEncoding } from '@exodus/bytes/encoding-lite.js';
import { firstUrl } from '../engine/answers.ts';
import { createReader } from '../engine/read-page.ts';
import type { Reader, Task, Yield } from '../engine/types.ts';
import { cleanUrl } from '../frontier/urls.ts';
import { parseHtml } from '../html/parse.ts';
import { describeFailure, type Failure } from '../messages/reasons.ts';
import { parseIni } from '../protocol/ini.ts';
import { isOlder, readSince } from '../values/since.ts';
import { dateWriter, defaultDatePattern } from '../values/write-date.ts';
import { zoneNamed } from '../values/zones.ts';
import type { BuiltInValues } from './built-in.ts';
import { contentMaker } from './content.ts';
import { Output } from './output.ts';
import { FetchedPage, type PageRules } from './page.ts';
import { refuse, type Section } from './params.ts';
import { atPlace, type Parameters, readParams } from './read-params.ts';
import { type Registered, recipeLayer, register } from './registration.ts';
import { toRequest } from './requests.ts';
import type { Definition, FailedPage, Handlers } from './types.ts';

/** Everything that shapes a run's rows, as plain data. */
export interface Plan extends Registered {
  params: string;
  /** What an age in `since` counts from. */
  startedMs: number;
  /** The launched process's time zone, for reading pages on another machine. */
  serverZone?: string;
}

export interface Prepared {
  parameters: Parameters;
  values: BuiltInValues;
  rules: PageRules;
  handlers: Handlers;
  read: Reader;
  onFailure(task: Task, failure: Failure, wantsRow: boolean): Yield;
}

/** Throws a `UserError` at any mistake in the parameters. */
export async function prepare(definition: Definition, plan: Plan): Promise<Prepared> {
  const { registration, columns } = register(definition, plan);
  const parameters = readParams([recipeLayer(plan), parseIni(plan.params)], definition);
  const { main, sections } = parameters;
  const values = main.values as BuiltInValues;
  const zone = values.timezone ?? plan.serverZone;
  const dates = dateRules(main, plan, zone);
  for (const section of [main, ...sections('site')]) checked(section, 'encoding', checkEncoding);

  const setup = { params: main.values, registration, columns, zone, sections };
  const handlers: Handlers = { ...definition, ...(await definition.prepare?.(setup)) };
  const selects = handlers.selectors ?? Boolean(handlers.page);
  const selection = selects ? (await import('./selection.ts')).selection : undefined;
  const makeContent = await contentMaker(values.content);
  const rules: PageRules = { ...dates, columns, makeContent, params: main.values, zone, selection };

  const read = createReader({
    parse: selection?.parse ?? parseHtml,
    zone,
    articlesOnly: values.pages === 'articles',
    isRaw: values.content === 'raw',
    usesMainText: !handlers.page && (values.content === 'text' || values.content === 'markdown'),
    async handle(source) {
      const page = new FetchedPage(source, rules);
      if (handlers.page) await handlers.page(page);
      else page.row();
      return page.output.close();
    },
  });
  const onFailure: Prepared['onFailure'] = (task, failure, wantsRow) => {
    const url = cleanUrl(firstUrl(task));
    const error = describeFailure(failure)[plan.lang];
    const output = new Output(rules, { url, listUrl: task.list ?? url, depth: task.depth, error });
    handlers.failed?.(failedPage(task, failure, output, rules));
    if (wantsRow && !output.hasRows) output.row();
    return output.close();
  };
  return { parameters, values, rules, handlers, read, onFailure };
}

function failedPage(task: Task, failure: Failure, output: Output, { params }: PageRules): FailedPage {
  return {
    url: cleanUrl(firstUrl(task)),
    data: task.data,
    failure,
    params,
    row: (row) => output.row(row),
    count: (name, example) => output.count(name, example),
    follow: (request) => void (request && output.requests.push(toRequest(request, task.url))),
  };
}

function dateRules(main: Section, plan: Plan, zone: string | undefined): Pick<PageRules, 'writeDate' | 'isOld'> {
  checked(main, 'timezone', zoneNamed);
  const writer = (pattern: string): PageRules['writeDate'] => dateWriter({ pattern, zone });
  const sinceMs = checked(main, 'since', (text) => readSince(text, { nowMs: plan.startedMs, zone }));
  return {
    writeDate: checked(main, 'date_format', writer) ?? writer(plan.dateFormat ?? defaultDatePattern[plan.lang]),
    isOld: (date) => sinceMs !== undefined && isOlder(date, sinceMs, zone),
  };
}

/** For the text values whose readers are too heavy to load with the declarations. */
function checked<T>({ values, places }: Section, name: string, read: (text: string) => T): T | undefined {
  const place = places[name];
  return place && atPlace(place, name, () => read(String(values[name])));
}

function checkEncoding(label: string): void {
  if (normalizeEncoding(label)) return;
  refuse(label, { en: 'an encoding such as windows-1251', ru: 'кодировку, например windows-1251' });
}
