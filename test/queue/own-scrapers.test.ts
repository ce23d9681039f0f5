// A scraper made with the SDK is its own worker.
import { appendFileSync, copyFileSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { buildScraper } from '../support/project.ts';
import { scrape } from '../support/scraper.ts';
import { startRedis } from '../support/servers.ts';
import { page, serve } from '../support/site.ts';
import { runOn, serveTree, startWorker } from './fleet.ts';

const build = (definition) =>
  buildScraper(`import { defineScraper } from 'polyscrape'; let calls = 0; defineScraper(${definition}).main();`);

function withQueuePackages(script) {
  symlinkSync(resolve('node_modules'), join(dirname(script), 'node_modules'), 'junction');
  return script;
}

test('with `threads`, the handler runs on the worker, afresh for each run', async () => {
  const script = await build(`{
    threads: true,
    start: (run) => run.follow({ url: run.urls[0], data: { city: 'Тверь', ids: [7] } }),
    page: ({ data, row }) => row({ title: [process.env.PLACE, ++calls, data.city, data.ids[0]].join() }),
  }`);
  const [redis, site] = await Promise.all([startRedis(), serveTree(1)]);
  const url = `${site.url}/0`;
  expect((await scrape(url, { script })).code).toBe(0);
  expect((await runOn(redis.url, url, { script })).stderr).toContain('npm install bullmq ioredis');

  await startWorker(redis.url, { script: withQueuePackages(script), env: { PLACE: 'worker' } });
  for (let run = 0; run < 2; run++) {
    expect((await runOn(redis.url, url, { script })).rows).toMatchObject([{ title: 'worker,1,Тверь,7' }]);
  }
});

test('without `threads`, workers fetch and render, and the handler keeps its state in the run', async () => {
  const script = withQueuePackages(
    await build(`{
      start: (run) => run.urls.forEach((url) => run.follow({ url, data: { mark: '!' } })),
      page: (page) => page.row({ title: page.text('p').toUpperCase() + page.data.mark, content: process.env.PLACE + ++calls }),
    }`),
  );
  const site = await serve({
    '/plain': page('Plain', '<p>plain</p>'),
    '/app': page('App', '<div id="app"></div><script>app.innerHTML = "<p>drawn</p>"</script>'),
  });
  const redis = await startRedis();
  await startWorker(redis.url, { script, env: { PLACE: 'worker' } });
  const flags = ['--allow-private', '--browser', '/no/such/browser'];
  const { rows, log } = await runOn(redis.url, `${site.url}/plain\n${site.url}/app`, {
    script,
    flags,
    env: { PLACE: 'run' },
  });
  expect(rows.map(({ title }) => title).sort()).toEqual(['DRAWN!', 'PLAIN!']);
  expect(rows.map(({ text }) => text).sort()).toEqual(['run1', 'run2']);
  expect(log).toContain('"threads: true" would move it');
});

test('a worker of another build refuses, and the run says why', async () => {
  const script = withQueuePackages(await build('{}'));
  const edited = join(dirname(script), 'edited.js');
  copyFileSync(script, edited);
  appendFileSync(edited, '// edited');
  const [redis, site] = await Promise.all([startRedis(), serveTree(1)]);
  const worker = await startWorker(redis.url, { script: edited });
  const { code, stderr } = await runOn(redis.url, `${site.url}/0`, { script });
  const why = 'another scraper, or another version of it';
  expect([code, stderr, site.requests]).toEqual([1, expect.stringContaining(why), []]);
  expect(worker.printed.stdout).toContain(why);
});
