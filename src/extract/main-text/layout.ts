// What can be said of a page's shape before any block is judged: where its prose and headline are, and what repeats.

import type { Box } from './box.ts';
import { hintsOf, markupHint } from './hints.ts';
import { inherit, Sums, share } from './measures.ts';
import type { Block, Outline } from './outline.ts';
import { mix } from './tokens.ts';

/** Blocks that have something in common, by a number from 0. */
export interface Classes {
  ofBlock: Int32Array;
  sizes: number[];
  /** The index of each class's first block. */
  firsts: number[];
}

function classify(blocks: Block[], keyOf: (block: Block) => number): Classes {
  const numbers = new Map<number, number>();
  const sizes: number[] = [];
  const firsts: number[] = [];
  const ofBlock = new Int32Array(blocks.length);
  for (let index = 0; index < blocks.length; index++) {
    const key = keyOf(blocks[index] as Block);
    const number = numbers.get(key) ?? sizes.length;
    if (number === sizes.length) {
      numbers.set(key, number);
      firsts.push(index);
      sizes.push(0);
    }
    sizes[number] = (sizes[number] as number) + 1;
    ofBlock[index] = number;
  }
  return { ofBlock, sizes, firsts };
}

export function sumByClass({ ofBlock, sizes }: Classes, sums: Sums): Float64Array {
  const totals = new Float64Array(sizes.length);
  for (let index = 0; index < ofBlock.length; index++) {
    const number = ofBlock[index] as number;
    totals[number] = (totals[number] as number) + sums.at(index);
  }
  return totals;
}

const commentsHint = markupHint('comments');
const headingLevels = new Map([1, 2, 3, 4, 5, 6].map((level) => [`h${level}`, level]));

function linkWords({ words, linkShare }: Block): number {
  return words * linkShare;
}

/** The words of a block that reads like sentences. */
function proseWords(block: Block): number {
  const isProse = block.words >= 20 || (block.words >= 7 && block.stops > 0);
  return isProse ? block.words - linkWords(block) : 0;
}

/** How alike two lists of stems are, from 0 to 1. */
function likeness(a: number[], b: number[]): number {
  if (a.length < b.length / 4) return 0;
  let common = 0;
  for (const stem of a) if (b.includes(stem)) common++;
  return share(common, Math.max(a.length, b.length));
}

function indexOfHighest(values: Float64Array): number {
  let best = 0;
  for (let index = 1; index < values.length; index++) {
    if ((values[index] as number) > (values[best] as number)) best = index;
  }
  return best;
}

export class Layout {
  readonly blocks: Block[];
  readonly boxes: Box[];
  readonly root: Box;
  readonly words: Sums;
  readonly linkWords: Sums;
  readonly prose: Sums;
  readonly images: Sums;
  readonly fields: Sums;
  readonly prices: Sums;
  readonly repeatedWords: Sums;
  /** Blocks with the same text, and blocks at the same place in the markup. */
  readonly copies: Classes;
  readonly peers: Classes;
  readonly peerWords: Float64Array;
  private readonly copyPlaces: Int32Array;

  // By block index.
  readonly wordHints: Int32Array;
  /** 1 to 6, or 0 for what is not a heading. */
  readonly levels: Int32Array;
  readonly titleLikeness: Float64Array;
  /** The index of the last heading before it, or -1. */
  readonly headings: Int32Array;

  // By box index.
  /** The nearest ancestor that holds more blocks: wrappers are skipped. */
  readonly wider: Box[];
  /** How many of its siblings look like it, itself included. */
  readonly alike: Int32Array;
  /** The nearest box of several blocks that repeats: a post, a product's card. Otherwise the root. */
  readonly cards: Box[];
  /** Its own and its ancestors' hints, but for those that a wrapper of most of the page gives. */
  readonly hints: number[];
  /** The prose directly in it, and half of that one level down. */
  readonly density: Float64Array;

  /** The index of the block most likely to be the page's headline. */
  readonly headline: number;
  readonly densest: Box;

