// Workers, Redis and runs that die, freeze or were never there.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { freePort, startRedis } from '../support/servers.ts';
import { clientOf, launchWorker, runOn, serveTree, startRun, startWorker, until } from './fleet.ts';

const pages = 120;

/** Starts a crawl on one worker, and waits until that worker is in the middle of four pages. */
async function crawlHeldMidway() {
  const { promise: released, resolve: release } = deferred();
  let held = 0;
  const site = await serveTree(pages, (number) => number > 20 && ++held && released);
  const redis = await startRedis();
  const worker = await startWorker(redis.url);
  const run = startRun(redis.url, `${site.url}/0`, { params: 'depth = all' });
  await until(() => expect(held).toBe(4));
  async function expectEveryPageOnce() {
    const { code, rows, log } = await run.finish();
    const all = Array.from({ length: pages }, (_, number) => `Страница ${number}`);
    expect(rows.map(({ title }) => title).sort()).toEqual(all.sort());
    expect([code, log]).toEqual([0, expect.stringContaining(`Rows: ${pages}. Pages: ${pages}.`)]);
    return log;
  }
  return { redis, worker, run, release, held: () => held, expectEveryPageOnce };
}

function deferred() {
  let resolve = () => {};
  const promise = new Promise((done) => (resolve = done));
  return { promise, resolve };
}

test('a killed worker loses no page', async () => {
  const { redis, worker, release, expectEveryPageOnce } = await crawlHeldMidway();
  worker.child.kill('SIGKILL');
  release();
  await startWorker(redis.url);
  await expectEveryPageOnce();
});

test('a frozen worker loses no page, and repeats no row when it wakes', async () => {
  const { redis, worker, release, held, expectEveryPageOnce } = await crawlHeldMidway();
  worker.child.kill('SIGSTOP');
  await startWorker(redis.url);
  await until(() => expect(held()).toBe(8));
  worker.child.kill('SIGCONT');
  release();
  await expectEveryPageOnce();
});

test('a worker that is told to stop finishes the pages in hand', async () => {
  const { worker, run, release } = await crawlHeldMidway();
  worker.child.kill('SIGTERM');
  await sleep(300);
  release();
  expect((await worker.ended).code).toBe(0);
  await until(() => expect(run.rows().length).toBeGreaterThanOrEqual(25));
});

test('Redis restarts with nothing saved', async () => {
  const { redis, release, expectEveryPageOnce } = await crawlHeldMidway();
  await redis.kill();
  release();
  await redis.revive();
  expect(await expectEveryPageOnce()).toContain("WARN Redis has lost this run's keys");
});

test('Redis restarts from a stale snapshot', async () => {
  const { redis, run, release, expectEveryPageOnce } = await crawlHeldMidway();
  const client = clientOf(redis);
  await client.save();
  const added = async () => Number(await client.get((await client.keys('*:id'))[0]));
  const before = await added();
  release();
  await until(async () => expect(await added()).toBeGreaterThan(before + 8));
  await redis.kill();
  expect(run.child.exitCode).toBe(null);
  await redis.revive();
  await expectEveryPageOnce();
});

test("a killed run's jobs expire by themselves, and a worker removes the rest", async () => {
  const { redis, run } = await crawlHeldMidway();
  const client = clientOf(redis);
  const lives = async (pattern) => Promise.all((await client.keys(pattern)).map((key) => client.pttl(key)));
  await until(async () => expect(await lives('*')).not.toContain(-1));
  run.child.kill('SIGKILL');
  await run.finish();
  expect(Math.max(...(await lives('*')))).toBeLessThanOrEqual(30_000);
  const [notice] = await client.keys('*:notice');
  await client.pexpire(notice, 1);
  await until(async () => expect(await client.keys('*')).toEqual([]));
});

test('with no worker, the run says so and leaves no key', async () => {
  const redis = await startRedis();
  const site = await serveTree(1);
  const { code, stderr } = await runOn(redis.url, `${site.url}/0`);
  expect([code, site.requests]).toEqual([1, []]);
  expect(stderr).toMatch(/^No worker takes tasks from Redis at 127.0.0.1:\d+\. Start "polyscrape worker".*\n$/);
  expect(await clientOf(redis).keys('*')).toEqual([]);
});

test('with no Redis, the run and the worker say so', async () => {
  const place = `127.0.0.1:${await freePort()}`;
  const site = await serveTree(1);
  const queue = `redis://:s3cret@${place}`;
  for (const ended of await Promise.all([runOn(queue, `${site.url}/0`), launchWorker(queue).ended])) {
    expect(ended).toMatchObject({
      code: 1,
      stderr: `Can't reach Redis at ${place}: ECONNREFUSED: connection refused\n`,
    });
  }
});

test('a full Redis ends the run with its own words', async () => {
  const redis = await startRedis({ settings: ['--maxmemory', '1'] });
  const { code, stderr } = await runOn(redis.url, (await serveTree(1)).url);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/refused: OOM command not allowed/)]);
});

test('a run can be stopped while Redis is away', async () => {
  const { redis, run } = await crawlHeldMidway();
  await redis.kill();
  run.stop();
  expect(await run.finish()).toMatchObject({ code: 0, stderr: '' });
});
