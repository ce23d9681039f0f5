// Turns labelled pages into what training reads: an outline, and a target and a weight for each block.
import { Layout } from '../../src/extract/main-text/layout.ts';
import { type Outline, readOutline } from '../../src/extract/main-text/outline.ts';
import { decode } from '../../src/html/decode.ts';
import { parseHtml } from '../../src/html/parse.ts';
import { cleanLine, cleanRawLine } from '../../src/html/text.ts';
import { type CorpusPage, readCorpus, wordsOf } from '../eval/corpus.ts';
import { alignLines } from './align.ts';
import { siteOf } from './folds.ts';

interface Targets {
  /** For each block, how much of it is main text, from 0 to 1. */
  targets: number[];
  /** For each block, what a mistake costs. Zero where the labels do not tell. */
  weights: number[];
}

export interface Example extends Targets {
  id: string;
  site: string;
  kind: string;
  outline: Outline;
  layout: Layout;
  /** The text of each block. */
  lines: string[];
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** A page is scored by F1 over its words, so a word matters less on a page that has many. */
function fromReference(lines: string[], words: number[], reference: string): Targets {
  const shares = alignLines(lines, reference);
  const found = sum(shares.map((share, index) => share * (words[index] as number)));
  // A reference that is mostly not in the saved page says little about that page.
  const trust = Math.min(1, found / (wordsOf(reference).length || 1) / 0.8) ** 2;
  const scale = trust / (found + 0.1 * sum(words) + 30);
  return {
    targets: shares.map((share) => Math.min(1, Math.max(0, (share - 0.15) / 0.7))),
    weights: words.map((count) => (Math.min(count, 150) + 2) * scale),
  };
}

const snippetWeight = 0.1;

/** Snippets label a few blocks outright. Those between two wanted snippets are likely to be main text too. */
function fromSnippets(lines: string[], { with: wanted = [], without: unwanted = [] }: CorpusPage): Targets {
  const targets = lines.map(() => 0);
  const weights = lines.map(() => 0);
  const mark = (snippet: string, target: number): void => {
    const clean = cleanLine(snippet);
    const holders = lines.flatMap((line, index) => (line.includes(clean) ? [index] : []));
    // A wanted snippet that occurs twice may be in a teaser as well.
    if (target === 1 && holders.length > 1) return;
    for (const index of holders) {
      targets[index] = target;
      weights[index] = snippetWeight / holders.length;
    }
  };
  for (const snippet of unwanted) mark(snippet, 0);
  for (const snippet of wanted) mark(snippet, 1);
  return { targets, weights };
}

export function exampleOf(page: CorpusPage): Example {
  const { outline, passages } = readOutline(parseHtml(decode(page.bytes).text), page.url);
  // Cloned, because a slice of the page's text would keep all of it in memory.
  const lines = structuredClone(passages.map(({ line }) => cleanRawLine(line)));
  const words = outline.blocks.map((block) => block.words);
  return {
    id: page.id,
    site: siteOf(page),
    kind: page.type,
    outline,
    layout: new Layout(outline),
    lines,
    ...(page.text === undefined ? fromSnippets(lines, page) : fromReference(lines, words, page.text)),
  };
}

export async function readExamples(): Promise<Example[]> {
  const examples: Example[] = [];
  for await (const page of readCorpus(['wcxb', 'trafilatura', 'russian'])) examples.push(exampleOf(page));
  return examples;
}
