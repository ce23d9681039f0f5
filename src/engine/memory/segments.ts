// A memory on disk is a folder of segments: files that are written once and never changed. So runs need no lock,
// and a kill can spoil only the file being written, whose whole lines still count.
//
//   polyscrape-memory 1
//   TIME <tab> "key" <tab> value      both as JSON; the latest time wins
//   end
import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync, statSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../messages/text.ts';

const formatVersion = 1;
const extension = '.memory';
const endLine = 'end';
/** A segment is read as one string, and strings have a limit. */
export const maxSegmentLines = 50_000;
/** A segment that has had no end for this long was left by a killed run. */
const abandonedAfterMs = 3_600_000;

/** Gives every line in the folder to `take`, and returns the segments that nobody is still writing. */
export function readSegments(folder: string, take: (line: string) => void): string[] {
  const seen = new Set<string>();
  const finished: string[] = [];
  // Another run may merge segments as we read. It writes before it deletes, so a second look finds the new ones.
  for (let isWhole = false; !isWhole; ) {
    isWhole = true;
    for (const name of unlessMissing(() => readdirSync(folder)) ?? []) {
      if (!name.endsWith(extension) || seen.has(name)) continue;
      const path = join(folder, name);
      const isFinished = unlessMissing(() => readSegment(path, take));
      seen.add(name);
      if (isFinished) finished.push(path);
      if (isFinished === undefined) isWhole = false;
    }
  }
  return finished;
}

function readSegment(path: string, take: (line: string) => void): boolean {
  // What follows the last line end is nothing, or a line cut short.
  const [header = '', ...lines] = readFileSync(path, 'utf8').split(/\r?\n/).slice(0, -1);
  const version = Number(/^polyscrape-memory (\d+)$/.exec(header)?.[1]);
  if (version > formatVersion) {
    throw new UserError({
      en: `The only_new memory in ${path} was written by a newer polyscrape. Update this one, or give it another --state-dir.`,
      ru: `Память only_new в ${path} записана более новой версией polyscrape. Обновите программу или укажите другой --state-dir.`,
    });
  }
  for (const line of lines) if (line !== endLine) take(line);
  return lines.at(-1) === endLine || Date.now() - statSync(path).mtimeMs > abandonedAfterMs;
}

/** Writes new segments and returns their paths. `durable` waits for the disk, as a copy must before its source goes. */
export function writeSegments(folder: string, lines: string[], { durable = false } = {}): string[] {
  const paths: string[] = [];
  do {
    const part = lines.slice(paths.length * maxSegmentLines, (paths.length + 1) * maxSegmentLines);
    const path = join(folder, randomUUID() + extension);
    const text = [`polyscrape-memory ${formatVersion}`, ...part, endLine, ''].join('\n');
    writeFileSync(path, text, { flag: 'wx', flush: durable });
    paths.push(path);
  } while (paths.length * maxSegmentLines < lines.length);
  return paths;
}

export function removeSegments(paths: string[]): void {
  for (const path of paths) {
    try {
      unlinkSync(path);
    } catch {
      // Another run removed it, or an antivirus holds it. Its lines are only repeats, and the next merge takes it.
    }
  }
}

function unlessMissing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}
