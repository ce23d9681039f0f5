import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { page, serve } from '../support/site.ts';
import { answer, run } from './web.ts';

const pageCount = 5000;
const seed = 1;
const textOf = (n) => `Страница ${n}. ${'Её текст должен дойти целиком. '.repeat(20)}Конец страницы ${n}.`;

/** Each page is linked from one other only, so losing one loses all those below it. */
function pageOf(n) {
  const children = Array.from({ length: 10 }, (_, i) => n * 10 + i + 1).filter((child) => child < pageCount);
  const menu = children.map((child) => `<a href="/${child}"></a>`).join('');
  return Buffer.from(page(`Page ${n}`, `<nav>${menu}</nav><p>${textOf(n)}</p>`));
}

const half = (bytes) => bytes.subarray(0, bytes.length >> 1);
const faults = [
  (_, response) => response.socket.resetAndDestroy(),
  (_, response) => setTimeout(() => response.destroy(), 100),
  (body, response) => response.write(half(body), () => setTimeout(() => response.destroy(), 100)),
  (body, response) =>
    response.writeHead(200, { 'content-length': body.length }).write(half(body), () => response.socket.end()),
  (body, response) => response.writeHead(200, { 'content-encoding': 'gzip' }).end(half(gzipSync(body))),
  answer(429),
  answer(503),
];

test('5,000 pages from a server that fails one request in five give 5,000 right rows', async () => {
  const failures = new Map();
  const site = await serve(({ url }, response) => {
    const n = Number(url.slice(1));
    const failed = failures.get(n) ?? 0;
    // The dice depend on the page and the try, so the faults are the same in whatever order requests come.
    const dice = createHash('sha1').update(`${seed} ${n} ${failed}`).digest().readUInt32BE();
    if (failed === 2 || dice % 5) return pageOf(n);
    failures.set(n, failed + 1);
    faults[Math.floor(dice / 5) % faults.length](pageOf(n), response);
  });
  const { code, rows, log } = await run(`${site.url}/0`, 'depth = all\nconcurrency = 16');
  expect([code, rows.length, new Set(rows.map((row) => row.docurl)).size]).toEqual([0, pageCount, pageCount]);
  expect(rows.filter((row) => row.text !== textOf(row.docurl.split('/').at(-1)))).toEqual([]);
  expect(log).not.toContain('WARN');
  const faultCount = [...failures.values()].reduce((sum, count) => sum + count);
  expect(faultCount).toBeGreaterThan(pageCount / 5);
  expect(site.paths()).toHaveLength(pageCount + faultCount);
}, 120_000);
