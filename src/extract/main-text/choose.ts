// From chances to a decision. The model is rewarded by the word, so it cares little for a heading or a table's
// header row. A reader cares much, and the rules here mend that.

import { type Box, Trait } from './box.ts';
import { hintsOf, markupHint, wordHint } from './hints.ts';
import type { Judgement } from './judge.ts';
import type { Layout } from './layout.ts';
import { holds, inherit, Sums, share } from './measures.ts';
import type { Block } from './outline.ts';

/** For each block, whether it is main text. If there are blocks, some are. */
export function choose({ layout, chances: judged, kind }: Judgement): boolean[] {
  const isForum = kind === 'forum';
  const chances = judged.slice();
  if (!isForum) ruleOutComments(layout, chances);
  ruleOutFurniture(layout, chances);
  levelTablesAndLists(layout, chances);
  const cut = bestCut(layout, chances);
  const plainCut = Math.min(cut, smallPageCut(layout));
  const isKept: boolean[] = [];
  for (const { linkShare } of layout.blocks)
    isKept.push((chances[isKept.length] as number) >= (linkShare < 1 ? plainCut : cut));
  completeBody(layout, chances, isKept);
  // A manual, or each card of a long list, says the same thing many times on purpose.
  if (kind !== 'documentation') dropRepeats(layout, isKept, isForum ? Number.POSITIVE_INFINITY : 3);
  matchHeadings(layout, chances, isKept);
  return isKept;
}

/** What a rule does to a chance: the block is then kept only if the page has nothing better. */
const ruledOut = 0.01;

function massOf(layout: Layout, chances: Float64Array): Sums {
  return new Sums(chances.length, (index) => (chances[index] as number) * layout.wordsOf(index));
}

/** Comments are no part of an article that comes before them. With nothing before them, they are the page. */
function ruleOutComments(layout: Layout, chances: Float64Array): void {
  const hint = markupHint('comments');
  const article = new Sums(chances.length, (index) => {
    const isComment = (layout.hints[(layout.blocks[index] as Block).box.index] as number) & hint;
    return isComment || (chances[index] as number) < 0.7 ? 0 : layout.prose.at(index);
  });
  let end = 0;
  for (const box of layout.boxes) {
    if (!(box.hints & hint) || box.start < end || box.traits & Trait.code || box.container !== box) continue;
    end = box.end;
    const followsArticle = article.before(box.start) >= 20 && article.before(box.start) > 0.8 * article.total;
    if (!followsArticle || holds(box, layout.headline)) continue;
    for (let index = box.start; index < end; index++) chances[index] = (chances[index] as number) * ruledOut;
  }
}

/** Links that say "Read also:", buttons, and text that is never shown. */
function ruleOutFurniture(layout: Layout, chances: Float64Array): void {
  const related = wordHint('related');
  const mass = massOf(layout, chances);
  // A whole page is sometimes hidden until its scripts have loaded.
  const isUnseen = inherit(
    layout.boxes,
    false,
    (box, ofParent) => ofParent || (box.isHiddenForGood && mass.within(box) < 0.5 * mass.total),
  );
  layout.blocks.forEach(({ box, stems, labelWords, linkShare, words }, index) => {
    const isReadAlso = labelWords <= 4 && linkShare > 0.5 && hintsOf(stems, labelWords) & related;
    const isButton = box.traits & Trait.control && words <= 3 && layout.levels[index] === 0;
    const chance = chances[index] as number;
    if ((isReadAlso && chance < 0.9) || (isButton && chance < 0.7) || isUnseen[box.index])
      chances[index] = chance * ruledOut;
  });
}

/** The rows of a table, and the items of a list, stand or fall together. */
function levelTablesAndLists(layout: Layout, chances: Float64Array): void {
  const mass = massOf(layout, chances);
  let end = 0;
  for (const box of layout.boxes) {
    if (box.start < end || !isPlainTableOrList(layout, box)) continue;
    end = box.end;
    chances.fill(share(mass.within(box), layout.words.within(box)), box.start, end);
  }
}

function isPlainTableOrList({ blocks }: Layout, { name, start, end, depth }: Box): boolean {
  if (name !== 'table' && name !== 'ul' && name !== 'ol') return false;
  for (let index = start; index < end; index++) {
    const { isRow, box } = blocks[index] as Block;
    const isItem = name === 'table' ? isRow : box.container.name === 'li';
    if (!isItem || box.container.depth > depth + 8) return false;
  }
  return true;
}

const steps = 200;

