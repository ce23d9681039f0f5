// Jobs far larger than usual, on generated sites.
import { setTimeout as sleep } from 'node:timers/promises';
import { numbers } from './generated.ts';
import { inSeconds, type Result } from './measure.ts';
import { serveMade, using } from './servers.ts';
import { type Crawled, runOurs } from './sides.ts';

const maxMb = 512;

const pathOf = (number: number): string => `/catalogue/items/${number}.html`;

function smallPage(path: string, links: string[] = []): string {
  const menu = links.map((link) => `<a href="${link}">More</a>`).join(' ');
  return `<!doctype html><html lang="en"><title>Item ${path}</title><p>This page describes the item at ${path}.</p>${menu}`;
}

const pageAt = (path: string): string | undefined => (path === '/robots.txt' ? undefined : smallPage(path));

async function countRows(url: string, params: string, expected: number): Promise<Crawled<boolean>> {
  const run = await runOurs({ url, params, pick: ({ columns }) => !columns.Error });
  const good = run.rows.filter(Boolean).length;
  if (good !== expected || run.rows.length !== expected) throw new Error(`Got ${good} good rows of ${expected}`);
  return run;
}

const inMemory = (work: string, run: Crawled<unknown>): Result => ({
  work,
  ours: inSeconds(run),
  against: '',
  figure: `${Math.round(run.peakMb)} MB`,
  target: `under ${maxMb} MB`,
  isMet: run.peakMb < maxMb,
});

export async function crawlMillion(): Promise<Result[]> {
  const pages = Number(process.env.BENCH_PAGES ?? 1_000_000);
  const tenthsAt: number[] = [];
  let served = 0;
  const answer = (path: string): string | undefined => {
    const number = Number(/\d+/.exec(path)?.[0]);
    if (Number.isNaN(number)) return undefined;
    if (served++ % (pages / 10) === 0 || served === pages) tenthsAt.push(performance.now());
    const children = numbers(10).map((place) => number * 10 + place + 1);
    return smallPage(path, [0, ...children.filter((child) => child < pages)].map(pathOf));
  };
  const run = await using(serveMade(answer), (url) =>
    countRows(url + pathOf(0), 'depth = all\nconcurrency = 16', pages),
  );
  const tenthMs = (tenth: number): number => (tenthsAt[tenth + 1] ?? 0) - (tenthsAt[tenth] ?? 0);
  const rate = (tenth: number): string => `${Math.round((pages * 100) / tenthMs(tenth))} pages/s`;
  const share = tenthMs(0) / tenthMs(9);
  return [
    inMemory(`${pages.toLocaleString('en')} pages`, run),
    {
      work: 'Their last tenth',
      ours: rate(9),
      against: `first tenth ${rate(0)}`,
      figure: `${Math.round(share * 100)}%`,
      target: '80%',
      isMet: share >= 0.8,
    },
  ];
}

export const readTyped = (): Promise<Result> =>
  using(serveMade(pageAt), async (url) => {
    const typed = numbers(100_000).map((number) => url + pathOf(number));
    return inMemory('100,000 typed URLs', await countRows(typed.join('\n'), 'concurrency = 16', typed.length));
  });

export function readSitemap(): Promise<Result> {
  let sitemap = '';
  return using(
    serveMade((path) => (path === '/sitemap.xml' ? sitemap : pageAt(path))),
    async (url) => {
      const entry = (number: number): string =>
        `<url><loc>${url}${pathOf(number)}</loc><lastmod>2024-03-05</lastmod></url>\n`;
      sitemap = `<?xml version="1.0"?><urlset>${numbers(500_000).map(entry).join('')}</urlset>`;
      const run = await countRows(`${url}/sitemap.xml`, 'concurrency = 16\nmax_pages = 1000', 1000);
      return inMemory(`A ${Math.round(sitemap.length / 1e6)} MB sitemap, and 1,000 of its pages`, run);
    },
  );
}

export function fetchDocuments(): Promise<Result> {
  const pdf = Buffer.alloc(40_000_000, '%PDF-1.7\n');
  return using(
    serveMade((path) => (path.endsWith('.pdf') ? pdf : undefined)),
    async (url) => inMemory('Fifty documents of 40 MB', await countRows(`${url}/{1..50}.pdf`, '', 50)),
  );
}

/** Each site takes `latencyMs` to answer, so its robots.txt and then its pages, four at a time, set the least time. */
export async function crawlSlowSites(sites: number, pages: number, latencyMs: number): Promise<Result> {
  const servers = await Promise.all(numbers(sites).map(() => serveMade((path) => sleep(latencyMs, pageAt(path)))));
  const typed = servers.map(({ url }) => `${url}/{1..${pages}}`).join('\n');
  const run = await countRows(typed, '', sites * pages).finally(() => servers.map(({ close }) => close()));
  const leastSeconds = ((1 + Math.ceil(pages / 4)) * latencyMs) / 1000;
  const ratio = run.seconds / leastSeconds;
  return {
    work: `${sites.toLocaleString('en')} sites of ${pages} pages, ${latencyMs} ms an answer`,
    ours: inSeconds(run),
    against: `latency alone ${leastSeconds.toFixed(1)} s`,
    figure: `${ratio.toFixed(2)}× as long`,
    target: 'within 1.2×',
    isMet: ratio <= 1.2,
  };
}
