import { expect, test } from 'vitest';
import { datasetOf } from '../../scripts/train/dataset.ts';
import { fitForest } from '../../scripts/train/fit-forest.ts';
import { heldOut } from '../../scripts/train/folds.ts';
import { seededRandom } from '../../scripts/train/random.ts';
import { predict } from '../../src/extract/main-text/forest.ts';

const settings = { trees: 20, learningRate: 0.3, featureShare: 1, rowsPerTree: 1000, smoothing: 1, minCurvature: 1 };

test('trees learn a rule that needs two features, the same way each time', () => {
  const random = seededRandom(1);
  const rows = Array.from({ length: 2000 }, () => Float32Array.of(random(), random(), random()));
  const targets = rows.map(([a, , c]) => Number(a > 0.3 !== c > 0.6));
  const fit = () => fitForest(datasetOf(rows, targets, Array(rows.length).fill(1)), settings);
  const forest = fit();
  const isYes = (a, c) => predict(forest, Float32Array.of(a, 0.5, c)) > 0;
  expect([isYes(0.1, 0.1), isYes(0.9, 0.1), isYes(0.1, 0.9), isYes(0.9, 0.9)]).toEqual([false, true, true, false]);
  expect(fit()).toEqual(forest);
});

test('a page is judged by a model that saw no page of its site', () => {
  const pages = [...'aabbbcdeef'].map((site) => ({ site }));
  const sitesOf = (some) => some.map(({ site }) => site);
  expect(heldOut(pages, 3, sitesOf, (seen, { site }) => seen.length === 0 || seen.includes(site))).not.toContain(true);
});
