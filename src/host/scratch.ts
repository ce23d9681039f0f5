import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A new private folder for the files that we exchange with a scraper. */
export function makeScratch(prefix = 'polyscrape-'): string {
  // Windows often spells TEMP with short names, such as ADMINI~1, which `fs.watch` can't follow.
  return mkdtempSync(join(realpathSync.native(tmpdir()), prefix));
}

export function removeScratch(folder: string): void {
  // Antivirus software briefly holds new files on Windows.
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
