import type { Mention } from '../../src/extract/metadata/ranking.ts';
import { type CorpusPage, wordsOf } from '../eval/corpus.ts';
import { siteOf } from '../train/folds.ts';
import type { Example } from './fit.ts';

/** What the corpus's scorer compares. */
const canonical = {
  title: (text: string): string => wordsOf(text.normalize('NFKC')).join(' '),
  author: (text: string): string =>
    wordsOf(text.normalize('NFKC'))
      .filter((word) => !['by', 'and', 'und', 'von', 'и'].includes(word))
      .sort()
      .join(' '),
  date: (text: string): string => text.slice(0, 10),
};

/** "None" is only inferred: from a label that no mention matches, or from WCXB, which labels what it finds. */
const importanceOfNone = 0.4;

/** What a page teaches about one field, if anything. */
export function examplesOf(page: CorpusPage, field: keyof typeof canonical, mentions: Mention[]): Example[] {
  const label = page[field];
  if (!label && page.set !== 'wcxb') return [];
  const site = siteOf(page);
  const isRight = mentions.map(
    ({ key, value }) => !!key && !!label && canonical[field](value) === canonical[field](label),
  );
  if (isRight.includes(true)) return [{ site, mentions, isRight, importance: 1 }];
  return [{ site, mentions, isRight: mentions.map(({ key }) => !key), importance: importanceOfNone }];
}
