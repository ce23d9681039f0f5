import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { scrape } from '../support/scraper.ts';
import { links, page, serve } from '../support/site.ts';

const tree = () =>
  serve({
    '/': page('home', links('/news/', '/about', '/gone')),
    '/about': page('about'),
    '/news/': page('news', links('1', 'новость', '/', '/newsletter')),
    '/newsletter': page('newsletter'),
    '/news/1': page('first', links('/news/1/deep')),
    [encodeURI('/news/новость')]: page('second'),
    '/news/1/deep': page('deep'),
  });

const titles = ({ rows }) => rows.map((row) => row.title || row.docurl.replace(/.*\//, '!')).sort();

test.each([
  ['/', '', ['home']],
  ['/', 'depth = 1', ['about', 'home', 'news']],
  ['/', 'depth = 1\nerrors = all', ['!gone', 'about', 'home', 'news']],
  ['/', 'Depth: ALL', ['about', 'deep', 'first', 'home', 'news', 'newsletter', 'second']],
  ['/news/', 'depth = all\nscope = path', ['deep', 'first', 'news', 'second']],
  ['/', 'depth = all\ninclude =\n  /1/*p\n  Новость', ['deep', 'second']],
  ['/', 'depth = all\nexclude = /news', ['about', 'home']],
  ['/', 'depth = all\nmax_pages = 2', ['home', 'news']],
  ['/gone', '', ['!gone']],
  ['/gone', 'errors = none', []],
])('%s with %j', async (path, params, expected) => {
  const site = await tree();
  expect(titles(await scrape(site.url + path, { params }))).toEqual(expected);
});

test('links leave the site only with scope = any', async () => {
  const other = await serve({ '/': page('other') });
  const site = await serve({ '/': page('home', links(other.url)) });
  expect(titles(await scrape(site.url, { params: 'depth = 1' }))).toEqual(['home']);
  expect(other.requests).toEqual([]);
  expect(titles(await scrape(site.url, { params: 'depth = 1\nscope = any' }))).toEqual(['home', 'other']);
});

test('depth is the shortest way to a page, even when a longer way answers first', async () => {
  const site = await serve({
    '/': page('home', links('/slow', '/quick')),
    '/slow': () => sleep(500, page('slow', links('/target'))),
    '/quick': page('quick', links('/detour')),
    '/detour': page('detour', links('/target')),
    '/target': page('target', links('/last')),
    '/last': page('last'),
  });
  const { rows } = await scrape(site.url, { params: 'depth = 3' });
  const depths = Object.fromEntries(rows.map((row) => [row.title, row.columns.Depth]));
  expect(depths).toEqual({ home: 0, slow: 1, quick: 1, detour: 2, target: 2, last: 3 });
  expect(site.paths()).toHaveLength(6);
});

test.each([1, 3])('concurrency = %i is reached and never passed', async (concurrency) => {
  let open = 0;
  let most = 0;
  const site = await serve(async () => {
    most = Math.max(most, ++open);
    await sleep(100);
    open--;
    return page('Page');
  });
  const { rows } = await scrape(`${site.url}/{1..9}`, { params: `concurrency = ${concurrency}` });
  expect([rows.length, most]).toEqual([9, concurrency]);
});

test('content gives the main text, all the text, the HTML or the bytes', async () => {
  const story = 'The river rose through the night, and by morning the lower road was closed to all traffic. '.repeat(4);
  const html = page('Flood', `<nav>${links('/a', '/b', '/c')}</nav><article><p>${story}</p></article>`);
  const site = await serve({ '/': html });
  const content = async (form) => (await scrape(site.url, { params: `content = ${form}` })).rows[0].text;
  expect(await content('text')).toBe(story.trim());
  expect(await content('fulltext')).toMatch(/^\/a \/b \/c\n+The river/);
  expect(await content('html')).toMatch(/<meta charset="utf-8">.*<nav>/);
  expect(await content('raw')).toBe(html);
});
