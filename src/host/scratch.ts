import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

/** A new private folder for the files that we exchange with a scraper. */
export function makeScratch(prefix = 'polyscrape-'): string {
  return mkdtempSync(join(resolve(tmpdir()), prefix));
}

export function removeScratch(folder: string): void {
  // Antivirus software briefly holds new files on Windows.
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
