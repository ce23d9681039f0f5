// Follows a run's log for what the user should hear. Scrapers made with the SDK write lines that we understand.
import { closeSync, openSync, readdirSync, readSync } from 'node:fs';
import { join } from 'node:path';

export interface LoggedFailure {
  url: string;
  /** A key of `reasons`. */
  reason: string;
  explanation: string;
}

const keptLines = 10_000;
const blockBytes = 1 << 18;
const warningLine = /^\S+ WARN +(.*)$/gm;
const failureText = /^(.+?) \[([a-z-]+)\] (.*)$/;

export class RunLog {
  /** The first 10,000 URLs that failed. */
  readonly failures: LoggedFailure[] = [];
  failureCount = 0;
  /** The first 10,000 warnings that are not about one failed URL. */
  readonly warnings: string[] = [];
  readonly #folder: string;
  readonly #readBytes = new Map<string, number>();
  readonly #block = Buffer.allocUnsafe(blockBytes);

  constructor(folder: string) {
    this.#folder = folder;
  }

  files(): string[] {
    return readdirSync(this.#folder, { withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(this.#folder, entry.name));
  }

  /** Takes in the whole lines that have been written since the last call. */
  catchUp(): void {
    try {
      for (const path of this.files()) this.#follow(path);
    } catch {
      // The log is the scraper's own: it may rotate it, or hold it closed to readers. That must not end the run.
    }
  }

  #follow(path: string): void {
    const file = openSync(path, 'r');
    try {
      for (let position = this.#readBytes.get(path) ?? 0; ; ) {
        const bytes = this.#block.subarray(0, readSync(file, this.#block, 0, blockBytes, position));
        const length = bytes.lastIndexOf('\n') + 1 || (bytes.length === blockBytes ? blockBytes : 0);
        if (!length) return;
        for (const [, text = ''] of bytes.toString('utf8', 0, length).matchAll(warningLine)) this.#hear(text);
        position += length;
        this.#readBytes.set(path, position);
      }
    } finally {
      closeSync(file);
    }
  }

  #hear(text: string): void {
    const [, url, reason = '', explanation = ''] = failureText.exec(text) ?? [];
    if (url === undefined) {
      if (this.warnings.length < keptLines) this.warnings.push(text);
    } else if (++this.failureCount <= keptLines) {
      this.failures.push({ url, reason, explanation });
    }
  }
}
