import { pathToFileURL } from 'node:url';
import type { extract } from '../../src/extract/extract.ts';
import { choose } from '../../src/extract/main-text/choose.ts';
import { judge } from '../../src/extract/main-text/judge.ts';
import { readExamples } from '../train/examples.ts';
import { fitModel } from '../train/fit-model.ts';
import { heldOut } from '../train/folds.ts';
import { type Prediction, readCorpus } from './corpus.ts';

const folds = 5;

export async function loadBuiltExtract(): Promise<typeof extract> {
  return (await import(pathToFileURL('dist/index.js').href)).extract;
}

/** What the built library answers. Its models were fitted on these very pages. */
export async function shippedPredictions(): Promise<Prediction[]> {
  const builtExtract = await loadBuiltExtract();
  return Array.from(readCorpus(), ({ id, url, bytes }) => {
    const { text, title, author, published } = builtExtract(bytes, { url });
    return { id, text, title, author, date: published };
  });
}

/** The main text of each page from a model trained from scratch, every stage of it, without that page's site. */
export function crossValidatedPredictions(): Prediction[] {
  return heldOut(readExamples(), folds, fitModel, (model, { id, outline, lines }) => {
    const isKept = choose(judge(model, outline));
    return { id, text: lines.filter((_, index) => isKept[index]).join('\n') };
  });
}
