// How often `polyscrape suggest` finds the main list of the corpus's listing, collection and forum pages.
// docs/en/workbench.md explains the two judges and gives the figures.
import { decode } from '../../src/html/decode.ts';
import { parseExact } from '../../src/html/parse-exact.ts';
import { lineText } from '../../src/html/text.ts';
import type { Element } from '../../src/html/tree.ts';
import { lineage } from '../../src/workbench/suggest/names.ts';
import { itemsOf, selectElements } from '../../src/workbench/suggest/selectors.ts';
import { suggestForHtml } from '../../src/workbench/suggest/suggest.ts';
import { readCorpus, wordsOf } from '../eval/corpus.ts';
import mainLists from './main-lists.json' with { type: 'json' };

/** Model-labelled: a selector for each page's main list, or null where the saved page has none. */
const labels: Record<string, string | null> = mainLists;
const types = ['listing', 'collection', 'forum'];
const tallies: Record<string, Record<string, boolean[]>> = {};

for (const page of readCorpus(['wcxb'])) {
  if (!types.includes(page.type)) continue;
  const root = parseExact(decode(page.bytes).text);
  const items = itemsOf(root, suggestForHtml(root)?.rows ?? {});
  const label = labels[page.id];
  if (label) count('Finds the labelled list', page.type, areSameList(items, selectElements(root, label)));
  if (label === null) count('Says that there is no list', page.type, !items.length);
  count('Items are in the main text', page.type, areInText(items, page.text ?? ''));
}

const share = (verdicts: boolean[] = []): string => `${verdicts.filter(Boolean).length} of ${verdicts.length}`;
for (const [judge, byType] of Object.entries(tallies)) {
  console.log(`${judge}: ${share(Object.values(byType).flat())}`);
  for (const type of types) console.log(`  ${type}: ${share(byType[type])}`);
}

function count(judge: string, type: string, verdict: boolean): void {
  tallies[judge] = { ...tallies[judge], [type]: [...(tallies[judge]?.[type] ?? []), verdict] };
}

/** Four in five of each pair off one to one. An item pairs with its wrapper, or with a part that has half its text. */
function areSameList(items: Element[], wanted: Element[]): boolean {
  const holds = (outer: Element, inner: Element): boolean =>
    lineage(inner).includes(outer) && lineText(inner).length * 2 >= lineText(outer).length;
  const pairs = new Set(
    items.flatMap((item) => wanted.find((other) => holds(item, other) || holds(other, item)) ?? []),
  );
  return pairs.size >= Math.max(items.length, wanted.length) * 0.8;
}

/** Half of the items share three words in a row with the labelled main text, and together they hold a third of it. */
function areInText(items: Element[], text: string): boolean {
  const wanted = new Set(triples(text));
  const shared = items.map((item) => triples(lineText(item)).filter((triple) => wanted.has(triple)));
  const touching = shared.filter((found) => found.length).length;
  return touching >= Math.max(2, items.length / 2) && new Set(shared.flat()).size >= wanted.size / 3;
}

function triples(text: string): string[] {
  const words = wordsOf(text);
  return words.slice(2).map((_, i) => words.slice(i, i + 3).join(' '));
}
