// Hands rows to the host: whole files, each under its lock.
import { closeSync, mkdirSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { explain, inBoth, UserError } from '../messages/text.ts';
import { patiently } from './patiently.ts';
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
const gatherBytes = 2_000_000;

/** JSON text, or bytes that go in as Base64. */
type Piece = string | Buffer;

/** Writes synchronously, so a slow disk holds back the fetching and nothing piles up. */
export class ResultWriter {
  readonly #folder: string;
  readonly #name = uniqueName();
  readonly #host: WriterHost;
  #files = 0;
  /** The next file. */
  #pieces: Piece[] = [];
  #size = 0;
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
    const isFirst = !this.#pieces.length;
    if (isFirst) {
      this.#dueAt = performance.now() + gatherMs;
      this.#timer = setTimeout(() => this.#flushOrReport(), gatherMs);
    }
    const head = JSON.stringify({ url, docurl, title, mime, columns }).slice(0, -1);
    this.#append(`${isFirst ? '{"docs":[' : ','}${head},"content":"`, bytesOf(content.length ? content : ' '));
    this.#append('","files":{');
    for (const [index, [name, bytes]] of Object.entries(files).entries()) {
      this.#append(`${index ? ',' : ''}${JSON.stringify(name)}:"`, bytesOf(bytes), '"');
    }
    this.#append('}}');
    if (released) this.#onRelease.push(released);
    // The clock is read here too, because a scraper that makes rows in a loop lets no timer run.
    if (this.#size >= gatherBytes || performance.now() >= this.#dueAt) this.flush();
  }

  flush(): void {
    clearTimeout(this.#timer);
    if (!this.#pieces.length) return;
    const pieces = [...this.#pieces.splice(0), ']}'];
    const onRelease = this.#onRelease.splice(0);
    this.#size = 0;
    const path = join(this.#folder, `${this.#name}-${String(++this.#files).padStart(6, '0')}`);
    this.#explained(() => release(path, pieces));
    if (onRelease.length && !this.#host.hasStopped()) for (const released of onRelease) released();
  }

  #append(...pieces: Piece[]): void {
    for (const piece of pieces) {
      this.#pieces.push(piece);
      this.#size += piece.length;
    }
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

const bytesOf = (content: string | Uint8Array): Buffer =>
  typeof content === 'string' ? Buffer.from(content) : Buffer.from(content.buffer, content.byteOffset, content.length);

function release(path: string, pieces: Piece[]): void {
  const held = lock(path);
  try {
    writePieces(`${path}.json`, pieces);
  } catch (error) {
    // If the half file can't be removed, its lock stays, so the host never reads it.
    remove(`${path}.json`);
    remove(held);
    throw error;
  }
  remove(held);
}

/** A multiple of three, so that the slices' Base64 joins up. */
const sliceBytes = 3 * 32_768;
const outgoing = Buffer.allocUnsafeSlow(1 << 20);

/** Goes through one buffer, so a large document is never held a second time as Base64. */
function writePieces(path: string, pieces: Piece[]): void {
  const file = patiently(() => openSync(path, 'w'));
  let used = 0;
  const drain = (): void => {
    writeFileSync(file, outgoing.subarray(0, used));
    used = 0;
  };
  const put = (text: string, encoding: 'utf8' | 'latin1'): void => {
    const mostBytes = text.length * 3;
    if (used + mostBytes > outgoing.length) drain();
    if (mostBytes > outgoing.length) writeFileSync(file, text);
    else used += outgoing.write(text, used, encoding);
  };
  try {
    for (const piece of pieces) {
      if (typeof piece === 'string') put(piece, 'utf8');
      else
        for (let at = 0; at < piece.length; at += sliceBytes)
          put(piece.toString('base64', at, at + sliceBytes), 'latin1');
    }
    drain();
  } finally {
    closeSync(file);
  }
}

function lock(path: string): string {
  patiently(() => writeFileSync(path + lockExtension, ''));
  return path + lockExtension;
}

const remove = (path: string): void => patiently(() => rmSync(path, { force: true }));
