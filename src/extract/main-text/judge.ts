import { ContextFeatures } from './context.ts';
import { BlockFeatures } from './features.ts';
import { type Forest, predict } from './forest.ts';
import type { Layout } from './layout.ts';
import { type Lexicon, pageKinds } from './lexicon.ts';
import { Row, sigmoid } from './measures.ts';
import type { Outline } from './outline.ts';

export interface Model {
  lexicon: Lexicon;
  /** The first judges each block by its own features. Each later one also sees the judgements before it. */
  forests: Forest[];
}

/** Most blocks are plainly menus or plainly prose. Not judging them again saves most of the time. */
function isSettled(chance: number): boolean {
  return chance < 0.02 || chance > 0.97;
}

/** Calls `visit` with the features of each block that a round judges. `earlier` are the previous round's chances. */
export function forEachCandidate(
  features: BlockFeatures,
  earlier: Float64Array | undefined,
  visit: (index: number, row: Row) => void,
): void {
  const row = new Row();
  const context = earlier && new ContextFeatures(features.layout, earlier);
  for (let index = 0; index < features.layout.blocks.length; index++) {
    if (earlier && isSettled(earlier[index] as number)) continue;
    features.write(index, row);
    context?.write(index, row);
    visit(index, row);
  }
}

export function judgeRound(forest: Forest, features: BlockFeatures, earlier?: Float64Array): Float64Array {
  const chances = earlier?.slice() ?? new Float64Array(features.layout.blocks.length);
  forEachCandidate(features, earlier, (index, row) => {
    chances[index] = sigmoid(predict(forest, row.values));
  });
  return chances;
}

export interface Judgement {
  layout: Layout;
  /** For each block, the chance that it is main text. */
  chances: Float64Array;
  /** One of `pageKinds`, if it is likelier than all the others together. */
  kind: string | undefined;
}

export function judge({ lexicon, forests }: Model, outline: Outline): Judgement {
  const scores = lexicon.score(outline);
  const features = new BlockFeatures(outline, scores);
  let chances: Float64Array | undefined;
  for (const forest of forests) chances = judgeRound(forest, features, chances);
  const kind = pageKinds.find((_, index) => (scores.kinds[index] as number) > 0.5);
  return { layout: features.layout, chances: chances ?? new Float64Array(), kind };
}
