// `only_new`: which rows earlier runs handed over, and which pages need not even be downloaded.
import { createHash } from 'node:crypto';
import type { HttpResponse } from '../net/types.ts';
import type { Memory } from './memory/memory.ts';
import type { Job, PageReading, Reading, Row } from './types.ts';

interface RememberedPage {
  /** What the page was read for. With other parameters it could give other rows. */
  purpose: string;
  etag?: string;
  modified?: string;
  held: Pick<PageReading, 'links' | 'feeds'> | Listing;
}

type Listing = Extract<Reading, { is: 'listing' }>;

/** A longer feed or sitemap is downloaded each time rather than copied into the memory. */
const maxListingChars = 1_000_000;

/** These differ from run to run though the row is the same; a date does when the page says "3 hours ago". */
const restlessColumns = new Set(['Fetched', 'Depth', 'Published']);

export class OnlyNew {
  readonly #memory: Memory<string | RememberedPage>;
  readonly #params: string;
  #flushing: NodeJS.Immediate | undefined;

  /** `params` is everything that shapes a page's rows. */
  constructor(memory: Memory<string | RememberedPage>, params: string) {
    this.#memory = memory;
    this.#params = digest(params);
  }

  close(): void {
    clearImmediate(this.#flushing);
    this.#memory.close();
  }

  /** For a new or changed row, a function that remembers it. */
  ifNew(row: Row): (() => void) | undefined {
    const columns = Object.entries(row.columns).filter(([name]) => !restlessColumns.has(name));
    const print = digest(JSON.stringify([row.title, columns]), row.content);
    const key = `row ${row.docurl}`;
    return this.#memory.get(key) === print ? undefined : () => this.#remember(key, print);
  }

  /** Headers that let the site answer 304. */
  validators(job: Job): Record<string, string> {
    const { etag, modified } = this.#page(job) ?? {};
    return { ...(etag && { 'if-none-match': etag }), ...(modified && { 'if-modified-since': modified }) };
  }

  /** What a page that answered 304 held last time. */
  recall(job: Job): Reading | undefined {
    const held = this.#page(job)?.held;
    if (!held || 'entries' in held) return held;
    return { is: 'page', ...held, skipped: 'unchanged', rows: [], requests: [], counts: [] };
  }

  /** Call once all the page's rows are released. A page that leads to requests is always read afresh. */
  rememberPage(job: Job, response: HttpResponse, { links, feeds, requests }: PageReading): void {
    if (!requests.length) this.#rememberAnswer(job, response, { links, feeds });
  }

  /** Its entries are kept, since some may yet fail or change. */
  rememberListing(job: Job, response: HttpResponse, listing: Listing): void {
    const chars = listing.entries.reduce((sum, { url, text = '' }) => sum + url.length + text.length, 0);
    if (chars <= maxListingChars) this.#rememberAnswer(job, response, listing);
  }

  #rememberAnswer(job: Job, { headers }: HttpResponse, held: RememberedPage['held']): void {
    const { etag, 'last-modified': modified } = headers;
    if (job.task.method || !(etag || modified)) return;
    this.#remember(pageKey(job), { purpose: this.#purpose(job), etag, modified, held });
  }

  /** One write serves all the rows of a result file. */
  #remember(key: string, value: string | RememberedPage): void {
    this.#memory.set(key, value);
    this.#flushing ??= setImmediate(() => {
      this.#flushing = undefined;
      this.#memory.flush();
    });
  }

  #page(job: Job): RememberedPage | undefined {
    const page = this.#memory.get(pageKey(job));
    return typeof page === 'object' && page.purpose === this.#purpose(job) ? page : undefined;
  }

  #purpose({ wantsRows, wantsLinks, wantsFeeds }: Job): string {
    return this.#params + [wantsRows, wantsLinks, wantsFeeds].map(Number).join('');
  }
}

/** A digest, since an address may hold a token. */
const pageKey = ({ task }: Job): string => `page ${digest(task.key, task.redirects ? task.url : '')}`;

function digest(...parts: (string | Uint8Array)[]): string {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(part);
  return hash.digest('base64url').slice(0, 22);
}
