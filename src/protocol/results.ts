// Hands rows to the host: whole files, each under its lock.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { explain, inBoth, UserError } from '../messages/text.ts';
import { type Doc, lockExtension } from './types.ts';
import { uniqueName } from './unique-name.ts';

/** A `Doc` before Base64. */
export interface Result extends Omit<Doc, 'content' | 'files'> {
  content: string | Uint8Array;
  files?: Record<string, Uint8Array>;
}

export interface WriterHost {
  /** The host may ignore a file that was written after its stop file, so such rows don't count as released. */
  hasStopped(): boolean;
  /** Hears of a write that failed in the background. */
  onError(error: unknown): void;
}

/** Rows wait this long for company, well inside the promised second. */
const gatherMs = 200;
const gatherChars = 2_000_000;

/** Writes synchronously, so a slow disk holds back the fetching and nothing piles up. */
export class ResultWriter {
  readonly #folder: string;
  readonly #name = uniqueName();
  readonly #host: WriterHost;
  #files = 0;
  /** The next file's JSON. */
  #pieces: string[] = [];
  #chars = 0;
  #dueAt = 0;
  #timer: NodeJS.Timeout | undefined;
  #onRelease: (() => void)[] = [];

  constructor(folder: string, host: WriterHost) {
    this.#folder = folder;
    this.#host = host;
    // Better to learn now than after the first pages. A lock is the only other file that the folder may hold.
    this.#explained(() => {
      mkdirSync(folder, { recursive: true });
      remove(lock(join(folder, this.#name)));
    });
  }

  add({ url, docurl, title, mime, columns, content, files = {} }: Result, released?: () => void): void {
    if (!this.#pieces.length) {
      this.#dueAt = performance.now() + gatherMs;
      this.#timer = setTimeout(() => this.#flushOrReport(), gatherMs);
    }
    // Base64 needs no escaping, so the bulk of a row skips JSON.stringify.
    const attached = Object.entries(files).map(([name, bytes]) => `${JSON.stringify(name)}:"${base64(bytes)}"`);
    const head = JSON.stringify({ url, docurl, title, mime, columns }).slice(0, -1);
    const doc = `${head},"content":"${base64(content.length ? content : ' ')}","files":{${attached.join()}}}`;
    this.#pieces.push(doc);
    this.#chars += doc.length;
    if (released) this.#onRelease.push(released);
    // The clock is read here too, because a scraper that makes rows in a loop lets no timer run.
    if (this.#chars >= gatherChars || performance.now() >= this.#dueAt) this.flush();
  }

  flush(): void {
    clearTimeout(this.#timer);
    if (!this.#pieces.length) return;
    const json = `{"docs":[${this.#pieces.splice(0).join()}]}`;
    const onRelease = this.#onRelease.splice(0);
    this.#chars = 0;
    const path = join(this.#folder, `${this.#name}-${String(++this.#files).padStart(6, '0')}`);
    this.#explained(() => release(path, json));
    if (onRelease.length && !this.#host.hasStopped()) for (const released of onRelease) released();
  }

  #flushOrReport(): void {
    try {
      this.flush();
    } catch (error) {
      this.#host.onError(error);
    }
  }

  #explained(write: () => void): void {
    try {
      write();
    } catch (error) {
      const cannot = { en: "Can't write to output_folder", ru: 'Не удалось записать в output_folder' };
      throw new UserError(inBoth((lang) => `${cannot[lang]} ${this.#folder}: ${explain(error)[lang]}`));
    }
  }
}

function base64(content: string | Uint8Array): string {
  const bytes =
    typeof content === 'string'
      ? Buffer.from(content)
      : Buffer.from(content.buffer, content.byteOffset, content.length);
  return bytes.toString('base64');
}

function release(path: string, json: string): void {
  const held = lock(path);
  try {
    patiently(() => writeFileSync(`${path}.json`, json));
  } catch (error) {
    // If the half file can't be removed, its lock stays, so the host never reads it.
    remove(`${path}.json`);
    remove(held);
    throw error;
  }
  remove(held);
}

function lock(path: string): string {
  patiently(() => writeFileSync(path + lockExtension, ''));
  return path + lockExtension;
}

const remove = (path: string): void => patiently(() => rmSync(path, { force: true }));

const retryPausesMs = [5, 10, 20, 50, 100, 200, 400, 800, 1600];

/** Antivirus software briefly holds new files on Windows. */
function patiently<T>(act: () => T): T {
  for (const pauseMs of retryPausesMs) {
    try {
      return act();
    } catch (error) {
      if (!['EPERM', 'EBUSY'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pauseMs);
    }
  }
  return act();
}
