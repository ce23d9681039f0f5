// The features of a block that come from an earlier judgement of the whole page: are its neighbours, its group and
// the blocks like it main text? Their order is part of the model: after any change here, run `npm run train`.

import type { Box } from './box.ts';
import { type Layout, sumByClass } from './layout.ts';
import { holds, inherit, type Row, Sums, share } from './measures.ts';
import type { Block } from './outline.ts';

export class ContextFeatures {
  private readonly layout: Layout;
  private readonly chances: Float64Array;
  /** The words that are expected to be main text. */
  private readonly mass: Sums;
  private readonly peerMass: Float64Array;
  /** The smallest boxes that hold most, and nearly all, of the mass. */
  private readonly core: Box;
  private readonly body: Box;
  /** By box index: the nearest box that also holds the core. */
  private readonly withCore: Box[];
  /** By block index: the nearest likely block of some length on each side. */
  private readonly likelyBefore: Int32Array;
  private readonly likelyAfter: Int32Array;

  constructor(layout: Layout, chances: Float64Array) {
    this.layout = layout;
    this.chances = chances;
    this.mass = new Sums(chances.length, (index) => (chances[index] as number) * layout.wordsOf(index));
    this.peerMass = sumByClass(layout.peers, this.mass);
    this.core = this.smallestHolding(0.55);
    this.body = this.smallestHolding(0.85);
    const { start, end } = this.core;
    this.withCore = inherit(layout.boxes, layout.root, (box, outer) =>
      box.start <= start && box.end >= end ? box : outer,
    );
    const isLikely = (index: number): boolean => (chances[index] as number) > 0.6 && layout.wordsOf(index) >= 8;
    this.likelyBefore = new Int32Array(chances.length);
    this.likelyAfter = new Int32Array(chances.length);
    for (let index = 0, likely = -1; index < chances.length; index++) {
      this.likelyBefore[index] = likely;
      if (isLikely(index)) likely = index;
    }
    for (let index = chances.length - 1, likely = -1; index >= 0; index--) {
      this.likelyAfter[index] = likely;
      if (isLikely(index)) likely = index;
    }
  }

  /** Adds to a row that holds the block's own features. */
  write(index: number, row: Row): void {
    const { layout, mass, chances } = this;
    const block = layout.blocks[index] as Block;
    row.add(chances[index] as number);
    for (let step = 1; step <= 2; step++) {
      row.add(this.chanceAt(index - step));
      row.add(this.chanceAt(index + step));
    }
    row.add(this.meanBetween(index - 6, index));
    row.add(this.meanBetween(index + 1, index + 7));
    row.add(this.meanBetween((layout.headings[index] as number) + 1, index + 1));
    row.add(this.chanceAt(layout.headings[index] as number));
    row.add(mass.total);
    row.add(share(mass.total, layout.words.total));
    row.add(share(mass.before(index), mass.total));
    row.add(share(mass.total - mass.before(index + 1), mass.total));
    let group = layout.groupOf(block);
    for (let level = 0; level < 4; level++, group = layout.widerThan(group)) {
      row.add(this.meanBetween(group.start, group.end));
      row.add(share(mass.within(group), mass.total));
    }
    const peer = layout.peers.ofBlock[index] as number;
    row.add(share(this.peerMass[peer] as number, layout.peerWords[peer] as number));
    row.add(share(this.peerMass[peer] as number, mass.total));
    const list = (layout.cards[block.box.index] as Box).parent;
    row.add(list ? this.meanBetween(list.start, list.end) : -1);
    row.add(list ? share(mass.within(list), mass.total) : -1);
    this.writeDistances(block, index, row);
  }

  private writeDistances(block: Block, index: number, row: Row): void {
    const { layout, core } = this;
    const shared = this.withCore[block.box.index] as Box;
    row.addFlag(holds(core, index));
    row.addFlag(holds(this.body, index));
    row.add(this.meanBetween(core.start, core.end));
    row.add(this.meanBetween(shared.start, shared.end));
    row.add(core.depth - shared.depth);
    row.add(block.box.container.depth - shared.depth);
    this.writeLikely(block, index, this.likelyBefore[index] as number, row);
    this.writeLikely(block, index, this.likelyAfter[index] as number, row);
    // What the reader has had to skip since the headline: an article rarely resumes after a long interruption.
    row.add(layout.words.between(layout.headline, index) - this.mass.between(layout.headline, index));
  }

  private writeLikely(block: Block, index: number, likely: number, row: Row): void {
    row.add(likely < 0 ? 1000 : Math.abs(index - likely));
    row.addFlag(holds(this.layout.groupOf(block), likely));
  }

  private chanceAt(index: number): number {
    return this.layout.blockAt(index) ? (this.chances[index] as number) : -1;
  }

  private meanBetween(start: number, end: number): number {
    return share(this.mass.between(start, end), this.layout.words.between(start, end));
  }

  private smallestHolding(part: number): Box {
    const { boxes, root } = this.layout;
    return boxes.findLast((box) => box.end - box.start > 1 && this.mass.within(box) > part * this.mass.total) ?? root;
  }
}
