// The two calls that a node makes when the analyst picks a scraper.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { explain, type Message } from '../messages/text.ts';
import type { Features } from '../protocol/types.ts';
import { type Exit, launch, type Program } from './launch.ts';
import { makeScratch, removeScratch } from './scratch.ts';
import { parseShape } from './shape.ts';

export type Column = Features['columns'][number];

/** What a scraper says about itself. All of it is empty for one that knows neither flag. */
export interface About {
  description: string;
  columns: Column[];
  /** The text that pre-fills the Parameters box. */
  params: string;
  /** What was wrong with its answers. */
  notes: Message[];
}

export interface FlagAnswer {
  /** What the scraper wrote into the file. */
  bytes: Buffer;
  exit: Exit;
  tookMs: number;
}

const flagTimeoutMs = 15_000;

const featuresSchema = v.object({
  columns: v.nullish(v.array(v.object({ name: v.string(), type: v.string() })), []),
  params: v.nullish(v.string(), ''),
});

export async function describeScraper(program: Program, signal?: AbortSignal): Promise<About> {
  const [help, features] = await Promise.all([callFlag(program, '--help', signal), askFeatures(program, signal)]);
  return { description: new TextDecoder().decode(help.bytes), ...features };
}

export async function askFeatures(program: Program, signal?: AbortSignal): Promise<Omit<About, 'description'>> {
  const { bytes } = await callFlag(program, '--features', signal);
  try {
    return { ...parseFeatures(bytes), notes: [] };
  } catch (error) {
    const { en, ru } = explain(error);
    const note = {
      en: `The answer to --features is unreadable, so the scraper has no declared columns: ${en}`,
      ru: `Ответ на --features не читается, поэтому объявленных колонок нет: ${ru}`,
    };
    return { columns: [], params: '', notes: [note] };
  }
}

/** Throws if there is an answer and it is not what the manual describes. */
export function parseFeatures(bytes: Uint8Array): Features {
  return parseShape(featuresSchema, JSON.parse(new TextDecoder().decode(bytes).trim() || '{}'));
}

export async function callFlag(
  program: Program,
  flag: '--help' | '--features',
  signal?: AbortSignal,
): Promise<FlagAnswer> {
  const folder = makeScratch();
  const file = join(folder, flag.slice(2));
  writeFileSync(file, '');
  const startedMs = performance.now();
  const scraper = launch(program, [flag, file]);
  const timer = setTimeout(scraper.kill, flagTimeoutMs);
  signal?.addEventListener('abort', scraper.kill);
  try {
    const exit = await scraper.exit;
    // "a+" reads a file that the scraper has deleted as an empty one.
    return { bytes: readFileSync(file, { flag: 'a+' }), exit, tookMs: performance.now() - startedMs };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', scraper.kill);
    removeScratch(folder);
  }
}
