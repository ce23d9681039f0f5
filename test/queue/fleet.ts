// What the tests of --queue share: workers, runs that use them, and a look into Redis.
import { resolve } from 'node:path';
import { Redis } from 'ioredis';
import { expect, onTestFinished, vi } from 'vitest';
import { startNode, startScraper } from '../support/scraper.ts';
import { links, page, serve } from '../support/site.ts';

export const until = (check) => vi.waitFor(check, { timeout: 25_000, interval: 20 });

/** Launches `polyscrape worker`, or a scraper's own file as a worker. */
export function launchWorker(queue, { script, flags = ['--allow-private'], env } = {}) {
  const command = script ? [script, '--worker'] : [resolve('dist/cli.js'), 'worker'];
  return startNode([...command, '--queue', queue, ...flags], { env });
}

export async function startWorker(queue, options) {
  const worker = launchWorker(queue, options);
  await until(() => expect(worker.printed.stdout + worker.printed.stderr).toContain('is waiting for tasks'));
  return worker;
}

export const startRun = (queue, url, { flags = ['--allow-private'], ...options } = {}) =>
  startScraper(url, { ...options, flags: [...flags, '--queue', queue] });

export const runOn = (queue, url, options) => startRun(queue, url, options).finish();

export function clientOf({ port }) {
  const client = new Redis({ host: '127.0.0.1', port }).on('error', () => {});
  onTestFinished(() => client.disconnect());
  return client;
}

/** Pages /0 to /count-1 as a tree. `hold` may keep an answer waiting. */
export const serveTree = (count, hold = () => {}) =>
  serve(async ({ url }) => {
    const number = Number(url.slice(1));
    await hold(number);
    const children = [1, 2, 3, 4].map((child) => number * 4 + child).filter((child) => child < count);
    return page(`Страница ${number}`, `<p>Текст номер ${number}.</p>${links(...children.map((child) => `/${child}`))}`);
  });

/** Rows as two runs should agree on them. */
export const comparable = (rows) =>
  rows
    .map(({ bytes, text, columns: { Fetched, ...columns }, ...row }) => ({ ...row, columns }))
    .sort((a, b) => a.docurl.localeCompare(b.docurl));
