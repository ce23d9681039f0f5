// `npm run train:metadata`: prints the title, author and date figures, cross-validated by site, and then writes
// the weights fitted on all the labelled pages.
import { writeFileSync } from 'node:fs';
import type { Model } from '../../src/extract/metadata/ranking.ts';
import { type Findings, findMentions, type PageFacts, readMetadata } from '../../src/extract/metadata.ts';
import { decode } from '../../src/html/decode.ts';
import { parseHtml } from '../../src/html/parse.ts';
import type { Element } from '../../src/html/tree.ts';
import { type CorpusPage, type Prediction, readCorpus, score } from '../eval/corpus.ts';
import { holdToFloors, metadataFigures } from '../eval/figures.ts';
import { heldOut, siteOf } from '../train/folds.ts';
import { examplesOf } from './examples.ts';
import { fit } from './fit.ts';

const folds = 5;
/** Many pages are labelled with the day of their last edit, so dates are learned more warily. */
const datePenalty = 8;
const weightsFile = 'src/extract/metadata/weights.model.json';
/** A day after the last page was saved. It is fixed so that training is repeatable. */
const nowMs = Date.UTC(2026, 5, 1);

interface Page extends CorpusPage {
  site: string;
  facts: PageFacts;
}

const treeOf = ({ bytes }: CorpusPage): Element => parseHtml(decode(bytes).text);

function pageOf(page: CorpusPage): Page {
  return { ...page, site: siteOf(page), facts: { url: page.url, nowMs, zone: 'UTC' } };
}

/** The title comes first, since authors and dates are described by how far they stand from it. */
function fitModel(pages: Page[]): Model {
  const mentionsBy = (title: Model['title']): [Page, Findings['mentions']][] =>
    pages.map((page) => [page, findMentions(treeOf(page), page.facts, { title }).mentions]);
  const title = fit(mentionsBy(new Map()).flatMap(([page, mentions]) => examplesOf(page, 'title', mentions.title)));
  const found = mentionsBy(title);
  // When a page was saved is unknown, so its "yesterday" teaches nothing.
  const fixedDates = found.map(([page, { published }]) => [page, published.filter((it) => !it.isRelative)] as const);
  return {
    title,
    author: fit(found.flatMap(([page, { author }]) => examplesOf(page, 'author', author))),
    published: fit(
      fixedDates.flatMap(([page, dates]) => examplesOf(page, 'date', dates)),
      datePenalty,
    ),
  };
}

function predict(model: Model, page: Page): Prediction {
  const { title, author, published } = readMetadata(treeOf(page), page.facts, model);
  return { id: page.id, text: '', title, author, date: published };
}

const pages = Array.from(readCorpus(), pageOf);
console.log(`Cross-validated by site, in ${folds} folds:`);
holdToFloors(metadataFigures(score(heldOut(pages, folds, fitModel, predict))), {});

const stored = Object.entries(fitModel(pages)).map(([field, weights]) => [field, Object.fromEntries(weights)]);
writeFileSync(weightsFile, `${JSON.stringify(Object.fromEntries(stored), null, 2)}\n`);
console.log(`Wrote ${weightsFile}.`);
