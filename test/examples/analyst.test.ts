// Runs the parameters that the analyst's manual shows, with the secrets file of the administrator's.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scrape, tempFolder } from '../support/scraper.ts';
import { links, page, serve } from '../support/site.ts';

function examples(name, lang = 'en') {
  const text = readFileSync(`docs/${lang}/${name}.md`, 'utf8');
  return [...text.matchAll(/^```ini\n(.*?)^```/gms)].map(([, ini]) => ini.replaceAll('example.com', '127.0.0.1'));
}

const [crawl, dates, monitoring, scripted, login, perSite, ...untested] = examples('analyst');

function secretFlags() {
  const file = join(tempFolder(), 'secrets.ini');
  // The test's site has no certificate.
  writeFileSync(file, examples('administrator')[0].replace('https://', ''));
  return ['--allow-private', '--secrets', file];
}

test('both languages show the same examples, and each is run here', () => {
  for (const name of ['analyst', 'administrator']) expect(examples(name, 'ru')).toEqual(examples(name));
  expect(untested).toEqual([]);
});

test('two links deep, only the news', async () => {
  const site = await serve({
    '/': page('Home', links('/archive', '/tag/news/')),
    '/archive': page('Archive', links('/news/1', '/news/1?print=1')),
    '/news/1': page('One', links('/news/2')),
  });
  const { rows } = await scrape(site.url, { params: crawl });
  expect(rows.map((row) => row.title)).toEqual(['One']);
  expect(site.paths()).toEqual(['/', '/archive', '/news/1']);
});

test('dates are spelled day first, in Moscow time', async () => {
  const head = '<meta property="article:published_time" content="2024-03-05T10:00:00Z">';
  const site = await serve({ '/': page('News', undefined, head) });
  const { rows } = await scrape(site.url, { params: dates });
  expect(rows[0].columns.Published).toBe('05.03.2024 13:00:00');
});

test("monitoring gives the feed's fresh items, once", async () => {
  const item = (path, date) => `<item><link>${path}</link><pubDate>${date.toUTCString()}</pubDate></item>`;
  const site = await serve({
    '/': page('Home', links('/fresh'), '<link rel="alternate" type="application/rss+xml" href="/feed">'),
    '/feed': `<rss><channel>${item('/fresh', new Date())}${item('/old', new Date(2020, 0))}</channel></rss>`,
    '/fresh': page('Fresh'),
  });
  const options = { params: monitoring, flags: ['--allow-private', '--state-dir', tempFolder()] };
  expect((await scrape(site.url, options)).rows.map((row) => row.title)).toEqual(['Fresh']);
  expect(await scrape(site.url, options)).toMatchObject({ code: 0, rows: [] });
  expect(site.paths()).not.toContain('/old');
});

test("the browser's steps are accepted", async () => {
  // Plain text is never rendered, so no browser starts.
  const site = await serve({ '/': (_, response) => void response.setHeader('content-type', 'text/plain').end('Text') });
  expect(await scrape(site.url, { params: scripted })).toMatchObject({ code: 0, rows: [{ text: 'Text' }] });
});

test('headers and a login form get their secrets', async () => {
  const form = '<form method="post"><input name="user"><input name="password" type="password"></form>';
  const site = await serve({
    '/login': ({ method }) => (method === 'POST' ? page('Welcome') : page('Log in', form)),
    '/': page('Inside'),
  });
  const { rows } = await scrape(site.url, { params: login, flags: secretFlags() });
  expect(rows).toMatchObject([{ title: 'Inside' }]);
  expect(site.requests.find(({ method }) => method === 'POST').body).toBe('user=anna&password=correct-horse-42');
  expect(site.requests.at(-1).headers).toMatchObject({ 'accept-language': 'ru', 'x-api-key': '6f1c0d9a7be24c35' });
});

test("a site's own sections apply to it", async () => {
  const site = await serve({ '/': page('Home') });
  await scrape(site.url, { params: perSite, flags: secretFlags() });
  expect(site.requests.at(-1)).toMatchObject({ url: '/', headers: { authorization: 'Bearer 6f1c0d9a7be24c35' } });
});
