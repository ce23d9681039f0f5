// What every run promises, as docs/en/analyst.md lists it.
import { readdirSync, watch } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scrape, startScraper } from '../support/scraper.ts';
import { links, page, serve } from '../support/site.ts';

const never = () => {};
const until = (check) => vi.waitUntil(check, { timeout: 30_000 });
const numbers = (count) => Array.from({ length: count }, (_, i) => i);

/** An index and `count` pages that link back to it and to each other. */
const catalogue = (count) =>
  serve(({ url }) =>
    url === '/'
      ? page('Index', links(...numbers(count).map((i) => `/p${i}`)))
      : page(url, `<p>About ${url}.</p>${links('/', `/p${(Number(url.slice(2)) + 1) % count}#top`)}`),
  );

test('a row is handed over while the run still waits for other pages', async () => {
  const site = await serve({ '/quick': page('Quick'), '/stuck': never });
  const run = startScraper(`${site.url}/quick ${site.url}/stuck`);
  await until(() => run.rows().length);
  expect(run.child.exitCode).toBeNull();
});

test('a result file is created only while its lock stands', async () => {
  const site = await catalogue(3);
  const run = startScraper(site.url, { params: 'depth = 1' });
  const events = [];
  const watcher = watch(run.output, (kind, name) => kind === 'rename' && events.push(name));
  onTestFinished(() => watcher.close());
  await run.finish();
  const [file] = readdirSync(run.output);
  const lock = file.replace('.json', '.lock');
  await until(() => events.filter((name) => name === lock).length === 2);
  expect(events.filter((name) => name === file || name === lock)).toEqual([lock, file, lock]);
});

test('a killed run leaves only whole files unlocked', async () => {
  const site = await catalogue(5000);
  const run = startScraper(site.url, { params: 'depth = 1' });
  await until(() => run.rows().length > 20);
  run.child.kill('SIGKILL');
  expect((await run.finish()).rows.length).toBeGreaterThan(20);
});

test.each([1, 7, 200])('maximum_rows = %i gives exactly that many', async (maximum_rows) => {
  const site = await catalogue(400);
  const { code, rows } = await scrape(site.url, { params: 'depth = 1\nconcurrency = 16', config: { maximum_rows } });
  expect([code, rows.length]).toEqual([0, maximum_rows]);
});

test('error rows count toward maximum_rows', async () => {
  const site = await serve({ '/a': page('A'), '/c': page('C') });
  const urls = ['a', 'b', 'c'].map((name) => `${site.url}/${name}`).join('\n');
  const { rows } = await scrape(urls, { params: 'concurrency = 1\ndelay = 0.2', config: { maximum_rows: 2 } });
  expect(rows.map((row) => Boolean(row.columns.Error))).toEqual([false, true]);
});

test.each([
  ['an answer', never, ''],
  ['the rest of a body', (_, response) => void response.write('<p>half'), ''],
  ['Retry-After', (_, response) => void response.writeHead(429, { 'retry-after': '200' }).end(), ''],
  ['its delay', page('A'), 'delay = 3000\nrobots = no'],
])('the stop file ends a run that waits for %s', async (_, route, params) => {
  const site = await serve({ '/a': route, '/b': route });
  const run = startScraper(`${site.url}/a ${site.url}/b`, { params, config: { stop_file: 'стоп' } });
  await until(() => site.paths().length);
  run.stop();
  const { code, stderr, log } = await run.finish();
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  expect(log).toMatch(/Stopped by request.*unfinished: [12]/s);
});

test('an older server that names no stop file gets STOP', async () => {
  const site = await serve({ '/': never });
  const run = startScraper(site.url, { config: { stop_file: undefined } });
  run.stop();
  expect((await run.finish()).code).toBe(0);
});

test('a large run, read on threads, hands over each page once', async () => {
  const site = await catalogue(800);
  const { rows } = await scrape(`${site.url} ${site.url}/#again`, { params: 'depth = all\nconcurrency = 16' });
  expect(rows).toHaveLength(801);
  expect(new Set(rows.map((row) => row.docurl)).size).toBe(801);
  expect(site.paths()).toHaveLength(801);
  expect(rows.filter((row) => row.columns.Depth && !row.text.includes(`About ${row.title}.`))).toEqual([]);
});

test('each address ends as a row or a counted reason, and a bad page ends nothing', async () => {
  const site = await serve({
    '/robots.txt': 'User-agent: *\nDisallow: /private',
    '/': page('Home', links('/good', '/gone', '/private', '/skip', '/photo.jpg')),
    '/good': page('Good'),
  });
  const { code, rows, log } = await scrape(site.url, { params: 'depth = 1\nexclude = /skip' });
  expect([code, rows.length]).toEqual([0, 2]);
  expect(log).toContain(`WARN ${site.url}/gone [http]`);
  const [totals, ...counts] = log.slice(log.indexOf('Rows:')).trim().split('\n');
  expect(totals).toBe('Rows: 2. Pages: 2.');
  expect(counts.map((line) => /INFO (\S+ \d+)/.exec(line)[1]).sort()).toEqual([
    'excluded: 1',
    'http: 1',
    'not-text: 1',
    'robots: 1',
  ]);
});

test('a run that got no page fails with the cause, and keeps its error rows', async () => {
  const site = await serve({});
  const { code, stderr, rows } = await scrape(`${site.url}/gone ftp://files`);
  expect(code).toBe(1);
  expect(stderr).toMatch(/^No page could be read\. .*\n$/);
  expect(rows.map((row) => row.columns.Error).sort()).toEqual([
    expect.stringContaining('Not a valid'),
    expect.stringContaining('HTTP 404'),
  ]);
});
