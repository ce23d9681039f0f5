import { paged, type Section } from '../page.ts';

// Written as text, since these ids are too long for a JavaScript number.
const products = (
  [
    ['Desk lamp', 'A steel lamp with a warm light.', 24.9, true, ['home', 'light']],
    ['Notebook', 'Ninety-six squared pages.', 3.5, true, ['office']],
    ['Thermos', 'Keeps a litre hot for twelve hours.', 18, false, ['travel', 'kitchen']],
    ['Umbrella', 'Folds to fit a pocket.', 12.75, true, ['travel']],
    ['Wall clock', 'Silent, with a wooden rim.', 31, false, ['home']],
  ] as const
).map(([name, description, amount, inStock, tags], i) => {
  const rest = { name, description, price: { amount }, inStock, tags, updated: `2024-07-0${i + 1}T12:00:00Z` };
  return `{"id":900719925474099300${i + 1},${JSON.stringify(rest).slice(1)}`;
});

export const api: Section = {
  path: '/api/products',
  name: 'API',
  about: 'A paged JSON API with very long ids.',
  resources: () =>
    paged('/api/products', products, 2).map(({ path, items, nextPath = null }) => [
      path,
      { type: 'application/json', body: `{"items":[${items.join(',')}],"next":${JSON.stringify(nextPath)}}` },
    ]),
};
