import { sniff } from '../extract/sniff.ts';
import { parseRobots, type Robots } from '../frontier/robots.ts';
import { originOf } from '../frontier/urls.ts';
import { decode } from '../html/decode.ts';
import { resolveUrl } from '../html/links.ts';
import { type Failure, failureOf } from '../messages/reasons.ts';
import { isSuccess, maxWaitMs } from './answers.ts';
import type { Fetch } from './types.ts';

const agent = 'polyscrape';

/** Each origin's robots.txt, fetched once before its first page. */
export class RobotsGate {
  readonly #fetch: Fetch;
  readonly #slowTo: (url: string, delayMs: number) => void;
  readonly #origins = new Map<string, Promise<void> | Robots | Failure>();
  /** A site whose `Crawl-delay` is too long to wait out gives one page a run. */
  readonly #onlyPages = new Map<Robots, string>();

  constructor(fetch: Fetch, slowTo: (url: string, delayMs: number) => void) {
    this.#fetch = fetch;
    this.#slowTo = slowTo;
  }

  check(url: string): Promise<void> | Failure | undefined {
    const known = this.#known(originOf(url));
    if (known instanceof Promise || 'reason' in known) return known;
    if (!known.allows(url)) return { reason: 'robots' };
    const { crawlDelayMs = 0 } = known;
    if (crawlDelayMs <= maxWaitMs) return undefined;
    if (!this.#onlyPages.has(known)) this.#onlyPages.set(known, url);
    const detail = `robots.txt, Crawl-delay: ${crawlDelayMs / 1000}`;
    return this.#onlyPages.get(known) === url ? undefined : { reason: 'long-wait', detail };
  }

  async sitemaps(origin: string): Promise<string[]> {
    await this.#known(origin);
    const known = this.#known(origin);
    return 'sitemaps' in known ? known.sitemaps.flatMap((href) => resolveUrl(href, origin) ?? []) : [];
  }

  #known(origin: string): Promise<void> | Robots | Failure {
    const known = this.#origins.get(origin) ?? this.#read(origin).then((read) => void this.#origins.set(origin, read));
    this.#origins.set(origin, known);
    return known;
  }

  /** By RFC 9309, a file that isn't there allows everything, and a server that fails allows nothing. */
  async #read(origin: string): Promise<Robots | Failure> {
    try {
      const { status, body, headers } = await this.#fetch({ url: `${origin}/robots.txt` });
      if (status >= 500 || status === 429) return { reason: 'robots-down', detail: `HTTP ${status}` };
      const rules = parseRobots(
        isSuccess(status) ? decode(body, sniff(body, headers['content-type'])).text : '',
        agent,
      );
      const { crawlDelayMs = 0 } = rules;
      if (crawlDelayMs <= maxWaitMs) this.#slowTo(`${origin}/`, crawlDelayMs);
      return rules;
    } catch (error) {
      const failure = failureOf(error);
      const isMissing = ['redirects', 'bad-url', 'too-large', 'not-text'].includes(failure.reason);
      // Otherwise the site itself is out of reach, and that is the cause to name.
      return isMissing ? parseRobots('', agent) : failure;
    }
  }
}
