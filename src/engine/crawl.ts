// One run: takes addresses in, turns outcomes into rows and more tasks, and knows when all is done.
import type { Scope } from '../frontier/scope.ts';
import { originOf } from '../frontier/urls.ts';
import type { Failure, Reason } from '../messages/reasons.ts';
import type { Message } from '../messages/text.ts';
import type { HttpResponse } from '../net/types.ts';
import { firstUrl, statusFailure } from './answers.ts';
import { Dispatcher } from './dispatcher.ts';
import { Handover } from './handover.ts';
import { Intake } from './intake.ts';
import type { OnlyNew } from './only-new.ts';
import type { Session } from './session.ts';
import type { Tally } from './tally.ts';
import type { CrawlSettings, Fetch, Job, Log, Outcome, Pulse, Request, RowSink, Runner, Task, Yield } from './types.ts';

export interface CrawlParts {
  settings: CrawlSettings;
  scope: Scope;
  session: Session;
  runner: Runner;
  sink: RowSink;
  tally: Tally;
  log: Log;
  onlyNew?: OnlyNew;
  pulse: Pulse;
  /** What the scraper makes of a failed task. `wantsRow` is the verdict of the `errors` parameter. */
  onFailure(task: Task, failure: Failure, wantsRow: boolean): Yield;
}

/** Met on the way, these are the run's rules at work rather than something gone wrong. */
const routine = new Set<Reason>(['excluded', 'off-site', 'not-text', 'no-rows']);
/** After these, a typed page's site may still have a sitemap to read. */
const siteIsUp = new Set<Reason>(['http', 'robots', 'excluded', 'garbled', 'needs-browser', 'render', 'handler']);

const namesNoFeed = (url: string): Message => ({
  en: `${url} names no feed. If the site has one, type its address.`,
  ru: `${url} не ссылается ни на одну ленту. Если лента у сайта есть, введите её адрес.`,
});

export class Crawl {
  readonly fetch: Fetch;
  readonly #parts: CrawlParts;
  readonly #dispatcher: Dispatcher;
  readonly #intake: Intake;
  readonly #handover: Handover;
  readonly #soughtOrigins = new Set<string>();
  /** Work outside the frontier that may still add to it. */
  #feeders = 0;
  #resolve = (): void => {};
  #reject = (_error: unknown): void => {};

