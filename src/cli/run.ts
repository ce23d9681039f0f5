// `polyscrape run`: plays the node for one run.
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { splitCommand } from '../host/command.ts';
import { askFeatures, type Column, describeScraper } from '../host/describe.ts';
import type { Program } from '../host/launch.ts';
import { findScraper, programOf } from '../host/registry.ts';
import { Run } from '../host/run.ts';
import { makeScratch, removeScratch } from '../host/scratch.ts';
import { inBoth, type Lang, type Message, UserError } from '../messages/text.ts';
import { readFlags } from '../sdk/flags.ts';
import { checkOutput, checkWritable } from './output-file.ts';
import { type ParamsOptions, paramsFrom } from './params.ts';
import { allowTypedHosts, columnDeclarations, readyScraper } from './ready-scraper.ts';
import { onInterrupt, showProgress } from './terminal.ts';

export interface RunOptions extends ParamsOptions {
  maxRows?: number;
  output?: string;
  scraper?: string;
  command?: string;
  log?: string;
  debug?: boolean;
  /** The administrator's flags, as words. */
  flags: string[];
  lang: Lang;
}

interface Plan {
  program: Program;
  params: string;
  maxRows?: number;
  features: Promise<{ columns: Column[]; notes: Message[] }>;
}

export async function runCommand(urls: string[], options: RunOptions): Promise<void> {
  if (options.output !== undefined) checkOutput(options.output);
  if (options.log !== undefined) checkWritable(options.log);
  const url = urls.join('\n');
  const recipeFile = join(makeScratch(), 'recipe.ini');
  const interrupted = new AbortController();
  let run: Run | undefined;
  const release = onInterrupt(() => {
    if (interrupted.signal.aborted) run?.kill();
    interrupted.abort();
    run?.stop();
  });

  try {
    const isReady = options.scraper === undefined && options.command === undefined;
    const plan = isReady ? planReady(url, options, recipeFile) : await planOther(options, interrupted.signal);
    if (interrupted.signal.aborted) throw new UserError({ en: 'Stopped.', ru: 'Остановлено.' });
    run = new Run(plan.program, { url, params: plan.params, maxRows: plan.maxRows, debug: options.debug });
    const { error } = await follow(run, plan, options);
    // The user knows these lines as their own parameters, not as the recipe that we made of them.
    const ownName = { en: 'Parameters', ru: 'Параметры' };
    if (error) throw new UserError(inBoth((lang) => error[lang].replaceAll(recipeFile, ownName[lang])));
  } finally {
    await run?.dispose();
    removeScratch(join(recipeFile, '..'));
    release();
  }
}

function planReady(url: string, options: RunOptions, recipeFile: string): Plan {
  if (!url.trim()) {
    throw new UserError({
      en: 'Give at least one URL: polyscrape run https://example.com/',
      ru: 'Укажите хотя бы один адрес: polyscrape run https://example.com/',
    });
  }
  const params = paramsFrom(options)('');
  const given = readFlags(options.flags);
  const flags = [...options.flags, '--lang', options.lang, ...allowTypedHosts(url)];
  if (!given.recipe) {
    writeFileSync(recipeFile, columnDeclarations(params));
    flags.push('--recipe', recipeFile);
  }
  const program = readyScraper(flags);
  // Its pre-filled parameters are all comments, so the run need not wait for them.
  return { program, params, maxRows: options.maxRows, features: askFeatures(program) };
}

async function planOther(options: RunOptions, signal: AbortSignal): Promise<Plan> {
  const fillBox = paramsFrom(options);
  const registered = options.scraper === undefined ? undefined : findScraper(options.scraper);
  const { words, folder } = registered ? programOf(registered) : { words: splitCommand(options.command ?? '') };
  const program = { words: [...words, ...options.flags], folder };
  const about = await describeScraper(program, signal);
  const maxRows = options.maxRows ?? registered?.maxRows;
  return { program, params: fillBox(about.params), maxRows, features: Promise.resolve(about) };
}

async function follow(run: Run, plan: Plan, options: RunOptions): Promise<{ error?: Message }> {
  const startedMs = performance.now();
  // What shows and saves the rows loads while the scraper works.
  const [{ progressLine, report }, { columns, notes }] = await Promise.all([import('./run-report.ts'), plan.features]);
  const clearProgress = showProgress(() => progressLine(run, startedMs)[options.lang]);
  const ending = await run.ended;
  clearProgress();
  run.notes.unshift(...notes);
  await report(run, { ...options, ...plan, columns, ending, startedMs });
  if (options.log !== undefined) saveLog(run, options.log);
  return ending;
}

function saveLog(run: Run, path: string): void {
  writeFileSync(path, '');
  for (const file of run.log.files()) appendFileSync(path, readFileSync(file));
}
