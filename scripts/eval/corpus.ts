// The labelled pages, which live beside the repository because they may not be shipped. Their README has the format.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliDecompressSync } from 'node:zlib';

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

export function* readCorpus(sets: SetName[] = setNames): Generator<CorpusPage> {
  for (const set of sets) {
    for (const name of filesBySet[set]) {
      const lines = brotliDecompressSync(readFileSync(join(corpusFolder, `${name}.jsonl.br`))).toString();
      for (const line of lines.split('\n')) {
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

/** The scorer reads with `readline`, which on newer Nodes also ends a line at U+2028 and U+2029. */
function saveForScorer(name: string, records: object[]): string {
  const file = join('.cache', `${name}.jsonl`);
  const lines = records.map((record) => JSON.stringify(record)).join('\n');
  mkdirSync('.cache', { recursive: true });
  writeFileSync(file, lines.replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029'));
  return file;
}

/** Runs the corpus's own scorer over each set. */
export function score(predictions: Prediction[]): Record<SetName, Report> {
  const predicted = saveForScorer('predictions', predictions);
  const scoreSet = (set: SetName): Report => {
    const labels = Array.from(readCorpus([set]), ({ bytes: _, ...rest }) => rest);
    const command = [join(corpusFolder, 'score.mjs'), saveForScorer('labels', labels), predicted];
    return JSON.parse(execFileSync(process.execPath, command).toString());
  };
  return Object.fromEntries(setNames.map((set) => [set, scoreSet(set)])) as Record<SetName, Report>;
}

/** Words as the scorer counts them. */
export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
}
