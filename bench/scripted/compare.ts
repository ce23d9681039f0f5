// A scripted site, crawled by the ready scraper and by Crawlee's PlaywrightCrawler in the same browser.
import { execFile, execSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { findProgram, needPrograms } from '../../scripts/programs.ts';
import type { Doc } from '../../src/protocol/types.ts';
import { serveScriptedSite } from './site.ts';

const peerFolder = resolve('.cache/peers/crawlee-playwright');
const peerPackages = { '@crawlee/playwright': '~3.18', playwright: '~1.66' };

export interface ScriptedResult {
  pages: number;
  /** Whole-process seconds, the median of the runs. */
  ourSeconds: number;
  peerSeconds: number;
  /** How many times as many pages a second we read. */
  ratio: number;
}

interface Crawl {
  url: string;
  browser: string;
  concurrency: number;
  folder: string;
}

interface Crawled {
  seconds: number;
  /** Each page's text, by its URL. */
  texts: Map<string, string>;
}

/** Runs the two sides in turn. Throws unless both read every page and got the same texts. Needs a built `dist/`. */
export async function compareScripted({ pages = 200, runs = 3, concurrency = 4 } = {}): Promise<ScriptedResult> {
  needPrograms({ chromium: 'chromium' });
  installPeer();
  const site = await serveScriptedSite(pages);
  const folder = mkdtempSync(join(tmpdir(), 'polyscrape-bench-'));
  const crawl = { url: site.url, browser: findProgram('chromium') as string, concurrency, folder };
  try {
    const pairs: [Crawled, Crawled][] = [];
    for (let run = 0; run < runs; run++) pairs.push([await crawlOurs(crawl), await crawlPeer(crawl)]);
    for (const [ours, peer] of pairs) checkSame(ours, peer, pages);
    const ourSeconds = median(pairs.map(([ours]) => ours.seconds));
    const peerSeconds = median(pairs.map(([, peer]) => peer.seconds));
    return { pages, ourSeconds, peerSeconds, ratio: peerSeconds / ourSeconds };
  } finally {
    site.close();
    rmSync(folder, { recursive: true });
  }
}

function installPeer(): void {
  if (existsSync(join(peerFolder, 'node_modules/.package-lock.json'))) return;
  mkdirSync(peerFolder, { recursive: true });
  writeFileSync(join(peerFolder, 'package.json'), JSON.stringify({ private: true, dependencies: peerPackages }));
  execSync('npm install --ignore-scripts --no-audit --no-fund --loglevel=error', { cwd: peerFolder, stdio: 'inherit' });
}

/** Our side is told nothing about the site: it finds out by itself that it needs a browser, and when a page is ready. */
async function crawlOurs({ url, browser, concurrency, folder }: Crawl): Promise<Crawled> {
  const output = mkdtempSync(join(folder, 'output-'));
  const params = `depth = all\ncontent = fulltext\nconcurrency = ${concurrency}`;
  const config = join(folder, 'config.json');
  writeFileSync(config, JSON.stringify({ url, params, maximum_rows: 0, output_folder: output, log_folder: folder }));
  const seconds = await timeNode(['dist/scraper.js', '--allow-private', '--browser', browser, config], '.');
  const docs: Doc[] = readdirSync(output).flatMap((name) => JSON.parse(readFileSync(join(output, name), 'utf8')).docs);
  return { seconds, texts: new Map(docs.map((doc) => [doc.docurl, Buffer.from(doc.content, 'base64').toString()])) };
}

async function crawlPeer({ url, browser, concurrency, folder }: Crawl): Promise<Crawled> {
  const output = join(folder, 'peer.jsonl');
  const script = join(import.meta.dirname, 'crawlee.mjs');
  const seconds = await timeNode([script, url, browser, String(concurrency), output], peerFolder);
  const rows = readFileSync(output, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  return { seconds, texts: new Map(rows.map((row) => [row.docurl, row.text])) };
}

async function timeNode(args: string[], cwd: string): Promise<number> {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/_proxy$/i.test(name)));
  const startedAt = performance.now();
  await promisify(execFile)(process.execPath, args, { cwd, env });
  return (performance.now() - startedAt) / 1000;
}

function checkSame(ours: Crawled, peer: Crawled, pages: number): void {
  if (ours.texts.size !== pages || peer.texts.size !== pages)
    throw new Error(`Of ${pages} pages, we read ${ours.texts.size} and Crawlee ${peer.texts.size}`);
  const words = (text = ''): string => text.trim().split(/\s+/).join(' ');
  for (const [url, text] of peer.texts)
    if (words(text) !== words(ours.texts.get(url))) throw new Error(`The texts of ${url} differ`);
}

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] as number;
