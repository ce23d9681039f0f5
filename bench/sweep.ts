// Each feature through each interface, at a usual size and at ten times that. Time should grow no faster than the job.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { loadBuiltExtract } from '../scripts/eval/predict.ts';
import { serveWorkbench } from '../src/workbench/server.ts';
import type { Status } from '../src/workbench/shown-run.ts';
import { article, articleTree, numbers, times } from './generated.ts';
import { emptyFolder, measure, type Result, scratch } from './measure.ts';
import { firstPath, serveScriptedSite } from './scripted/site.ts';
import { type Served, serveMade, using } from './servers.ts';
import { runOurs } from './sides.ts';

interface Feature {
  name: string;
  /** How many rows the usual job gives. */
  rows: number;
  path: string;
  params: string;
  serve(rows: number): Promise<Served>;
  /** What the command saves the rows as. */
  format?: string;
}

const crawl = (name: string, params: string): Feature => ({
  name,
  rows: 500,
  path: '/0',
  params: `depth = all\nconcurrency = 16\n${params}`,
  serve: (rows) => serveMade(articleTree(rows)),
});

const listing = (name: string, write: (entries: string) => string, entry: (url: string) => string): Feature => ({
  ...crawl(name, ''),
  path: '/list',
  params: 'concurrency = 16',
  serve: (rows) =>
    serveMade((path, origin) =>
      path === '/list' ? write(times(rows, (i) => entry(`${origin}/${i}`))) : articleTree(rows)(path),
    ),
});

const list = (name: string, recipe: string, price: string, write: (rows: number) => string): Feature => ({
  name,
  rows: 10_000,
  path: '/list',
  params: `[rows]\n${recipe}\n[column Price]\ntype = number\n${price}`,
  serve: (rows) => serveMade((path) => (path === '/list' ? write(rows) : undefined)),
});

const cards = (rows: number): string =>
  `<!doctype html>${times(rows, (i) => `<div class="item"><h3>Товар ${i}</h3><b>${i},50 ₽</b></div>`)}`;
const byCss = list('A recipe by CSS', 'each = .item', 'select = b', cards);

const features: Feature[] = [
  crawl('Text', ''),
  crawl('Markdown', 'content = markdown'),
  crawl('Snapshots', 'content = snapshot'),
  crawl('`only_new`', 'only_new = sweep'),
  listing(
    'A sitemap',
    (entries) => `<urlset>${entries}</urlset>`,
    (url) => `<url><loc>${url}</loc></url>`,
  ),
  listing(
    'A feed',
    (entries) => `<rss><channel>${entries}</channel></rss>`,
    (url) => `<item><link>${url}</link></item>`,
  ),
  byCss,
  list('A recipe by XPath', "each = //div[@class='item']", 'select = ./b', cards),
  list('A recipe by JSONPath', 'each = $[*]', 'select = $.price', (rows) =>
    JSON.stringify(numbers(rows).map((id) => ({ id, price: id + 0.5 }))),
  ),
  list(
    'A table',
    'table = table',
    '',
    (rows) => `<!doctype html><table><tr><th>Name<th>Price${times(rows, (i) => `<tr><td>Товар ${i}<td>${i},50`)}`,
  ),
  { ...byCss, name: 'CSS, saved as CSV', format: 'csv' },
  { ...byCss, name: 'CSS, saved as XLSX', format: 'xlsx' },
  { name: 'Rendering', rows: 20, path: firstPath, params: 'depth = all', serve: serveScriptedSite },
];

/** Runs a feature's job, and tells how many seconds it took. */
type Way = (feature: Feature, url: string, rows: number) => Promise<number>;

const stateFlags = (): string[] => ['--state-dir', emptyFolder('state')];

function expectRows(got: number, wanted: number): void {
  if (got !== wanted) throw new Error(`Got ${got} rows of ${wanted}`);
}

const ways: Record<string, Way> = {
  async scraper({ params }, url, rows) {
    const run = await runOurs({ url, params, flags: stateFlags(), pick: () => true });
    expectRows(run.rows.length, rows);
    return run.seconds;
  },
  async command({ params, format = 'jsonl' }, url) {
    const file = join(scratch, 'params.ini');
    writeFileSync(file, params);
    const words = ['run', url, '--params', file, '-o', join(scratch, `rows.${format}`), ...stateFlags()];
    return (await measure([process.execPath, 'dist/cli.js', ...words])).seconds;
  },
  async workbench({ params, format }, urls, rows) {
    const workbench = await serveWorkbench({ port: 0, lang: 'en', flags: stateFlags() });
    const { origin, search } = new URL(workbench.url);
    const call = async <T>(name: string, input: object): Promise<T> =>
      (await fetch(`${origin}/api/${name}${search}`, { method: 'POST', body: JSON.stringify(input) })).json() as T;
    const startedAt = performance.now();
    const id = await call<string>('run', { scraper: '', urls, params, maxRows: 0, lang: 'en' });
    while (!(await call<Status>('status', { id })).ending) await sleep(50);
    if (format) await (await fetch(`${origin}/download${search}&id=${id}&format=${format}`)).arrayBuffer();
    const seconds = (performance.now() - startedAt) / 1000;
    expectRows((await call<Status>('status', { id })).rowCount, rows);
    await workbench.close();
    return seconds;
  },
};

/** `seconds` holds each way's time for the usual job and the large one. */
function growth(work: string, seconds: Record<string, number[]>): Result {
  const [ours = '', ...others] = Object.entries(seconds).map(
    ([way, pair]) => `${way} ${pair.map((time) => time.toFixed(time < 0.1 ? 3 : 1)).join(' → ')} s`,
  );
  const worst = Math.max(...Object.values(seconds).map(([usual = 0, large = 0]) => large / usual));
  return {
    work,
    ours,
    against: others.join(', '),
    figure: `${worst.toFixed(1)}× as long`,
    target: '10×',
    isMet: worst <= 10,
  };
}

async function sweepFeature(feature: Feature): Promise<Result> {
  const seconds: Record<string, number[]> = {};
  for (const rows of [feature.rows, 10 * feature.rows]) {
    await using(feature.serve(rows), async (site) => {
      for (const [name, way] of Object.entries(ways)) {
        seconds[name] = [...(seconds[name] ?? []), await way(feature, site + feature.path, rows)];
      }
    });
  }
  return growth(`${feature.name}, ${feature.rows.toLocaleString('en')} rows and 10×`, seconds);
}

async function sweepLibrary(): Promise<Result> {
  const extract = await loadBuiltExtract();
  const library = [100, 1000].map((articles) => {
    const bytes = Buffer.from(times(articles, (i) => article(i)));
    const startedAt = performance.now();
    extract(bytes);
    return (performance.now() - startedAt) / 1000;
  });
  return growth('`extract`, a page of 0.5 MB and 10×', { library });
}

export async function sweep(): Promise<Result[]> {
  const results = [await sweepLibrary()];
  for (const feature of features) results.push(await sweepFeature(feature));
  return results;
}
