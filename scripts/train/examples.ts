// Turns labelled pages into what training reads: an outline, and a target and a weight for each block.
import { Layout, sumByClass } from '../../src/extract/main-text/layout.ts';
import { Sums } from '../../src/extract/main-text/measures.ts';
import { type Outline, type Passage, readOutline } from '../../src/extract/main-text/outline.ts';
import { decode } from '../../src/html/decode.ts';
import { parseHtml } from '../../src/html/parse.ts';
import { cleanLine, cleanRawLine } from '../../src/html/text.ts';
import type { Element } from '../../src/html/tree.ts';
import { type CorpusPage, readCorpus, wordsOf } from '../eval/corpus.ts';
import { alignLines } from './align.ts';
import { siteOf } from './folds.ts';
import { plainer } from './plainer.ts';
import { seededRandom } from './random.ts';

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
  /** Cut-down copies of the page, which are trained on but never scored. */
  variants: Example[];
}

/**
 * Many references break off, or give the first few posts or products for all. Taken at their word they would teach
 * the model to drop the end of a long page. They show as a kind of block that is much of the reference, and yet
 * is largely left out. This is the span of such blocks, where being left out proves little.
 */
function abridgedSpan({ peers, words }: Layout, found: Sums): [first: number, last: number] {
  const foundByClass = sumByClass(peers, found);
  const wordsByClass = sumByClass(peers, words);
  const isAbridged = (peer: number): boolean => {
    const [kept, all] = [foundByClass[peer] as number, wordsByClass[peer] as number];
    return kept > 0.2 * found.total && all - kept > Math.max(100, 0.25 * all);
  };
  return [peers.ofBlock.findIndex(isAbridged), peers.ofBlock.findLastIndex(isAbridged)];
}

/** A page is scored by F1 over its words, so a word matters less on a page that has many. */
function weigh(layout: Layout, targets: number[]): number[] {
  const main = targets.reduce((sum, target, index) => sum + target * layout.wordsOf(index), 0);
  return layout.blocks.map(({ words }) => (Math.min(words, 150) + 3) / (main + 0.1 * layout.words.total + 30));
}

function fromReference(lines: string[], layout: Layout, reference: string): Targets {
  const shares = alignLines(lines, reference);
  const found = new Sums(lines.length, (index) => (shares[index] as number) * layout.wordsOf(index));
  const targets = shares.map((share) => Math.min(1, Math.max(0, (share - 0.15) / 0.7)));
  // A reference that is mostly not in the saved page says little about that page.
  const trust = Math.min(1, found.total / (wordsOf(reference).length || 1) / 0.8) ** 2;
  const [first, last] = abridgedSpan(layout, found);
  const weights = weigh(layout, targets).map((weight, index) => {
    const isDoubtful = (targets[index] as number) < 0.5 && index >= first && index <= last;
    return weight * trust * (isDoubtful ? 0.2 : 1);
  });
  return { targets, weights };
}

const snippetWeight = 0.1;

/** Snippets label a few blocks outright. */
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

const variantShare = 0.7;
const variantWeight = 0.5;

function variantsOf(example: Example, page: Element, passages: Passage[]): Example[] {
  const random = seededRandom(example.outline.boxes.length);
  const fullWeights = weigh(example.layout, example.targets);
  const isTrusted = example.weights.every((weight, index) => weight === fullWeights[index]);
  if (!isTrusted || random() > variantShare) return [];
  const { root, originals } = plainer(page, passages, example.targets, random);
  const targetsByText = new Map(passages.map(({ first }, index) => [first, example.targets[index]]));
  const read = readOutline(root);
  const layout = new Layout(read.outline);
  const targets = read.passages.map(({ first }) => targetsByText.get(originals.get(first) ?? first) ?? 0);
  const weights = weigh(layout, targets).map((weight) => weight * variantWeight);
  return [{ ...example, outline: read.outline, layout, lines: [], targets, weights }];
}

function exampleOf(page: CorpusPage): Example {
  const root = parseHtml(decode(page.bytes).text);
  const { outline, passages } = readOutline(root, page.url);
  // Cloned, because a slice of the page's text would keep all of it in memory.
  const lines = structuredClone(passages.map(({ line }) => cleanRawLine(line)));
  const layout = new Layout(outline);
  const labels = page.text === undefined ? fromSnippets(lines, page) : fromReference(lines, layout, page.text);
  const example = { id: page.id, site: siteOf(page), kind: page.type, outline, layout, lines, variants: [], ...labels };
  return { ...example, variants: variantsOf(example, root, passages) };
}

export function readExamples(): Example[] {
  return Array.from(readCorpus(['wcxb', 'trafilatura', 'russian']), exampleOf);
}
