import { getDomainWithoutSuffix } from 'tldts';
import type { Labels } from '../eval/corpus.ts';
import { seededRandom, shuffled } from './random.ts';

/** Subdomains and national editions share their markup, so they count as one site. */
export function siteOf({ url, id }: Labels): string {
  return getDomainWithoutSuffix(url) ?? id;
}

/** For each item, what `apply` gives with a model that was fitted on other sites only. */
export function heldOut<Item extends { site: string }, Fitted, Result>(
  items: Item[],
  folds: number,
  fit: (items: Item[]) => Fitted,
  apply: (fitted: Fitted, item: Item) => Result,
): Result[] {
  const sites = shuffled([...new Set(items.map(({ site }) => site))], seededRandom(3));
  const foldOf = new Map(sites.map((site, place) => [site, place % folds]));
  const fitted = Array.from({ length: folds }, (_, fold) => fit(items.filter(({ site }) => foldOf.get(site) !== fold)));
  return items.map((item) => apply(fitted[foldOf.get(item.site) as number] as Fitted, item));
}
