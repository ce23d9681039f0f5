// A crawl on queue workers: what it costs the launched process and Redis, and that deaths change no row.
import { type ChildProcess, spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { needPrograms } from '../scripts/programs.ts';
import { seededRandom } from '../scripts/train/random.ts';
import type { Doc } from '../src/protocol/types.ts';
import { articleTree } from './generated.ts';
import { inSeconds, type Result } from './measure.ts';
import { freePort, serveMade, using } from './servers.ts';
import { type Crawled, checkSame, runOurs } from './sides.ts';

const pages = 20_000;
const workerCount = 3;

const pick = ({ columns: { Fetched: _, ...columns }, ...doc }: Doc): string => JSON.stringify([doc, columns]);

export async function crawlOnWorkers(): Promise<Result[]> {
  needPrograms({ 'redis-server': 'redis-server' });
  const port = await freePort();
  const queue = `redis://127.0.0.1:${port}`;
  const server = spawn('redis-server', ['--bind', '127.0.0.1', '--port', String(port), '--save', '']);
  const redis = new Redis(queue).on('error', () => {});
  const startWorker = (): ChildProcess =>
    spawn(process.execPath, ['dist/scraper.js', '--worker', '--allow-private', '--queue', queue], { stdio: 'ignore' });
  const workers = Array.from({ length: workerCount }, startWorker);
  try {
    return await using(serveMade(articleTree(pages)), async (site) => {
      const crawl = (...flags: string[]): Promise<Crawled<string>> =>
        runOurs({ url: `${site}/0`, params: 'depth = all\nconcurrency = 64', flags, pick });
      const local = await crawl();
      const calm = await crawl('--queue', queue);
      const bytes = await bytesThrough(redis);
      const stormy = crawl('--queue', queue);
      const deaths = await killAtRandom(workers, startWorker, stormy);
      checkSame({ ours: local, calm, stormy: await stormy }, String);
      return results({ local, calm, stormy: await stormy }, bytes, deaths);
    });
  } finally {
    redis.disconnect();
    for (const child of [...workers, server]) child.kill('SIGKILL');
  }
}

/** Replaces a worker every few seconds until the run ends. Returns how many died. */
async function killAtRandom(
  workers: ChildProcess[],
  start: () => ChildProcess,
  run: Promise<unknown>,
): Promise<number> {
  const random = seededRandom(1);
  const ended = Promise.allSettled([run]);
  let deaths = 0;
  for (; !(await Promise.race([ended, sleep(2000 + 6000 * random())])); deaths++) {
    const index = Math.floor(random() * workers.length);
    workers[index]?.kill('SIGKILL');
    workers[index] = start();
  }
  return deaths;
}

async function bytesThrough(redis: Redis): Promise<number> {
  const totals = (await redis.info('stats')).matchAll(/total_net_(?:in|out)put_bytes:(\d+)/g);
  return [...totals].reduce((sum, [, bytes]) => sum + Number(bytes), 0);
}

function results(runs: Record<'local' | 'calm' | 'stormy', Crawled<string>>, bytes: number, deaths: number): Result[] {
  const { local, calm, stormy } = runs;
  const pagesPerCoreSecond = Math.round(pages / calm.cpuSeconds);
  return [
    {
      work: `${pages.toLocaleString('en')} pages on ${workerCount} workers`,
      ours: `${inSeconds(calm)}; ${(1000 / pagesPerCoreSecond).toFixed(2)} ms of the run's CPU and ${Math.round(bytes / pages / 1000)} KB through Redis a page`,
      against: `no queue ${inSeconds(local)}, ${((local.cpuSeconds / pages) * 1000).toFixed(2)} ms a page`,
      figure: `${pagesPerCoreSecond} pages/s on a coordinating core`,
      target: '2,000',
      isMet: pagesPerCoreSecond >= 2000,
    },
    {
      work: `The same, with ${deaths} workers killed`,
      ours: inSeconds(stormy),
      against: '',
      figure: `${stormy.rows.length} rows, as with no queue`,
      target: 'all rows',
      isMet: stormy.rows.length === pages,
    },
  ];
}
