// Watches a scraper's output folder as a node does: a file is read once its lock has gone, and then removed.
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { basename, join, parse } from 'node:path';
import { explain, type Message } from '../messages/text.ts';
import { lockExtension } from '../protocol/types.ts';
import type { JobFiles } from './job.ts';
import { parseResultFile, type SentDoc } from './result-file.ts';

export interface ResultFile {
  name: string;
  bytes: Buffer;
  docs: SentDoc[];
}

/** A file that is still there after the scraper has ended. `fault` is missing if it is only locked. */
export interface Leftover {
  name: string;
  fault?: Message;
}

interface Entry {
  name: string;
  changedMs: number;
  /** Differs whenever the file has been written to. */
  stamp: string;
}

export const lockKept: Message = { en: 'its lock was never removed.', ru: 'его lock-файл не удалён.' };

/** Both spellings occur: `a.lock` and `a.json.lock`. */
export function lockNames(name: string): string[] {
  return [parse(name).name + lockExtension, name + lockExtension];
}

export class OutputFolder {
  readonly #folder: string;
  readonly #stopName: string;
  /** Files that were read and are still there: unreadable ones, and those that could not be removed. */
  readonly #tried = new Map<string, { stamp: string; fault?: Message }>();

  constructor({ outputFolder, stopFile }: JobFiles) {
    this.#folder = outputFolder;
    this.#stopName = basename(stopFile);
  }

  /** The files that are ready now, oldest first, so that a later row replaces an earlier one. */
  *take(): Generator<ResultFile> {
    for (const { name, stamp } of this.#entries()) {
      // The lock is looked for after the listing, which may have missed one that was made meanwhile.
      if (this.#tried.get(name)?.stamp === stamp || this.#isLocked(name)) continue;
      const file = this.#read(name, stamp);
      if (file) yield file;
    }
  }

  leftovers(): Leftover[] {
    return this.#entries().flatMap(({ name }): Leftover[] => {
      const fault = this.#tried.get(name)?.fault;
      return this.#isLocked(name) ? [{ name }] : fault ? [{ name, fault }] : [];
    });
  }

  #read(name: string, stamp: string): ResultFile | undefined {
    const path = join(this.#folder, name);
    let file: ResultFile | undefined;
    try {
      const bytes = readFileSync(path);
      file = { name, bytes, docs: parseResultFile(bytes) };
      rmSync(path);
      this.#tried.delete(name);
    } catch (error) {
      // A scraper that takes no lock may be halfway through the file, so it is read again when it has changed.
      // One that Windows holds for a moment is read again in any case.
      const held = !file && (error as NodeJS.ErrnoException).syscall;
      this.#tried.set(name, { stamp: held ? '' : stamp, fault: file ? undefined : explain(error) });
    }
    return file;
  }

  #isLocked(name: string): boolean {
    return lockNames(name).some((lock) => existsSync(join(this.#folder, lock)));
  }

  #entries(): Entry[] {
    return readdirSync(this.#folder)
      .filter((name) => name !== this.#stopName && !name.endsWith(lockExtension))
      .flatMap((name) => {
        const stats = statSync(join(this.#folder, name), { throwIfNoEntry: false });
        return stats?.isFile() ? [{ name, changedMs: stats.mtimeMs, stamp: `${stats.mtimeMs} ${stats.size}` }] : [];
      })
      .sort(olderFirst);
  }
}

/** File times are coarse. Within one tick, `9.json` comes before `10.json`. */
function olderFirst(a: Entry, b: Entry): number {
  return a.changedMs - b.changedMs || a.name.length - b.name.length || (a.name < b.name ? -1 : 1);
}
