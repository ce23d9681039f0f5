import { ContextFeatures } from './context.ts';
import { BlockFeatures } from './features.ts';
import { type Forest, predict } from './forest.ts';
import type { Lexicon } from './lexicon.ts';
import { Row, sigmoid } from './measures.ts';
import type { Block, Outline } from './outline.ts';

export interface Model {
  lexicon: Lexicon;
  /** The first judges each block by its own features. Each later one also sees the judgements before it. */
  forests: Forest[];
}

/** Most blocks of a page are plainly menus. Not judging them again saves most of the time. */
const hopeless = 0.02;

/** Calls `visit` with the features of each block that a round judges. `earlier` are the previous round's chances. */
export function forEachCandidate(
  features: BlockFeatures,
  earlier: number[] | undefined,
  visit: (index: number, row: Row) => void,
): void {
  const row = new Row();
  const context = earlier && new ContextFeatures(features.layout, earlier);
  for (let index = 0; index < features.layout.blocks.length; index++) {
    if (earlier && (earlier[index] as number) < hopeless) continue;
    features.write(index, row);
    context?.write(index, row);
    visit(index, row);
  }
}

/** For each block, the chance that it is main text. */
export function judgeRound(forest: Forest, features: BlockFeatures, earlier?: number[]): number[] {
  const chances = earlier?.slice() ?? features.layout.blocks.map(() => 0);
  forEachCandidate(features, earlier, (index, row) => {
    chances[index] = sigmoid(predict(forest, row.values));
  });
  return chances;
}

export function judge({ lexicon, forests }: Model, outline: Outline): number[] {
  const features = new BlockFeatures(outline, lexicon.score(outline));
  let chances: number[] | undefined;
  for (const forest of forests) chances = judgeRound(forest, features, chances);
  return chances ?? [];
}

/** Keeps the likeliest blocks, as many as give the highest expected F1 over words. That is never none. */
export function choose(blocks: Block[], chances: number[]): boolean[] {
  const wordsOf = (index: number): number => (blocks[index] as Block).words;
  const expected = chances.reduce((sum, chance, index) => sum + chance * wordsOf(index), 0);
  const ranked = chances.map((_, index) => index).sort((a, b) => (chances[b] as number) - (chances[a] as number));
  let [hits, taken, best, cut] = [0, 0, 0, 0];
  for (const index of ranked) {
    hits += (chances[index] as number) * wordsOf(index);
    taken += wordsOf(index);
    const f1 = (2 * hits) / (taken + expected);
    if (f1 > best) [best, cut] = [f1, chances[index] as number];
  }
  return chances.map((chance) => chance >= cut);
}