  constructor({ blocks, boxes, title }: Outline) {
    const sum = (quantity: (block: Block) => number): Sums =>
      new Sums(blocks.length, (index) => quantity(blocks[index] as Block));
    this.blocks = blocks;
    this.boxes = boxes;
    this.root = boxes[0] as Box;
    this.words = sum((block) => block.words);
    this.linkWords = sum(linkWords);
    this.prose = sum(proseWords);
    this.images = sum((block) => block.images);
    this.fields = sum((block) => block.fields);
    this.prices = sum((block) => Math.min(block.currencies, 1));
    this.peers = classify(blocks, (block) => block.box.container.path);
    this.peerWords = sumByClass(this.peers, this.words);

    this.wordHints = new Int32Array(blocks.length);
    this.levels = new Int32Array(blocks.length);
    this.titleLikeness = new Float64Array(blocks.length);
    this.headings = new Int32Array(blocks.length);
    this.readBlocks(title);

    this.wider = inherit(boxes, this.root, (box, ofParent) => {
      const parent = box.parent as Box;
      return parent.end - parent.start > box.end - box.start ? parent : ofParent;
    });
    this.copies = classify(blocks, (block) => block.hash);
    this.copyPlaces = this.countCopyPlaces();
    this.repeatedWords = new Sums(blocks.length, (index) => (this.copiesOf(index) > 1 ? this.wordsOf(index) : 0));
    this.alike = this.countAlike();
    this.cards = inherit(boxes, this.root, (box, ofParent) =>
      box.end - box.start > 1 && (this.alike[box.index] as number) > 2 ? box : ofParent,
    );
    this.hints = this.inheritHints();
    this.density = this.measureDensity();
    this.densest = boxes[indexOfHighest(this.density)] as Box;
    this.headline = indexOfHighest(this.titleLikeness.map((_, index) => this.headlineScore(index)));
  }

  /** Reading an array at -1 would send V8 down a slow path for good. */
  blockAt(index: number): Block | undefined {
    return index >= 0 && index < this.blocks.length ? this.blocks[index] : undefined;
  }

  wordsOf(index: number): number {
    return (this.blocks[index] as Block).words;
  }

  /** In how many places the block's text occurs. A refrain within one text is one place. */
  copiesOf(index: number): number {
    return this.copyPlaces[this.copies.ofBlock[index] as number] as number;
  }

  widerThan(box: Box): Box {
    return this.wider[box.index] as Box;
  }

  /** The smallest box that holds the block and others. */
  groupOf({ box: { container } }: Block): Box {
    return container.end - container.start > 1 ? container : this.widerThan(container);
  }

  private readBlocks(title: number[]): void {
    for (let index = 0, heading = -1; index < this.blocks.length; index++) {
      const { stems, words, box } = this.blocks[index] as Block;
      const level = headingLevels.get(box.container.name) ?? 0;
      this.wordHints[index] = hintsOf(stems);
      this.levels[index] = level;
      this.titleLikeness[index] = words > 30 ? 0 : likeness(stems, title);
      this.headings[index] = heading;
      if (level > 0) heading = index;
    }
  }

  private countCopyPlaces(): Int32Array {
    const { ofBlock, firsts } = this.copies;
    const places = new Int32Array(firsts.length).fill(1);
    ofBlock.forEach((copy, index) => {
      const first = this.blocks[firsts[copy] as number] as Block;
      if (this.groupOf(first) !== this.groupOf(this.blocks[index] as Block))
        places[copy] = (places[copy] as number) + 1;
    });
    return places;
  }

  private countAlike(): Int32Array {
    const keyOf = ({ markup, parent }: Box): number => mix(markup.look, parent?.index ?? -1);
    const groups = this.boxes.filter((box) => box.end - box.start > 1);
    const counts = new Map<number, number>();
    for (const box of groups) counts.set(keyOf(box), (counts.get(keyOf(box)) ?? 0) + 1);
    const alike = new Int32Array(this.boxes.length);
    for (const box of groups) alike[box.index] = counts.get(keyOf(box)) as number;
    return alike;
  }

  private inheritHints(): number[] {
    const ofContent = markupHint('article', 'main', 'content', 'comments');
    return inherit(this.boxes, 0, (box, ofParent) => {
      const isWrapper = this.words.within(box) > 0.6 * this.words.total;
      return ofParent | (isWrapper ? box.hints & ofContent : box.hints);
    });
  }

  private measureDensity(): Float64Array {
    const density = new Float64Array(this.boxes.length);
    this.blocks.forEach((block, index) => {
      const isComment = (this.hints[block.box.index] as number) & commentsHint;
      const prose = this.prose.at(index) * (isComment ? 0.2 : 1);
      const group = this.groupOf(block);
      const outer = this.widerThan(group);
      density[group.index] = (density[group.index] as number) + prose;
      if (outer !== group) density[outer.index] = (density[outer.index] as number) + prose / 2;
    });
    return density;
  }

  private headlineScore(index: number): number {
    const block = this.blocks[index] as Block;
    const level = this.levels[index] as number;
    const rank = level === 1 ? 0.6 : level > 0 ? 0.15 : 0;
    const isLate = index >= this.densest.end;
    return (this.titleLikeness[index] as number) + rank - 0.2 * block.linkShare - (isLate ? 0.3 : 0);
  }
}
