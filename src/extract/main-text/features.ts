// The features of a block that need no judgement of other blocks. Their order is part of the model: after any
// change here, run `npm run train`.

import { type Box, Trait } from './box.ts';
import { hintsOf, markupHint, markupHintCount, wordHint, wordHintCount } from './hints.ts';
import { Layout, sumByClass } from './layout.ts';
import type { LexicalScores } from './lexicon.ts';
import { holds, inherit, type Row, Sums, share } from './measures.ts';
import type { Block, Outline } from './outline.ts';

const traitCount = Object.keys(Trait).length;
/** Labels such as "Read also:", "Photo:" and "Tags:". */
const asideLabels = wordHint('related') | wordHint('credit') | wordHint('filing');
const containerKinds = ['p', 'blockquote', 'dd', 'dt', 'td', 'li', 'div', 'figcaption'];

export class BlockFeatures {
  readonly layout: Layout;
  private readonly outline: Outline;
  private readonly scores: LexicalScores;
  /** By box index: the sum and the extremes of the markup scores from the root down. */
  private readonly markupSums: Float64Array;
  private readonly markupLows: Float64Array;
  private readonly markupHighs: Float64Array;
  /** By box index: the nearest box that also holds the headline. */
  private readonly withHeadline: Box[];
  private readonly wordingSums: Sums;
  private readonly commentSigns: Sums;
  private readonly peerLinkWords: Float64Array;
  private readonly peerWording: Float64Array;
  private readonly ofPage: Float32Array;

  constructor(outline: Outline, scores: LexicalScores, layout = new Layout(outline)) {
    const { boxes, blocks } = outline;
    this.outline = outline;
    this.scores = scores;
    this.layout = layout;
    this.markupSums = new Float64Array(boxes.length);
    this.markupLows = new Float64Array(boxes.length);
    this.markupHighs = new Float64Array(boxes.length);
    this.inheritMarkup();
    this.withHeadline = inherit(boxes, layout.root, (box, outer) => (holds(box, layout.headline) ? box : outer));
    this.wordingSums = new Sums(blocks.length, (index) => scores.wording[index] as number);
    const comments = wordHint('comments');
    this.commentSigns = new Sums(blocks.length, (index) =>
      layout.wordsOf(index) < 6 && (layout.wordHints[index] as number) & comments ? 1 : 0,
    );
    this.peerLinkWords = sumByClass(layout.peers, layout.linkWords);
    this.peerWording = sumByClass(layout.peers, this.wordingSums);
    this.ofPage = Float32Array.from(this.measurePage());
  }

  write(index: number, row: Row): void {
    const block = this.outline.blocks[index] as Block;
    row.length = 0;
    this.writeWording(block, index, row);
    this.writeMarkup(block, row);
    this.writePlace(block, index, row);
    this.writeNeighbour(block, index - 1, row);
    this.writeNeighbour(block, index + 1, row);
    let group = this.layout.groupOf(block);
    for (let level = 0; level < 3; level++, group = this.layout.widerThan(group)) this.writeGroup(group, index, row);
    this.writeRepeats(block, index, row);
    this.writeHeading(index, row);
    row.addAll(this.ofPage);
  }

  private inheritMarkup(): void {
    const { markupSums: sums, markupLows: lows, markupHighs: highs } = this;
    for (const { index, parent } of this.outline.boxes) {
      if (!parent) continue;
      const score = this.scores.markup[index] as number;
      sums[index] = (sums[parent.index] as number) + score;
      lows[index] = Math.min(lows[parent.index] as number, score);
      highs[index] = Math.max(highs[parent.index] as number, score);
    }
  }

  private writeWording(block: Block, index: number, row: Row): void {
    const { words, chars, stems } = block;
    const { description } = this.outline;
    row.add(words);
    row.add(share(chars, words));
    row.add(block.linkShare);
    row.add(block.links);
    row.add(share(block.boldLength, block.length));
    row.add(share(block.capitalised, words));
    row.add(share(block.capitals, chars));
    row.add(share(block.numbers, words));
    row.add(block.commas);
    row.add(block.stops);
    row.add(block.colons);
    row.add(block.quotes);
    row.add(block.separators);
    row.add(block.currencies);
    row.add(block.opening);
    row.add(block.ending);
    row.addFlag(block.startsWithLink);
    row.addFlag(block.endsWithLink);
    row.add(block.pieces);
    row.add(block.labelWords);
    row.addFlag((hintsOf(stems, block.labelWords) & asideLabels) !== 0);
    row.add(this.scores.wording[index] as number);
    row.addBits(this.layout.wordHints[index] as number, wordHintCount);
    row.add(this.layout.titleLikeness[index] as number);
    row.addFlag(
      stems.length > 3 && description.length > 2 && stems[0] === description[0] && stems[2] === description[2],
    );
    row.add(this.layout.levels[index] as number);
  }

