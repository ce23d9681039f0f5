// Who may reach Redis, and where a worker may go.
import { expect, test } from 'vitest';
import { makeCertificates, startRedis, startTinyproxy } from '../support/servers.ts';
import { launchWorker, runOn, serveTree, startWorker, until } from './fleet.ts';

test('a password and TLS work, and mistakes in them are named without the password', async () => {
  const certificates = makeCertificates();
  const password = 'p@ss/w#rd';
  const redis = await startRedis({ password, certificates });
  const url = `${(await serveTree(1)).url}/0`;
  const flags = ['--allow-private', '--ca', certificates.root.file];
  const bare = `rediss://127.0.0.1:${redis.port}`;
  const worker = await startWorker(bare, { flags, env: { POLYSCRAPE_QUEUE_PASSWORD: password } });

  const good = await runOn(redis.url, url, { flags, config: { debug_mode: true } });
  expect(good.rows).toHaveLength(1);

  const mistakes = await Promise.all([
    runOn(redis.url, url),
    runOn(redis.url.replace('@', 'x@'), url, { flags }),
    runOn(bare, url, { flags }),
    runOn(redis.url.replace('rediss', 'redis'), url, { flags }),
  ]);
  expect(mistakes.map(({ stderr }) => stderr)).toEqual([
    expect.stringContaining('add its root certificate with --ca'),
    expect.stringMatching(/WRONGPASS.*check the user and password/),
    expect.stringMatching(/NOAUTH.*check the user and password/),
    expect.stringContaining('write rediss://'),
  ]);
  const said = [good, ...mistakes, worker.printed].map(({ stdout, stderr, log }) => [stdout, stderr, log]).join();
  expect(said).not.toMatch(/p(@|%40)ss/);
});

test('a database that Redis lacks is not swapped for another', async () => {
  const { code, stderr } = await launchWorker(`${(await startRedis()).url}/99`).ended;
  expect([code, stderr]).toEqual([1, expect.stringContaining('DB index is out of range')]);
});

test.each([
  ['the worker', ['--allow-private'], []],
  ['the run', [], ['--allow-private']],
])('a private address is refused when %s does not allow it', async (_, runFlags, workerFlags) => {
  const [redis, site] = await Promise.all([startRedis(), serveTree(1)]);
  await startWorker(redis.url, { flags: workerFlags });
  const { code, stderr } = await runOn(redis.url, `${site.url}/0`, { flags: runFlags });
  expect([code, stderr, site.requests]).toEqual([1, expect.stringContaining('[private-address]'), []]);
});

test("a worker goes through the run's proxy, and only if its own guard allows that", async () => {
  const login = { user: 'anna', password: 'secret' };
  const [redis, site, proxy] = await Promise.all([startRedis(), serveTree(1), startTinyproxy(login)]);
  const config = { proxy: { type: 0, host: 'localhost', port: proxy.port, ...login } };
  const flags = ['--allow-host', new URL(site.url).host];
  const strict = await startWorker(redis.url, { flags });
  const running = runOn(redis.url, `${site.url}/0`, { config, flags });
  await until(() =>
    expect(strict.printed.stdout).toMatch(/refused: this worker can't use the run's proxy.*--allow-host/),
  );
  expect(site.requests).toEqual([]);

  await startWorker(redis.url, { flags: [...flags, '--allow-host', 'localhost'] });
  expect((await running).rows).toHaveLength(1);
  expect(site.requests.map(({ headers }) => headers.via)).toEqual(Array(2).fill(expect.stringContaining('tinyproxy')));
});
