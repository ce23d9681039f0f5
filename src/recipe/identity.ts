// PolyAnalyst silently replaces a row that has an earlier row's `docurl`, so each item needs its own, on every run.
import { textKey } from '../sdk/docurl.ts';
import type { Item } from './items.ts';

export interface Identity {
  /** What tells the item from the others of its list: its `key`, or else a hash of its text. */
  id: string;
  /** False for an item with no key that is alone in opening its card: the card's address is enough. */
  isNeeded: boolean;
}

/** The identities of one page's items, in their order. */
export function identify(items: Item[]): Identity[] {
  const texts = countBy(items, ({ text }) => text);
  const cards = countBy(items, ({ open }) => open?.url);
  const repeats = new Map<string, number>();
  return items.map((item) => {
    const { key, text, open } = item;
    // Pictures and "Download" links differ only in their attributes, and will look the same on the next page.
    const isTold = text !== '' && (texts.get(text) === 1 || item.cellTexts.every((cell) => text.includes(cell)));
    const name = key ?? textKey(isTold ? text : [text, ...item.cellTexts].join('\n'));
    const place = `${open?.url} ${name}`;
    const repeat = (repeats.get(place) ?? 0) + 1;
    repeats.set(place, repeat);
    return {
      id: repeat > 1 ? `${name}-${repeat}` : name,
      isNeeded: key !== undefined || !open || cards.get(open.url) !== 1,
    };
  });
}

function countBy<Key>(items: Item[], keyOf: (item: Item) => Key): Map<Key, number> {
  const counts = new Map<Key, number>();
  for (const key of items.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}
