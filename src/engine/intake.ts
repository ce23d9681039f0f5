// Which addresses become tasks: depth, scope, filters, traps, feeds and sitemaps.
import type { Frontier } from '../frontier/frontier.ts';
import { urlMatcher } from '../frontier/patterns.ts';
import type { Scope } from '../frontier/scope.ts';
import { hasGrown, maxStaleness, Staleness } from '../frontier/traps.ts';
import { cleanUrl, originOf, siteOf } from '../frontier/urls.ts';
import type { Failure } from '../messages/reasons.ts';
import { limits } from '../net/limits.ts';
import { firstUrl } from './answers.ts';
import type { Tally } from './tally.ts';
import type { CrawlSettings, Job, PageReading, Pulse, Reading, Request, Task } from './types.ts';

/** A link with such an ending is not worth a request, unless it names a wiki's page, as `File:Map.png` does. */
const media =
  /^[^?]*\/[^/?:]*\.(jpe?g|png|gif|webp|avif|svg|ico|bmp|css|woff2?|ttf|mp[34]|avi|mkv|mov|webm|ogg|wav|exe|msi|iso)$/i;

/** An index may list indexes, but not for ever. */
const maxIndexNesting = 10;

interface IntakeParts {
  settings: CrawlSettings;
  scope: Scope;
  tally: Tally;
  pulse: Pulse;
}

export class Intake {
  readonly #settings: CrawlSettings;
  readonly #frontier: Frontier<Task>;
  readonly #scope: Scope;
  readonly #tally: Tally;
  readonly #pulse: Pulse;
  readonly #isIncluded: (url: string) => boolean;
  readonly #isExcluded: (url: string) => boolean;
  readonly #staleness = new Staleness();
  readonly #listPages = new Set<string>();
  /** How each typed site was first spelled. */
  readonly #origins = new Map<string, string>();

  constructor(frontier: Frontier<Task>, { settings, scope, tally, pulse }: IntakeParts) {
    this.#pulse = pulse;
    this.#settings = settings;
    this.#frontier = frontier;
    this.#scope = scope;
    this.#tally = tally;
    this.#isIncluded = settings.include ? urlMatcher(settings.include) : () => true;
    this.#isExcluded = settings.exclude ? urlMatcher(settings.exclude) : () => false;
  }

  addTyped(request: Request): void {
    this.#addRoot(request.url);
    this.#add({ ...request, via: 'typed', depth: 0, key: keyOf(request) });
  }

  /** A feed or sitemap that the site pointed to. */
  addListing(url: string, depth: number, staleness?: number): void {
    this.#add({ url, via: 'listing', depth, key: this.pageKey(url), staleness });
  }

  /** Returns whether it is new to the run. */
  addFollowed(request: Request, depth: number): boolean {
    // Outside `include`, a plain link to the same page would give no row, so it is not the same work.
    const key = this.#isIncluded(request.url) ? keyOf(request) : `followed ${keyOf(request)}`;
    return this.#add({ ...request, via: 'followed', depth, key });
  }

  /** Many sites answer any page number past the end with their last page. */
  addNext(request: Request, depth: number): void {
    const { after } = request;
    if (after && this.#listPages.has(after)) return;
    if (after) this.#listPages.add(after);
    this.addFollowed(request, depth);
  }

  addLinks(from: Task, { links, feeds = [], text }: Pick<PageReading, 'links'> & Partial<PageReading>): void {
    for (const url of feeds) this.addListing(url, from.depth);
    const depth = from.depth + 1;
    const staleness = text === undefined ? undefined : this.#staleness.after(from.staleness ?? 0, from.url, text);
    for (const url of links) {
      const key = this.pageKey(url);
      if (this.#frontier.knows(key, depth) || !this.#scope.has(url)) continue;
      this.#add({ url, via: 'link', depth, key, staleness });
    }
  }

  addEntries(from: Task, { kind, entries }: Extract<Reading, { is: 'listing' }>): void {
    const wasSought = from.via !== 'link' || this.#settings.discover.includes(kind === 'feed' ? 'feeds' : 'sitemaps');
    if (!wasSought) {
      if (this.wants(from).wantsLinks) this.addLinks(from, { links: entries.map(({ url }) => url) });
      return;
    }
    const { depth } = from;
    for (const entry of entries) {
      this.#pulse();
      const { url } = entry;
      const key = this.pageKey(url);
      if (this.#frontier.knows(key, depth)) continue;
      if (this.#settings.isOld(entry.date)) this.#tally.skip(url, 'old');
      else if (kind === 'index') this.addListing(url, depth, (from.staleness ?? 0) + maxStaleness / maxIndexNesting);
      else if (kind === 'feed') this.#add({ url, via: 'entry', depth, key, entry });
      else if (!this.#scope.has(url)) this.#tally.skip(url, 'off-site');
      else if (depth >= this.#settings.depth && !this.#isIncluded(url)) this.#tally.skip(url, 'not-included');
      else this.#add({ url, via: 'entry', depth, key });
    }
  }

  /** A typed address may move anywhere, and the crawl goes on there. */
  noteRedirect(hop: Task): void {
    if (hop.via === 'typed') this.#addRoot(hop.url);
  }

  /** Sites link to their own pages with and without `www.`, by http and https. All four are one page. */
  pageKey(url: string): string {
    const address = cleanUrl(url);
    const origin = originOf(address);
    const typed = this.#origins.get(siteOf(address)) ?? origin;
    return typed === origin ? address : typed + address.slice(origin.length);
  }

  /** Why the run's rules forbid this request, if they do. */
  check(task: Task): Failure | undefined {
    const { url, via } = task;
    if (url.length > limits.urlLength) return { reason: 'long-url' };
    if (this.#isExcluded(url)) return { reason: 'excluded' };
    const isBound = via === 'link' || (via === 'entry' && !task.entry);
    if (isBound && task.redirects && !this.#scope.has(url)) return { reason: 'off-site' };
    if ((task.staleness ?? 0) >= maxStaleness || (via === 'link' && hasGrown(url))) return { reason: 'trap' };
    return via === 'link' && media.test(url) ? { reason: 'not-text' } : undefined;
  }

  wants(task: Task): Pick<Job, 'wantsRows' | 'wantsLinks' | 'wantsFeeds'> {
    const { depth, discover } = this.#settings;
    const isPage = task.via !== 'listing';
    return {
      wantsRows: isPage && (task.via === 'followed' || this.#isIncluded(task.url) || this.#isIncluded(firstUrl(task))),
      wantsLinks: isPage && task.depth < depth && discover.includes('links'),
      wantsFeeds: isPage && discover.includes('feeds') && (task.via === 'typed' || task.via === 'link'),
    };
  }

  #addRoot(url: string): void {
    this.#scope.addRoot(url);
    if (!this.#origins.has(siteOf(url))) this.#origins.set(siteOf(url), originOf(url));
  }

  #add(task: Task): boolean {
    this.#pulse();
    return this.#frontier.add(task);
  }
}

function keyOf({ url, method, body, id }: Request): string {
  const address = cleanUrl(url);
  return method || body || id ? JSON.stringify([address, method, body, id]) : address;
}
