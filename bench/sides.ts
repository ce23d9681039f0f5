// The ready scraper and its peers, each run as its users would.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Doc } from '../src/protocol/types.ts';
import { type Cost, emptyFolder, measure, scratch } from './measure.ts';

export interface Crawled<Row> extends Cost {
  rows: Row[];
}

export interface OurRun<Row> {
  url: string;
  params: string;
  flags?: string[];
  /** What to keep of each row. */
  pick(doc: Doc): Row;
}

export async function runOurs<Row>({ url, params, flags = [], pick }: OurRun<Row>): Promise<Crawled<Row>> {
  const output = emptyFolder('output');
  const config = join(scratch, 'config.json');
  writeFileSync(config, JSON.stringify({ url, params, output_folder: output, log_folder: emptyFolder('logs') }));
  const cost = await measure([process.execPath, 'dist/scraper.js', '--allow-private', ...flags, config]);
  const docsIn = (name: string): Doc[] => JSON.parse(readFileSync(join(output, name), 'utf8')).docs;
  return { ...cost, rows: readdirSync(output).flatMap((name) => docsIn(name).map(pick)) };
}

/** A peer's script takes the file to write, one JSON row a line, as its last argument. */
async function runPeer<Row>(command: string[], cwd?: string): Promise<Crawled<Row>> {
  const output = join(scratch, 'peer.jsonl');
  const cost = await measure([...command, output], cwd);
  const lines = readFileSync(output, 'utf8').trim().split('\n');
  return { ...cost, rows: lines.map((line) => JSON.parse(line)) };
}

export const runScrapy = <Row>(script: string, ...args: string[]): Promise<Crawled<Row>> =>
  runPeer(['/usr/bin/python3', script, ...args]);

const crawleeFolder = resolve('.cache/peers');
const crawleePackages = { '@crawlee/cheerio': '~3.18', '@crawlee/playwright': '~3.18', playwright: '~1.66' };

export function runCrawlee<Row>(script: string, ...args: string[]): Promise<Crawled<Row>> {
  if (!existsSync(join(crawleeFolder, 'node_modules/.package-lock.json'))) {
    mkdirSync(crawleeFolder, { recursive: true });
    writeFileSync(join(crawleeFolder, 'package.json'), JSON.stringify({ dependencies: crawleePackages }));
    execSync('npm install --ignore-scripts --no-audit --no-fund', { cwd: crawleeFolder, stdio: 'ignore' });
  }
  return runPeer([process.execPath, resolve(script), ...args], crawleeFolder);
}

/** Throws unless we have every row that each peer has. `name` spells a row for comparing. */
export function checkSame<Row>(
  sides: { ours: Crawled<Row> } & Record<string, Crawled<Row>>,
  name: (row: Row) => string,
): void {
  const ours = new Set(sides.ours.rows.map(name));
  if (ours.size !== sides.ours.rows.length) throw new Error('We handed over a row twice');
  for (const [side, { rows }] of Object.entries(sides)) {
    const missed = rows.map(name).find((row) => !ours.has(row));
    if (missed) throw new Error(`${side} got a row that we did not: ${missed.slice(0, 300)}`);
    if (rows.length !== ours.size) throw new Error(`We got ${ours.size} rows, and ${side} ${rows.length}`);
  }
}
