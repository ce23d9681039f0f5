// Scrapers written with the SDK, launched as PolyAnalyst would.
import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test, vi } from 'vitest';
import { scrape, startNode, startScraper, tempFolder } from '../support/scraper.ts';
import { page, serve } from '../support/site.ts';

function scraperOf(definition) {
  const script = join(tempFolder(), 'scraper.mjs');
  const library = pathToFileURL(resolve('dist/index.js'));
  const imports = `import { isMainThread } from 'node:worker_threads'; import { defineScraper } from '${library}';`;
  writeFileSync(script, `${imports} let calls = 0; defineScraper(${definition}).main();`);
  return script;
}

test('every column type is declared and sent, with files', async () => {
  const script = scraperOf(`{
    resetUrlSemantic: true,
    columns: { A: 'string', B: 'text', C: 'number', D: 'integer', E: 'boolean', F: 'datetime', G: 'stringId', H: 'integerId' },
    start: (run) => run.row({
      docurl: 'one', content: '<img src="a.gif">', files: { 'a.gif': new Uint8Array([1, 2, 3]) },
      columns: { A: 'а', B: 'б', C: 0.5, D: 0, E: false, F: new Date('2020-12-10T13:00:54Z'), G: 'g', H: '12345678901234567890' },
    }),
  }`);
  const file = join(tempFolder(), 'features');
  await startNode([script, '--features', file]).ended;
  const features = JSON.parse(readFileSync(file, 'utf8'));
  expect(features.reset_url_semantic).toBe(true);
  expect(features.columns.map(({ type }) => type).join(' ')).toBe(
    '$cat_string $text $num $num_int $bool $num_datetime $cat $id $cat_string',
  );
  expect((await scrape('', { script })).rows).toMatchObject([
    {
      docurl: 'one',
      files: { 'a.gif': 'AQID' },
      columns: { A: 'а', B: 'б', C: 0.5, D: 0, E: false, F: '12/10/2020 01:00:54 PM', H: '12345678901234567890' },
    },
  ]);
});

test('`start` fetches a token, and sends JSON with it', async () => {
  const site = await serve({
    '/token': '{"token": "t1"}',
    '/search': ({ headers, body }) => JSON.stringify({ got: [headers.authorization, headers['content-type'], body] }),
  });
  const script = scraperOf(`{
    params: { query: { type: 'string', required: true } },
    async start({ urls, params, fetch, follow }) {
      const { token } = (await fetch(urls[0] + '/token')).json();
      follow({ url: urls[0] + '/search', json: { q: params.query }, headers: { Authorization: token } });
    },
    page: (page) => page.row({ title: page.json().got.join(' ') }),
  }`);
  const { rows } = await scrape(site.url, { script, params: 'query = чай' });
  expect(rows.map((row) => row.title)).toEqual(['t1 application/json {"q":"чай"}']);
});

test('handlers keep their module state in a large run, unless they opt in to threads', async () => {
  const site = await serve(() => page('Page'));
  const titles = async (threads) => {
    const script = scraperOf(
      `{ threads: ${threads}, page: (page) => page.row({ title: isMainThread + ' ' + ++calls }) }`,
    );
    return (await scrape(`${site.url}/{1..300}`, { script })).rows.map((row) => row.title);
  };
  expect(await titles(undefined)).toContain('true 300');
  expect((await titles('"always"')).map((title) => title.split(' ')[0])).toEqual(Array(300).fill('false'));
});

test('a thread that dies loses only the page that it was reading', async () => {
  const site = await serve(() => page('Page'));
  const script = scraperOf(
    `{ threads: 'always', page: (page) => page.url.endsWith('/3') ? process.exit(7) : page.row() }`,
  );
  const { code, rows } = await scrape(`${site.url}/{1..20}`, { script });
  expect([code, rows.length]).toEqual([0, 20]);
  expect(rows.filter((row) => row.columns.Error).map((row) => row.docurl)).toEqual([`${site.url}/3`]);
});

const endless = `{ start(run) { for (;;) run.row({ key: ++calls }); } }`;

test('a loop that never ends still keeps to the row limit', async () => {
  const { code, rows } = await scrape('', { script: scraperOf(endless), config: { maximum_rows: 50 } });
  expect([code, rows.length]).toEqual([0, 50]);
});

test('a loop that never ends still hands over its rows and stops', async () => {
  const run = startScraper('', { script: scraperOf(endless) });
  await vi.waitUntil(() => run.rows().length, { timeout: 30_000 });
  run.stop();
  expect((await run.finish()).code).toBe(0);
});

test('a `start` that throws fails the run in one line, and keeps the rows made so far', async () => {
  const script = scraperOf(`{ start(run) { run.row({ key: 1 }); throw new Error('no\\nfile'); } }`);
  expect(await scrape('', { script })).toMatchObject({ code: 1, stderr: 'no file\n', rows: [{ docurl: 'row#1' }] });
});
