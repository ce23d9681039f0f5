import { parseRobots, type Robots } from '../frontier/robots.ts';
import { originOf } from '../frontier/urls.ts';
import { resolveUrl } from '../html/links.ts';
import { type Failure, failureOf } from '../messages/reasons.ts';
import { isSuccess } from './answers.ts';
import type { Fetch } from './types.ts';

const agent = 'polyscrape';

/** Each origin's robots.txt, fetched once before its first page. */
export class RobotsGate {
  readonly #fetch: Fetch;
  readonly #slowTo: (url: string, delayMs: number) => void;
  readonly #origins = new Map<string, Promise<void> | Robots | Failure>();

  constructor(fetch: Fetch, slowTo: (url: string, delayMs: number) => void) {
    this.#fetch = fetch;
    this.#slowTo = slowTo;
  }

  check(url: string): Promise<void> | Failure | undefined {
    const known = this.#known(originOf(url));
    if (known instanceof Promise || 'reason' in known) return known;
    return known.allows(url) ? undefined : { reason: 'robots' };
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
      const { status, body } = await this.#fetch({ url: `${origin}/robots.txt` });
      if (status >= 500 || status === 429) return { reason: 'robots-down', detail: `HTTP ${status}` };
      const rules = parseRobots(isSuccess(status) ? new TextDecoder().decode(body) : '', agent);
      if (rules.crawlDelayMs) this.#slowTo(`${origin}/`, rules.crawlDelayMs);
      return rules;
    } catch (error) {
      const failure = failureOf(error);
      const isMissing = ['redirects', 'bad-url', 'too-large', 'not-text'].includes(failure.reason);
      // Otherwise the site itself is out of reach, and that is the cause to name.
      return isMissing ? parseRobots('', agent) : failure;
    }
  }
}
