import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { tempFolder } from '../support/scraper.ts';
import { links, page, serve } from '../support/site.ts';
import { answer, inTurn, pathOf, redirect, rss, run, start, tempFile } from './web.ts';

/** Runs that share a state folder. */
function repeated(url, params = '') {
  const flags = ['--state-dir', tempFolder()];
  const settings = (more = '', options = {}) => [url, `only_new = news\n${params}\n${more}`, { flags, ...options }];
  return { flags, run: (...more) => run(...settings(...more)), start: (...more) => start(...settings(...more)) };
}

/** Serves `bodies` as they are at the time, with validators. `sent` lists the paths that were sent in full. */
async function serveWithTags(bodies) {
  const sent = [];
  const site = await serve((request, response) => {
    const body = bodies[request.url];
    if (typeof body !== 'string') return (body ?? answer(404))(request, response);
    const etag = `"${createHash('md5').update(body).digest('hex')}"`;
    if (request.headers['if-none-match'] === etag) return answer(304)(request, response);
    sent.push(request.url);
    response.setHeader('etag', etag);
    return body;
  });
  return { ...site, sent };
}

test('gives what is new or changed, and succeeds with nothing', async () => {
  const routes = { '/': page('Home', links('/a', '/b')), '/a': page('A'), '/b': page('B') };
  const runs = repeated((await serve(routes)).url, 'depth = 1');
  expect((await runs.run()).paths).toEqual(['/', '/a', '/b']);
  expect(await runs.run()).toMatchObject({ code: 0, rows: [] });
  routes['/a'] = page('A', '<p>Corrected.</p>');
  routes['/b'] = page('B', undefined, '<script>const token = "another"</script>');
  expect((await runs.run()).paths).toEqual(['/a']);
});

test('an unchanged page costs a 304, and its links are still followed', async () => {
  const bodies = { '/': redirect('/home'), '/home': page('Home', links('/a')), '/a': page('A') };
  const site = await serveWithTags(bodies);
  const runs = repeated(site.url, 'depth = all');
  await runs.run();
  site.sent.length = 0;
  expect(await runs.run()).toMatchObject({ code: 0, rows: [] });
  Object.assign(bodies, { '/a': page('A', links('/b')), '/b': page('B') });
  expect([(await runs.run()).paths, site.sent]).toEqual(Array(2).fill(['/a', '/b']));
});

test('an item that failed is fetched again, though its feed has not changed', async () => {
  const site = await serveWithTags({
    '/': rss('<link>/a</link>', '<link>/b</link>'),
    '/a': page('A'),
    '/b': inTurn(answer(404), page('B')),
  });
  const runs = repeated(site.url);
  expect((await runs.run()).paths).toEqual(['/a']);
  expect((await runs.run()).paths).toEqual(['/b']);
  expect(site.sent).toEqual(['/', '/a']);
});

test('wider parameters bring the rows that narrower ones passed over', async () => {
  const site = await serveWithTags({ '/': page('Home', links('/a')), '/a': page('A', links('/b')), '/b': page('B') });
  const runs = repeated(site.url);
  expect((await runs.run('depth = 1\ninclude = /a')).paths).toEqual(['/a']);
  expect((await runs.run('depth = 2')).paths).toEqual(['/', '/b']);
});

test('rows past the limit come in the next runs', async () => {
  const site = await serveWithTags(Object.fromEntries([...'12345'].map((n) => [`/${n}`, page(n)])));
  const runs = repeated(`${site.url}/{1..5}`);
  const batches = [];
  for (let i = 0; i < 3; i++) batches.push((await runs.run('', { config: { maximum_rows: 2 } })).paths);
  expect(batches.map((paths) => paths.length)).toEqual([2, 2, 1]);
  expect(new Set(batches.flat()).size).toBe(5);
});

test.each(['kill', 'stop'])('a %s loses no row', async (how) => {
  let pauseMs = 30;
  const site = await serve(({ url }) => sleep(pauseMs, page(url)));
  const runs = repeated(`${site.url}/{1..600}`);
  const scraper = runs.start();
  await expect.poll(() => readdirSync(scraper.output).length, { timeout: 30_000 }).toBeGreaterThan(3);
  if (how === 'stop') scraper.stop();
  // The host may ignore whatever comes after its stop file.
  const beforeStop = scraper.rows();
  if (how === 'kill') scraper.child.kill('SIGKILL');
  const { rows } = await scraper.finish();
  const first = (how === 'stop' ? beforeStop : rows).map((row) => pathOf(row.docurl));
  pauseMs = 0;
  const { paths } = await runs.run();
  expect(new Set([...first, ...paths]).size).toBe(600);
  expect(paths.length).toBeLessThan(600);
});

test('two runs at once keep what each handed over', async () => {
  const site = await serve(({ url }) => sleep(5, page(url)));
  const { flags, run: runAll } = repeated(`${site.url}/{1..400}`);
  await Promise.all(
    ['{1..200}', '{201..400}'].map((range) => run(`${site.url}/${range}`, 'only_new = news', { flags })),
  );
  expect(await runAll()).toMatchObject({ code: 0, rows: [] });
});

test('a read-only run and another name leave the memory alone', async () => {
  const site = await serve({ '/': page('Home') });
  const runs = repeated(site.url);
  await runs.run('', { env: { POLYSCRAPE_STATE_READ_ONLY: '1' } });
  await run(site.url, 'only_new = other', { flags: runs.flags });
  expect((await runs.run()).paths).toEqual(['/']);
});

test('a folder that takes no writes stops the run before any request', async () => {
  const site = await serve({ '/': page('Home') });
  const { code, stderr } = await run(site.url, 'only_new = news', { flags: ['--state-dir', tempFile('')] });
  expect([code, site.requests]).toEqual([1, []]);
  expect(stderr).toContain('--state-dir');
});
