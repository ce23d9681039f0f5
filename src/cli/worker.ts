import { pathToFileURL } from 'node:url';
import { readyScraper } from './ready-scraper.ts';

/** Becomes the ready scraper's worker. Not a child process, which would outlive this one if it were killed. */
export async function worker(flags: string[]): Promise<void> {
  const { words } = readyScraper(['--worker', ...flags]);
  process.argv = words;
  await import(pathToFileURL(words[1] ?? '').href);
}
