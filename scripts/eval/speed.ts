// Bytes to all fields on one thread, beside Readability. Neither is warmed up.
import { Readability } from '@mozilla/readability';
import { parseHTML } from 'linkedom';
import { decode } from '../../src/html/decode.ts';
import { type CorpusPage, readCorpus } from './corpus.ts';
import { loadBuiltExtract } from './predict.ts';

const targetRatio = 0.25;
/** The two take turns, so that a change in the machine's load falls on both. */
const pagesPerTurn = 100;

function readability({ bytes }: CorpusPage): void {
  try {
    new Readability(parseHTML(decode(bytes).text).document).parse();
  } catch {
    // It throws on a few pages. The time that it spent on them still counts.
  }
}

function elapsedMs(pages: CorpusPage[], read: (page: CorpusPage) => unknown): number {
  const start = performance.now();
  for (const page of pages) read(page);
  return performance.now() - start;
}

/** Prints the comparison, and tells whether it meets the target. */
export async function compareSpeed(): Promise<boolean> {
  const pages = Array.from(readCorpus(['trafilatura', 'russian', 'htmldate']));
  const extract = await loadBuiltExtract();
  let [ourMs, theirMs] = [0, 0];
  for (let start = 0; start < pages.length; start += pagesPerTurn) {
    const turn = pages.slice(start, start + pagesPerTurn);
    ourMs += elapsedMs(turn, ({ bytes, url }) => extract(bytes, { url }));
    theirMs += elapsedMs(turn, readability);
  }
  const perPage = (ms: number): string => `${(ms / pages.length).toFixed(2)} ms a page`;
  console.log(`${pages.length} pages: polyscrape ${perPage(ourMs)}, Readability on linkedom ${perPage(theirMs)}.`);
  console.log(`Ratio ${(ourMs / theirMs).toFixed(3)}; the target is at most ${targetRatio}.`);
  return ourMs / theirMs <= targetRatio;
}
