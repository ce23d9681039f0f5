// The labelled pages, which live beside the repository because they may not be shipped. Their README has the format.
import { execFileSync } from 'node:child_process';
import { createReadStream, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { createBrotliDecompress } from 'node:zlib';

export const corpusFolder = join('..', 'shared', 'corpus');

const filesBySet = {
  wcxb: ['wcxb-1', 'wcxb-2', 'wcxb-3'],
  trafilatura: ['trafilatura'],
  russian: ['daniel-ru'],
  htmldate: ['htmldate'],
};
export type SetName = keyof typeof filesBySet;
const setNames = Object.keys(filesBySet) as SetName[];

export interface Labels {
  id: string;
  url: string;
  type: string;
  text?: string;
  with?: string[];
  without?: string[];
  lang?: string;
  title?: string;
  author?: string;
  date?: string;
}

export interface CorpusPage extends Labels {
  set: SetName;
  bytes: Buffer;
}

export function hasCorpus(): boolean {
  return existsSync(join(corpusFolder, 'score.mjs'));
}

function pathsOf(set: SetName): string[] {
  return filesBySet[set].map((name) => join(corpusFolder, `${name}.jsonl.br`));
}

export async function* readCorpus(sets: SetName[] = setNames): AsyncGenerator<CorpusPage> {
  for (const set of sets) {
    for (const path of pathsOf(set)) {
      const input = createReadStream(path).pipe(createBrotliDecompress({ chunkSize: 1 << 20 }));
      for await (const line of createInterface({ input })) {
        if (!line) continue;
        const { html_base64: html, ...labels } = JSON.parse(line) as Labels & { html_base64: string };
        yield { ...labels, set, bytes: Buffer.from(html, 'base64') };
      }
    }
  }
}

export interface Prediction {
  id: string;
  text: string;
  title?: string;
  author?: string;
  date?: string;
}

interface Overlap {
  pages: number;
  f1: number;
  precision: number;
  recall: number;
}

interface Accuracy {
  pages: number;
  accuracy: number;
  precision: number;
}

/** What the corpus's scorer prints. A metric is there if the pages have labels for it. */
export interface Report {
  word?: Overlap;
  wordByType?: Record<string, Overlap>;
  shingle?: Overlap;
  snippet?: Overlap;
  title?: Accuracy;
  author?: Accuracy;
  date?: Accuracy;
}

/** Runs the corpus's own scorer over each set. */
export function score(predictions: Prediction[]): Record<SetName, Report> {
  mkdirSync('.cache', { recursive: true });
  const file = join('.cache', 'predictions.jsonl');
  writeFileSync(file, predictions.map((prediction) => JSON.stringify(prediction)).join('\n'));
  const scoreSet = (set: SetName): Report =>
    JSON.parse(execFileSync(process.execPath, [join(corpusFolder, 'score.mjs'), ...pathsOf(set), file]).toString());
  return Object.fromEntries(setNames.map((set) => [set, scoreSet(set)])) as Record<SetName, Report>;
}

/** Words as the scorer counts them. */
export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
}
