import { expect, test } from 'vitest';
import { defineScraper, testScraper } from '../../dist/index.js';
import { links, page } from '../support/site.ts';

const site = 'https://shop.example';
const at = (pages) => Object.fromEntries(Object.entries(pages).map(([path, body]) => [site + path, body]));
const trial = (definition, pages, params) => testScraper(defineScraper(definition), { pages: at(pages), params });
const paths = ({ rows }) => rows.map((row) => row.docurl.replace(site, ''));

test('selectors read typed values as a browser would find them', async () => {
  const html = `<html lang=ru><base href="/a/"><table><tr><td>1 298,50 ₽<td>8 мая 2020 г.<td><a href=b>Далее</a></table>`;
  const { rows } = await trial(
    {
      columns: { Price: 'number', Day: 'datetime', Link: 'string', Sold: 'boolean', Language: 'string' },
      page({ row, number, date, link }) {
        const columns = { Price: number('tbody td'), Day: date('//td[2]'), Link: link('td + td + td'), Sold: null };
        row({ columns });
      },
    },
    { '/': html },
  );
  expect(rows[0].columns).toEqual({ Price: 1298.5, Day: '2020-05-08T00:00:00', Link: `${site}/a/b`, Language: 'ru' });
});

test('items keep one docurl whichever page of the list they are on, and paging ends at a repeat', async () => {
  const list = (items, next) => page('List', `${items.map((id) => `<li>${id}</li>`).join('')}${links(next)}`);
  const result = await trial(
    {
      page(page) {
        for (const item of page.all('li')) page.row({ key: item.text(), content: item.text() });
        page.next(page.link('a'));
      },
    },
    { '/': list(['a', 'a', 'a-2'], '/2'), '/2': list(['b'], '/3'), '/3': list(['b'], '/4'), '/4': list(['c'], '/') },
  );
  expect(paths(result)).toEqual(['/#a', '/#a-3', '/#a-2', '/#b']);
});

test('rows without a key never replace each other', async () => {
  const handlers = { page: (page) => ['x', 'y', 'x'].map((content) => page.row({ content })) };
  const [first, second, third] = paths(await trial(handlers, { '/': page('Home') }));
  expect(first).toMatch(/^\/#\w{16}$/);
  expect([second === first, third]).toEqual([false, `${first}-2`]);

  const fromStart = await trial({ start: (run) => ['x', 'x'].map((content) => run.row({ content })) }, {});
  expect(new Set(paths(fromStart)).size).toBe(2);
});

test('data passes from a list to a card, and `failed` keeps an item whose card is gone', async () => {
  const { rows } = await trial(
    {
      page(page) {
        if (page.data) return page.row({ title: page.data.name });
        for (const link of page.all('a')) page.follow({ url: link.attr('href'), data: { name: link.text() } });
      },
      failed: (page) => page.row({ title: page.data.name }),
    },
    { '/': page('List', links('/one', '/two')), '/one': page('One') },
  );
  expect(rows.toSorted((a, b) => a.title.localeCompare(b.title))).toMatchObject([
    { title: '/one', text: 'The text of One.', columns: {} },
    { title: '/two', columns: { Error: expect.stringContaining('404') } },
  ]);
});

test("a handler that throws loses that page's rows, but not its links or other pages", async () => {
  const result = await trial(
    {
      async page(page) {
        page.row();
        if (!page.depth) throw new Error('no luck');
      },
    },
    { '/': page('Home', links('/a')), '/a': page('A') },
    'depth = 1\nerrors = none',
  );
  expect(paths(result)).toEqual(['/a']);
  expect(result.failures).toEqual([`${site}/ [handler] The scraper failed on this page (no luck)`]);
});

test.each([
  [{ Prise: 1 }, 'Column "Prise" is not declared. Did you mean "Price"?'],
  [{ Price: 'n/a' }, 'Column "Price" needs a number but got "n/a"'],
  [{ Price: Number.NaN }, 'needs a number but got NaN'],
  [{ Day: '05.03.2024' }, 'Column "Day" needs a Date or an ISO 8601 string'],
])('in plain JavaScript, %j is a clear error', async (columns, cause) => {
  const definition = { columns: { Price: 'number', Day: 'datetime' }, page: (page) => page.row({ columns }) };
  await expect(trial(definition, { '/': page('Home') })).rejects.toThrow(cause);
});

test.each([
  [{ columns: { Price: 'numbr' } }, 'Did you mean "number"?'],
  [{ params: { Depth: { type: 'integer' } } }, 'already has the parameter "Depth"'],
])('the declaration %j is refused', (definition, cause) => expect(trial(definition, {})).rejects.toThrow(cause));

test('`finish` sees what all pages counted, and may fail the run', async () => {
  const definition = {
    page: (page) => page.count('visits', page.url),
    finish({ counts }) {
      throw new Error(JSON.stringify(counts.get('visits')));
    },
  };
  const run = trial(definition, { '/': page('Home', links('/a')), '/a': page('A') }, 'depth = 1');
  await expect(run).rejects.toThrow(`"count":2,"example":"${site}/"`);
});
