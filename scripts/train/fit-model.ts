// Fits the lexicon and then each round of trees. A later stage must learn how far to trust an earlier one on pages
// that it has never seen, so its inputs come from copies of that stage fitted without the page's site.
import { BlockFeatures } from '../../src/extract/main-text/features.ts';
import type { Forest } from '../../src/extract/main-text/forest.ts';
import { forEachCandidate, judgeRound, type Model } from '../../src/extract/main-text/judge.ts';
import { type Dataset, datasetOf } from './dataset.ts';
import type { Example } from './examples.ts';
import { type ForestSettings, fitForest } from './fit-forest.ts';
import { fitLexicon } from './fit-lexicon.ts';
import { heldOut } from './folds.ts';
import { seededRandom } from './random.ts';

const common = { rowsPerTree: 60_000, smoothing: 2, minCurvature: 0.3 };
const rounds: ForestSettings[] = [
  { ...common, trees: 32, learningRate: 0.3, featureShare: 0.4 },
  { ...common, trees: 128, learningRate: 0.07, featureShare: 0.3 },
];
const innerFolds = 4;
/** Blocks that weigh less are drawn at random to stand for the others. */
const minWeight = 0.008;

interface Staged extends Example {
  features: BlockFeatures;
  /** From the previous round. */
  chances?: Float64Array;
}

function rowsOf(pages: Staged[]): Dataset {
  const random = seededRandom(4);
  const rows: Float32Array[] = [];
  const targets: number[] = [];
  const weights: number[] = [];
  for (const page of pages) {
    forEachCandidate(page.features, page.chances, (index, row) => {
      const weight = page.weights[index] as number;
      if (random() * minWeight >= weight) return;
      rows.push(row.values.slice(0, row.length));
      targets.push(page.targets[index] as number);
      weights.push(Math.max(weight, minWeight));
    });
  }
  return datasetOf(rows, targets, weights);
}

export function fitModel(originals: Example[]): Model {
  const examples = originals.flatMap((example) => [example, ...example.variants]);
  let pages = heldOut(examples, innerFolds, fitLexicon, (lexicon, example): Staged => {
    const { outline, layout } = example;
    return { ...example, features: new BlockFeatures(outline, lexicon.score(outline), layout) };
  });
  const forests: Forest[] = [];
  for (const settings of rounds) {
    const fit = (some: Staged[]): Forest => fitForest(rowsOf(some), settings);
    forests.push(fit(pages));
    if (settings === rounds.at(-1)) break;
    pages = heldOut(pages, innerFolds, fit, (forest, page) => ({
      ...page,
      chances: judgeRound(forest, page.features, page.chances),
    }));
  }
  return { lexicon: fitLexicon(examples), forests };
}
