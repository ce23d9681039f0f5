// Everything that the page can ask for. The page's types come from this table, and each input is checked by it.
import { runInNewContext } from 'node:vm';
import * as v from 'valibot';
import { readyScraper } from '../cli/ready-scraper.ts';
import { checkScraper } from '../host/check.ts';
import { splitCommand } from '../host/command.ts';
import { describeScraper } from '../host/describe.ts';
import { findScraper, listScrapers, programOf, registerScraper, removeScraper } from '../host/registry.ts';
import { UserError } from '../messages/text.ts';
import type { Desk } from './desk.ts';
import { openPage, pointAt, suggestFor } from './open-page.ts';
import { vocabulary } from './parameters.ts';
import { preview } from './preview.ts';
import { saveRecipe } from './recipe-file.ts';
import { ShownRun } from './shown-run.ts';
import { roles } from './suggest/point.ts';
import { removeAt } from './suggest/write.ts';

export interface Action<Input = unknown, Output = unknown> {
  input: v.GenericSchema<unknown, Input>;
  act(input: Input): Output;
}

export type Actions = ReturnType<typeof createActions>;

const text = v.string();
const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const lang = v.picklist(['en', 'ru']);
/** The run or the page that this one takes the place of. */
const insteadOf = v.optional(text);

function action<Entries extends v.ObjectEntries, Output>(
  entries: Entries,
  act: (input: v.InferOutput<v.ObjectSchema<Entries, undefined>>) => Output,
): Action<v.InferOutput<v.ObjectSchema<Entries, undefined>>, Output> {
  return { input: v.object(entries), act };
}

// The return type is left to inference, since it is the table itself.
export function createActions({ runs, pages, flags, signal }: Desk) {
  return {
    vocabulary: action({}, vocabulary),
    describe: action({ scraper: text, lang }, ({ scraper, lang }) =>
      describeScraper(scraper ? programOf(findScraper(scraper)) : readyScraper([...flags, '--lang', lang]), signal),
    ),

    run: action({ scraper: text, urls: text, params: text, maxRows: count, lang, insteadOf }, (request) =>
      runs.put(new ShownRun(request, flags), request.insteadOf),
    ),
    status: action({ id: text }, ({ id }) => runs.get(id).status()),
    rows: action({ id: text, from: count, count: v.pipe(count, v.maxValue(1000)) }, ({ id, from, count }) =>
      runs.get(id).rows(from, count),
    ),
    row: action({ id: text, index: count }, ({ id, index }) => runs.get(id).row(index)),
    stop: action({ id: text }, ({ id }) => runs.get(id).stop()),

    open: action(
      { url: text, params: text, isCard: v.optional(v.boolean(), false), lang, insteadOf },
      async (request) => {
        const { page, picture, json } = await openPage({ ...request, flags, signal });
        return { id: await pages.put(page, request.insteadOf), picture, json };
      },
    ),
    preview: action({ id: v.optional(text), params: text }, ({ id, params }) =>
      inTime(() => preview(params, id ? pages.get(id) : undefined)),
    ),
    point: action({ id: text, params: text, node: count, role: v.picklist(roles) }, ({ id, params, node, role }) =>
      inTime(() => pointAt(pages.get(id), params, node, role)),
    ),
    suggest: action({ id: text, params: text }, ({ id, params }) =>
      inTime(() => suggestFor(pages.get(id).source, params)),
    ),
    removeLine: action({ params: text, line: count }, ({ params, line }) => removeAt(params, line)),
    saveRecipe: action({ name: text, params: text, replace: v.boolean() }, (recipe) => saveRecipe(recipe, flags)),

    scrapers: action({}, listScrapers),
    register: action({ name: text, command: text, maxRows: count }, registerScraper),
    unregister: action({ name: text }, ({ name }) => removeScraper(name)),
    check: action({ command: text, folder: v.optional(text), url: text }, ({ command, folder, url }) =>
      checkScraper({ words: splitCommand(command), folder }, { url: url.trim() || undefined, signal }),
    ),
  };
}

const patienceSeconds = 5;

/** A half-typed selector can take minutes on a large page, and would hold up every other request. */
function inTime<T>(work: () => T): T {
  try {
    return runInNewContext('work()', { work }, { timeout: patienceSeconds * 1000 });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw new UserError({
      en: `Reading the page took over ${patienceSeconds} seconds. Try a simpler selector.`,
      ru: `Разбор страницы занял больше ${patienceSeconds} секунд. Попробуйте селектор попроще.`,
    });
  }
}