/** The lowest chance to keep: that which gives the highest expected F1 over words. */
function bestCut(layout: Layout, chances: Float64Array): number {
  const wordsByStep = new Float64Array(steps + 1);
  let expected = 0;
  let highest = 0;
  chances.forEach((chance, index) => {
    const step = Math.floor(chance * steps);
    wordsByStep[step] = (wordsByStep[step] as number) + layout.wordsOf(index);
    expected += (sharpened[step] as number) * layout.wordsOf(index);
    highest = Math.max(highest, chance);
  });
  let [hits, taken, best, cut] = [0, 0, 0, highest];
  for (let step = steps; step > 0; step--) {
    hits += (sharpened[step] as number) * (wordsByStep[step] as number);
    taken += wordsByStep[step] as number;
    const f1 = share(2 * hits, taken + expected);
    if (f1 > best) [best, cut] = [f1, Math.min(highest, step / steps)];
  }
  return cut;
}

/** On a page of a few lines, a lost line is missed far more than an extra one is minded, unless it is a link. */
function smallPageCut({ words }: Layout): number {
  return 0.18 + words.total / 1200;
}

/** Blocks are right or wrong in whole groups, so many faint chances promise less text than their sum. */
const sharpened = Float64Array.from({ length: steps + 1 }, (_, step) => 1 / (1 + (steps / step - 1) ** 1.4));

const asides = markupHint('caption', 'promotion', 'related', 'sharing', 'comments', 'navigation', 'pageFooter');

/** Within the box that holds the text, keeps what the model only half doubts: a note, a line of code, a table of data. */
function completeBody(layout: Layout, chances: Float64Array, isKept: boolean[]): void {
  const kept = new Sums(isKept.length, (index) => (isKept[index] ? layout.wordsOf(index) : 0));
  const body = layout.boxes.findLast((box) => box.end - box.start > 1 && kept.within(box) >= 0.9 * kept.total);
  if (!body) return;
  const keepAbove = (least: number, index: number): void => {
    const isAside = (layout.hints[(layout.blocks[index] as Block).box.index] as number) & asides;
    isKept[index] ||= !isAside && (chances[index] as number) > least;
  };
  for (const box of layout.boxes) {
    if (!holds(body, box.start) || !isDataTable(layout, box)) continue;
    for (let index = box.start; index < box.end; index++) keepAbove(0.08, index);
  }
  if (kept.within(body) <= 0.6 * layout.words.within(body)) return;
  for (let index = body.start; index < body.end; index++) {
    if (kept.before(index) > 0 && (layout.blocks[index] as Block).linkShare < 0.3) keepAbove(0.3, index);
  }
}

function isDataTable(layout: Layout, box: Box): boolean {
  if (box.name !== 'table' || box.end - box.start < 4) return false;
  return isPlainTableOrList(layout, box) && layout.linkWords.within(box) < 0.3 * layout.words.within(box);
}

/** A sentence comes again in a layout's copy for phones, and on a forum in quotes and signatures. Once is enough. */
function dropRepeats(layout: Layout, isKept: boolean[], mostCopies: number): void {
  const { blocks, copies } = layout;
  const isGiven = new Uint8Array(copies.sizes.length);
  blocks.forEach(({ words, isRow, box }, index) => {
    const copy = copies.ofBlock[index] as number;
    if (!isKept[index] || words < 8 || isRow || box.traits & Trait.code) return;
    if (isGiven[copy] && (copies.sizes[copy] as number) <= mostCopies && layout.copiesOf(index) > 1)
      isKept[index] = false;
    isGiven[copy] = 1;
  });
}

/** A heading goes with what follows it. */
function matchHeadings(layout: Layout, chances: Float64Array, isKept: boolean[]): void {
  const { levels, headline } = layout;
  const lastText = isKept.findLastIndex((kept, index) => kept && levels[index] === 0);
  const keptWords = isKept.reduce((sum, kept, index) => sum + (kept ? layout.wordsOf(index) : 0), 0);
  for (let index = isKept.length - 1; index >= 0; index--) {
    if (levels[index] === 0 || lastText < 0) continue;
    const chance = chances[index] as number;
    if (index === headline) isKept[index] ||= index < lastText && chance > (keptWords < 100 ? 0.1 : 0.3);
    else if (isKept[index + 1]) isKept[index] ||= chance > 0.2;
    else if (chance < 0.9 && index > lastText && !(levels[index - 1] && isKept[index - 1])) isKept[index] = false;
  }
}