  constructor(parts: CrawlParts) {
    const { settings, session } = parts;
    this.#parts = parts;
    this.#dispatcher = new Dispatcher(parts, {
      check: (task) => this.#intake.check(task),
      prepare: (job) => {
        Object.assign(job, this.#intake.wants(job.task));
        if (parts.onlyNew) Object.assign(job.headers, parts.onlyNew.validators(job));
      },
      redirected: (hop) => this.#intake.noteRedirect(hop),
      answered: (job, outcome) => this.#answered(job, outcome),
      failed: (task, failure, links) => this.#failed(task, failure, links),
      exhausted: () => this.#feeders || this.#resolve(),
      crashed: (error) => this.#reject(error),
    });
    this.fetch = this.#dispatcher.fetch;
    this.#intake = new Intake(this.#dispatcher.frontier, parts);
    const { secrets } = session;
    this.#handover = new Handover({
      ...parts,
      onlyNew: parts.onlyNew,
      secrets,
      fetch: this.fetch,
      maxRows: settings.maxRows,
    });
  }

  /** How many pages are known and not yet done. */
  get backlog(): number {
    return this.#dispatcher.frontier.waiting + this.#dispatcher.frontier.begun;
  }

  /** Ends when `start` has and no task is left, or at the row limit. */
  run(start: () => void | Promise<void>): Promise<void> {
    return new Promise<void>((resolve, reject) => {
      this.#resolve = resolve;
      this.#reject = reject;
      this.#feed(async () => start());
    }).finally(() => this.#dispatcher.close());
  }

  addTyped(request: Request): void {
    this.#parts.session.addTyped(request.url);
    this.#intake.addTyped(request);
    this.#dispatcher.wake();
  }

  /** For a typed word that is no address. */
  refuseTyped(text: string): void {
    this.#feed(() => this.#failed({ url: text, via: 'typed', depth: 0, key: text }, { reason: 'bad-url' }));
  }

  /** Takes what a handler made outside any page. Throws past the row limit, to end a loop that never would. */
  add(made: Yield): void {
    if (this.#handover.isFull) {
      this.#resolve();
      throw new Error('The row limit is reached');
    }
    this.#feed(() => this.#accept(made, 0));
  }

  #feed(work: () => Promise<void>): void {
    this.#feeders++;
    work().then(() => {
      this.#feeders--;
      this.#dispatcher.wake();
    }, this.#reject);
  }

  async #answered(job: Job, outcome: Outcome & { response: HttpResponse }): Promise<void> {
    const { task } = job;
    const { tally, onlyNew } = this.#parts;
    const { response } = outcome;
    const reading = response.status === 304 ? onlyNew?.recall(job) : outcome.reading;
    if (reading?.is !== 'page' && reading?.is !== 'listing') return this.#failed(task, statusFailure(response));

    tally.pages++;
    if (task.redirects && !task.id) this.#dispatcher.frontier.markSeen(this.#intake.pageKey(task.url));
    if (reading.is === 'listing') {
      tally.skip(task.url, 'listing');
      this.#dispatcher.frontier.refund();
      if (response.status !== 304) onlyNew?.rememberListing(job, response, reading);
      return this.#intake.addEntries(task, reading);
    }
    if (task.via === 'typed') this.#seekSitemaps(task.url);
    if (task.via === 'typed' && job.wantsFeeds && !reading.feeds.length) this.#parts.log.warn(namesNoFeed(task.url));
    if (!reading.rows.length) tally.skip(task.url, reading.skipped ?? 'no-rows');
    // A rendered page may change while its shell does not.
    const isRememberable = onlyNew && response.status !== 304 && !outcome.setCookies;
    const accepted = this.#accept(
      reading,
      task.depth,
      isRememberable ? () => onlyNew.rememberPage(job, response, reading) : undefined,
    );
    this.#intake.addLinks(task, reading);
    await accepted;
  }

  async #failed(task: Task, failure: Failure, links?: string[]): Promise<void> {
    const { settings, tally, onFailure } = this.#parts;
    const url = firstUrl(task);
    const wasAsked = task.via === 'typed' || task.via === 'followed';
    if (links) this.#intake.addLinks(task, { links });
    if (task.via === 'listing') this.#dispatcher.frontier.refund();
    if (task.via === 'typed' && siteIsUp.has(failure.reason)) this.#seekSitemaps(task.url);
    if (!wasAsked && routine.has(failure.reason)) return tally.skip(url, failure.reason);
    tally.fail(url, failure);
    const wantsRow = task.via === 'typed' ? settings.errors !== 'none' : settings.errors === 'all';
    if (task.via !== 'listing') await this.#accept(onFailure(task, failure, wantsRow), task.depth);
  }

  async #accept({ rows, requests, counts }: Yield, depth: number, released?: () => void): Promise<void> {
    this.#parts.tally.addCounts(counts);
    let broughtNews = rows.some((row) => !this.#handover.knows(row.docurl));
    for (const request of requests) if (!request.list && this.#intake.addFollowed(request, depth)) broughtNews = true;
    if (broughtNews) for (const request of requests) if (request.list) this.#intake.addNext(request, depth);
    await this.#handover.give(rows, released);
    if (this.#handover.isFull) this.#resolve();
  }

  #seekSitemaps(url: string): void {
    const origin = originOf(url);
    if (!this.#parts.settings.discover.includes('sitemaps') || this.#soughtOrigins.has(origin)) return;
    this.#soughtOrigins.add(origin);
    this.#feed(async () => {
      const named = await this.#dispatcher.robots.sitemaps(origin);
      for (const sitemap of named.length ? named : [`${origin}/sitemap.xml`]) this.#intake.addListing(sitemap, 0);
    });
  }
}
