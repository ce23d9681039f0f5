// Fetches the images and CSS that a row names by address.
import { sniff } from '../extract/sniff.ts';
import { decodeCss, inlineCss } from '../html/css.ts';
import { restoreUrl } from '../html/snapshot.ts';
import { describeFailure, failureOf, PageError } from '../messages/reasons.ts';
import { inBoth } from '../messages/text.ts';
import { isSuccess, statusFailure } from './answers.ts';
import type { Fetch, Log, Row } from './types.ts';

interface File {
  url: string;
  bytes: Uint8Array;
  mime: string;
  charset?: string;
}

/** A site's pages share most of their files, so the latest are kept. */
const keptBytes = 64_000_000;

export class RowFiles {
  readonly #fetch: Fetch;
  readonly #log: Log;
  readonly #kept = new Map<string, Promise<File | undefined>>();
  #bytes = 0;

  constructor(fetch: Fetch, log: Log) {
    this.#fetch = fetch;
    this.#log = log;
  }

  /** The row with its files' bytes. For a file that can't be had, the content points back at the site. */
  async gather(row: Row): Promise<Row> {
    const files: Record<string, Uint8Array> = {};
    let { content } = row;
    const fetching = Object.entries(row.files ?? {}).map(
      async ([name, file]) =>
        [name, file instanceof Uint8Array ? file : ((await this.#whole(file)) ?? file.url)] as const,
    );
    for (const [name, got] of await Promise.all(fetching)) {
      if (typeof got !== 'string') files[name] = got;
      else if (typeof content === 'string') content = restoreUrl(content, name, got);
    }
    return { ...row, content, files };
  }

  /** Each name must occur in the content, so what only a style sheet refers to goes inside it. */
  async #whole({ url, isCss }: { url: string; isCss?: boolean }): Promise<Uint8Array | undefined> {
    const file = await this.#get(url);
    if (!file || !isCss) return file?.bytes;
    return Buffer.from(await inlineCss(decodeCss(file.bytes, file.charset), file.url, (inner) => this.#get(inner)));
  }

  #get(url: string): Promise<File | undefined> {
    const file = this.#kept.get(url) ?? this.#download(url);
    this.#kept.set(url, file);
    return file;
  }

  async #download(url: string): Promise<File | undefined> {
    try {
      const response = await this.#fetch({ url });
      if (!isSuccess(response.status)) throw new PageError('http', statusFailure(response).detail);
      const { body: bytes, headers } = response;
      this.#bytes += bytes.length;
      if (this.#bytes > keptBytes) {
        this.#kept.clear();
        this.#bytes = 0;
      }
      const { mime, charset } = sniff(bytes, headers['content-type']);
      // Many sites answer a missing file with one of their pages.
      if (/^\s*<(?:!doctype html|html)/i.test(String.fromCharCode(...bytes.subarray(0, 100)))) {
        throw new PageError('http', { en: 'a page in place of the file', ru: 'страница вместо файла' });
      }
      return { url: response.url, bytes, mime: headers['content-type']?.split(';', 1)[0] ?? mime, charset };
    } catch (error) {
      const why = describeFailure(failureOf(error));
      const left = { en: 'A file was left out', ru: 'Файл пропущен' };
      this.#log.info(inBoth((lang) => `${left[lang]}: ${url}: ${why[lang]}`));
      return undefined;
    }
  }
}