  private writeMarkup({ box, isRow, inlineHints }: Block, row: Row): void {
    const { container } = box;
    row.add(containerKinds.indexOf(container.name));
    row.addFlag(isRow);
    row.add(container.end - container.start);
    row.addBits(box.traits, traitCount);
    row.addBits((this.layout.hints[box.index] as number) | inlineHints, markupHintCount);
    const markupSum = this.markupSums[box.index] as number;
    row.add(markupSum);
    row.add(this.markupLows[box.index] as number);
    row.add(this.markupHighs[box.index] as number);
    row.add(markupSum - (this.markupSums[this.layout.widerThan(container).index] as number));
    row.add(markupSum - (this.markupSums[this.layout.densest.index] as number));
  }

  private writePlace(block: Block, index: number, row: Row): void {
    const { prose, words, headline, densest, density } = this.layout;
    row.add(share(words.before(index), words.total));
    row.add(share(prose.before(index), prose.total));
    row.add(prose.total - prose.before(index + 1));
    row.add(index - headline);
    row.add(prose.between(headline, index));
    row.add(this.layout.linkWords.between(headline, index));
    row.add(this.commentSigns.between(Math.max(headline, densest.start), index));
    const shared = this.withHeadline[block.box.index] as Box;
    row.add(share(words.within(shared), words.total));
    row.add(block.box.container.depth - shared.depth);
    row.add(index < densest.start ? index - densest.start : Math.max(0, index + 1 - densest.end));
    row.add(block.box.container.depth - densest.depth);
    row.add(share(density[this.layout.groupOf(block).index] as number, density[densest.index] as number));
    row.add(block.tags);
    row.add(block.images);
    row.add(this.layout.blockAt(index + 1)?.tags ?? -1);
    row.add(prose.between(index - 4, index));
    row.add(prose.between(index + 1, index + 5));
  }

  private writeNeighbour(block: Block, index: number, row: Row): void {
    const other = this.layout.blockAt(index);
    row.add(other?.words ?? -1);
    row.add(other ? other.linkShare : -1);
    row.add(other ? (this.scores.wording[index] as number) : 0);
    row.add(other ? (this.layout.levels[index] as number) : 0);
    row.add(other ? other.box.container.depth - block.box.container.depth : 0);
  }

  private writeGroup(group: Box, index: number, row: Row): void {
    const { layout } = this;
    const size = group.end - group.start;
    const words = layout.words.within(group);
    row.add(size);
    row.add(words / size);
    row.add(share(layout.linkWords.within(group), words));
    row.add(share(layout.prose.within(group), layout.prose.total));
    row.add(share(layout.repeatedWords.within(group), words));
    row.add(layout.images.within(group) / size);
    row.add(layout.fields.within(group) / size);
    row.add(this.wordingSums.within(group) / size);
    row.add(share(index - group.start, size - 1));
  }

  private writeRepeats(block: Block, index: number, row: Row): void {
    const { copies, peers, words, linkWords, prices, cards, alike } = this.layout;
    const places = this.layout.copiesOf(index);
    row.add(places);
    row.add(places > 1 ? index - (copies.firsts[copies.ofBlock[index] as number] as number) : 0);
    const peer = peers.ofBlock[index] as number;
    const peerCount = peers.sizes[peer] as number;
    const peerWords = this.layout.peerWords[peer] as number;
    row.add(peerCount);
    row.add(peerWords / peerCount);
    row.add(share(peerWords, words.total));
    row.add(share(this.peerLinkWords[peer] as number, peerWords));
    row.add((this.peerWording[peer] as number) / peerCount);
    const card = cards[block.box.index] as Box;
    const list = card.parent;
    row.add(alike[card.index] as number);
    row.add(list ? words.within(card) : -1);
    row.add(list ? share(linkWords.within(card), words.within(card)) : -1);
    row.add(list ? prices.within(card) : -1);
    row.add(list ? share(words.within(list), words.total) : -1);
    row.add(list ? list.start - this.layout.headline : 0);
  }

  private writeHeading(index: number, row: Row): void {
    const { layout } = this;
    const heading = layout.headings[index] as number;
    const block = layout.blockAt(heading);
    row.add(index - heading);
    row.add(block ? (layout.levels[heading] as number) : 0);
    row.add(block ? (this.scores.wording[heading] as number) : 0);
    row.addBits(block ? (layout.wordHints[heading] as number) : 0, 2);
    row.add(block ? block.linkShare : -1);
    row.addFlag(block !== undefined && holds(layout.groupOf(block), index));
  }

  private measurePage(): number[] {
    const { blocks, words, linkWords, prose, prices, density, densest, hints } = this.layout;
    const proseShare = (test: (box: Box) => number): number => {
      let sum = 0;
      blocks.forEach((block, index) => {
        if (test(block.box)) sum += prose.at(index);
      });
      return share(sum, prose.total);
    };
    const hinted = (hint: number): number => proseShare((box) => (hints[box.index] as number) & hint);
    return [
      ...this.scores.kinds,
      blocks.length,
      prose.total,
      share(prose.total, words.total),
      share(linkWords.total, words.total),
      share(prices.total, blocks.length),
      share(density[densest.index] as number, prose.total),
      hinted(markupHint('comments')),
      hinted(markupHint('post')),
      hinted(markupHint('article')),
      hinted(markupHint('main')),
      proseShare((box) => box.traits & (Trait.hidden | Trait.noscript)),
    ];
  }
}
