// A run on workers gives what a local one does, and keeps the same promises.
import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { scrape } from '../support/scraper.ts';
import { startRedis } from '../support/servers.ts';
import { links, page, serve } from '../support/site.ts';
import { clientOf, comparable, runOn, serveTree, startRun, startWorker, until } from './fleet.ts';

async function startFleet(count = 1, options = {}) {
  const redis = await startRedis();
  const workers = await Promise.all(Array.from({ length: count }, () => startWorker(redis.url, options)));
  return { queue: redis.url, client: clientOf(redis), workers };
}

test('redirects, cookies, retries, failures and documents come out as in a local run, and no key stays', async () => {
  const pdf = Buffer.concat([Buffer.from('%PDF-1.4\n'), randomBytes(3_000_000)]);
  let tries = 0;
  const site = await serve({
    '/robots.txt': 'User-agent: *\nDisallow: /closed',
    '/': (_, response) => {
      response.setHeader('set-cookie', 'guest=7');
      return page('Главная', links('/moved', '/mine', '/flaky', '/gone', '/closed', '/a.pdf'));
    },
    '/moved': (_, response) => void response.writeHead(302, { location: '/new' }).end(),
    '/new': page('Новая'),
    '/mine': ({ headers }) => page(`Cookie ${headers.cookie}`),
    '/flaky': (_, response) => (tries++ % 2 ? page('Flaky') : void response.writeHead(502).end()),
    '/a.pdf': (_, response) => void response.setHeader('content-type', 'application/pdf').end(pdf),
  });
  const { queue, client, workers } = await startFleet(2);
  const params = 'depth = 1\nerrors = all';
  const remote = await runOn(queue, site.url, { params });
  const local = await scrape(site.url, { params });

  expect(remote).toMatchObject({ code: 0, stderr: '' });
  expect(remote.rows.map(({ title }) => title)).toEqual(expect.arrayContaining(['Новая', 'Cookie guest=7', 'Flaky']));
  expect(remote.rows.some(({ bytes }) => bytes.equals(pdf))).toBe(true);
  expect(comparable(remote.rows)).toEqual(comparable(local.rows));
  await until(async () => expect(await client.keys('*')).toEqual([]));
  await until(() => expect(workers.map(({ printed }) => printed.stdout).join()).toMatch(/Tasks done: [1-9]/));
});

test("a recipe runs on a worker in another time zone, with the run's own zone", async () => {
  const item = (name) => `<li><b>${name}</b> <i>1 200,50</i> <time>2024-03-05T10:00:00Z</time></li>`;
  const site = await serve({ '/': page('Список', `<ul>${item('Один')}${item('Два')}</ul>`) });
  const { queue } = await startFleet(1, { env: { TZ: 'America/Chicago' } });
  const params =
    '[rows]\neach = li\ntitle = b\n[column Price]\ntype = number\nselect = i\n[column At]\ntype = datetime\nselect = time';
  for (const TZ of ['Europe/Moscow', 'MSK-3']) {
    const { rows } = await runOn(queue, site.url, { params, env: { TZ } });
    const columns = { 'Number 1': 1200.5, 'Date 1': '03/05/2024 01:00:00 PM' };
    expect(rows).toMatchObject([
      { title: 'Один', columns },
      { title: 'Два', columns },
    ]);
  }
});

test('a page is rendered by the worker, so the run needs no browser', async () => {
  const script = '<script>app.innerHTML = "<p>Нарисовано скриптом</p>"</script>';
  const site = await serve({ '/': page('App', `<div id="app"></div>${script}`, '<meta charset="utf-8">') });
  const { queue } = await startFleet();
  const flags = ['--allow-private', '--browser', '/no/such/browser'];
  const { rows } = await runOn(queue, site.url, { params: 'render = always', flags });
  expect(rows).toMatchObject([{ text: 'Нарисовано скриптом' }]);
});

test("the row limit is exact, and a site's concurrency holds over all workers", async () => {
  let open = 0;
  let mostOpen = 0;
  const site = await serveTree(500, async () => {
    mostOpen = Math.max(mostOpen, ++open);
    await sleep(30);
    open--;
  });
  const { queue } = await startFleet(2);
  const params = 'depth = all\nconcurrency = 3';
  const { code, rows } = await runOn(queue, `${site.url}/0`, { params, config: { maximum_rows: 57 } });
  expect([code, rows.length, mostOpen]).toEqual([0, 57, 3]);
});

test("a site's delay holds for jobs that have waited in the queue together", async () => {
  const site = await serveTree(1);
  const redis = await startRedis();
  const client = clientOf(redis);
  const run = startRun(redis.url, `${site.url}/{1..4}`, { params: 'delay = 0.4\nrobots = no' });
  await until(async () => expect(await client.keys('*:page-*')).toHaveLength(4));
  await startWorker(redis.url);
  expect((await run.finish()).rows).toHaveLength(4);
  // The first request also has to connect.
  const [, ...times] = site.requests.map(({ at }) => at);
  expect(Math.min(times[1] - times[0], times[2] - times[1])).toBeGreaterThan(300);
});

test('a run that keeps the workers busy does not hold up another, and its stop reaches them', async () => {
  let cut = 0;
  const stuck = await serve((_, response) => void response.on('close', () => cut++));
  const site = await serveTree(30);
  const { queue, client } = await startFleet();
  const busy = startRun(queue, `${stuck.url}/{1..200}`, { params: 'concurrency = 64' });
  await until(() => expect(stuck.paths()).toHaveLength(64));

  expect((await runOn(queue, `${site.url}/0`, { params: 'depth = all' })).rows).toHaveLength(30);

  busy.stop();
  expect(await busy.finish()).toMatchObject({ code: 0, rows: [] });
  await until(() => expect(cut).toBe(64));
  await until(async () => expect(await client.keys('*')).toEqual([]));
  expect(stuck.paths()).toHaveLength(64);
});

test('a run without --queue loads no part of it', async () => {
  const site = await serveTree(1);
  const { stderr, rows } = await scrape(`${site.url}/0`, { env: { NODE_DEBUG: 'esm' } });
  expect(rows).toHaveLength(1);
  expect(stderr).toContain('chunks/run-');
  expect(stderr).not.toMatch(/bullmq|ioredis|remote-runner/);
});
