// Sends due tasks to the runner and sees each through its redirects, retries and logins, to an answer or a failure.
import { Frontier } from '../frontier/frontier.ts';
import { siteOf } from '../frontier/urls.ts';
import { type Failure, failureOf, PageError } from '../messages/reasons.ts';
import { inBoth } from '../messages/text.ts';
import type { HttpResponse } from '../net/types.ts';
import * as answers from './answers.ts';
import { Logins } from './logins.ts';
import { type Remedy, retryRemedy } from './remedies.ts';
import { RobotsGate } from './robots-gate.ts';
import type { Session } from './session.ts';
import type { CrawlSettings, Fetch, Job, Log, Outcome, Runner, Task } from './types.ts';

/** What the dispatcher asks of the crawl, and tells it. */
export interface Owner {
  check(task: Task): Failure | undefined;
  /** Says what is wanted of the page, and may add headers. */
  prepare(job: Job): void;
  redirected(hop: Task): void;
  answered(job: Job, outcome: Outcome & { response: HttpResponse }): Promise<void>;
  failed(task: Task, failure: Failure, links?: string[]): Promise<void>;
  /** Nothing is under way, and nothing more may begin. */
  exhausted(): void;
  crashed(error: unknown): void;
}

const maxRequests = 1024;
/** Fetching waits while this much is fetched but not yet read and handed over. */
const maxUnreadPages = 64;
const maxUnreadBytes = 64_000_000;

export class Dispatcher {
  readonly frontier: Frontier<Task>;
  readonly robots: RobotsGate;
  readonly #settings: CrawlSettings;
  readonly #session: Session;
  readonly #runner: Runner;
  readonly #log: Log;
  readonly #owner: Owner;
  readonly #logins: Logins;
  readonly #errands = new Map<string, (result: HttpResponse | Failure) => void>();
  /** Sites that get no more requests, and why. */
  readonly #dropped = new Map<string, Failure>();
  #errandCount = 0;
  #requests = 0;
  #unreadPages = 0;
  #unreadBytes = 0;
  #isAwake = false;
  #isClosed = false;

  constructor(parts: { settings: CrawlSettings; session: Session; runner: Runner; log: Log }, owner: Owner) {
    this.#settings = parts.settings;
    this.#session = parts.session;
    this.#runner = parts.runner;
    this.#log = parts.log;
    this.#owner = owner;
    this.#logins = new Logins(parts.session, this.fetch);
    this.robots = new RobotsGate(this.fetch, (url, delayMs) => this.frontier.paceOf(url).slowTo(delayMs));
    this.frontier = new Frontier<Task>({
      allowance: parts.settings.maxPages,
      depthMatters: Number.isFinite(parts.settings.depth),
      paceOf: (site) => ({ ...parts.settings.site(site), startsSlowly: this.#logins.isBasic(`https://${site}/`) }),
      check: (task) => this.#check(task),
      refused: (task, failure) => void this.#fail(task, failure).catch(owner.crashed),
      wake: () => this.wake(),
    });
  }

  readonly fetch: Fetch = (request) =>
    new Promise((resolve, reject) => {
      const key = String(this.#errandCount++);
      this.#errands.set(key, (result) => {
        this.#errands.delete(key);
        if ('reason' in result) reject(new PageError(result.reason, result.detail));
        else resolve(result);
      });
      this.#resume({ ...request, via: 'errand', depth: 0, key });
    });

  /** Starts whatever is due, once the present step is over. */
  wake(): void {
    if (this.#isAwake) return;
    this.#isAwake = true;
    queueMicrotask(() => {
      this.#isAwake = false;
      for (let task = this.#next(); task; task = this.#next()) this.#run(task).catch(this.#owner.crashed);
      if (this.frontier.isExhausted) this.#owner.exhausted();
    });
  }

  close(): void {
    this.#isClosed = true;
    this.frontier.close();
  }

  #next(): Task | undefined {
    if (this.#isClosed || this.#requests >= maxRequests) return undefined;
    const isBehind = this.#unreadPages >= maxUnreadPages || this.#unreadBytes >= maxUnreadBytes;
    if (!isBehind) return this.frontier.next();
    // The unread pages may themselves be waiting for their files.
    return this.#errands.size ? this.frontier.nextErrand() : undefined;
  }

  #check(task: Task): Failure | Promise<void> | undefined {
    const site = siteOf(task.url);
    return (
      this.#owner.check(task) ??
      this.#dropped.get(site) ??
      (this.#settings.site(site).robots ? this.robots.check(task.url) : undefined) ??
      this.#logins.check(task.url)
    );
  }

  async #run(task: Task): Promise<void> {
    let unreadBytes: number | undefined;
    const fetched = (bytes: number): void => {
      if (unreadBytes !== undefined) return;
      unreadBytes = bytes;
      this.#requests--;
      this.#unreadPages++;
      this.#unreadBytes += bytes;
      this.frontier.release(task.url);
    };
    this.#requests++;
    // A redirect answers the request that began it, with the cookies of that moment.
    const sentAt = (task.redirects && task.sentAt) ?? performance.now();
    const job = this.#jobFor(task);
    if ('reason' in job) {
      fetched(0);
      await this.#fail(task, job);
    } else {
      const outcome = await this.#runner.run(job, fetched);
      if (this.#isClosed) return;
      if (outcome.response?.setCookies.length || outcome.setCookies) await this.#storeCookies(outcome);
      // The pace hears of the answer before the site's next request can go.
      const settled = this.#settle(job, outcome, sentAt);
      fetched(0);
      await settled;
    }
    this.#unreadPages--;
    this.#unreadBytes -= unreadBytes ?? 0;
    this.wake();
  }

  #jobFor(task: Task): Job | Failure {
    try {
      const { encoding, render } = this.#settings.site(siteOf(task.url));
      const headers = this.#session.headersFor(task);
      const { delayMs } = this.frontier.paceOf(task.url);
      const job: Job = { task, headers, delayMs, encoding, wantsRows: false, wantsLinks: false, wantsFeeds: false };
      if (task.via === 'errand') return job;
      job.render = this.#session.renderFor(task, render);
      this.#owner.prepare(job);
      return job;
    } catch (error) {
      return failureOf(error);
    }
  }

  async #storeCookies({ response, setCookies = [] }: Outcome): Promise<void> {
    const { cookies } = this.#session;
    if (response) await cookies.store(response.url, response.setCookies);
    for (const { url, header } of setCookies) await cookies.store(url, [header]);
  }

  async #settle(job: Job, outcome: Outcome, sentAt: number): Promise<void> {
    const { task } = job;
    const { response, reading } = outcome;
    const status = response?.status ?? 0;
    this.#log.debug(
      `${task.method ?? 'GET'} ${task.via === 'errand' ? task.url.split('?', 1)[0] : task.url} ${status}`,
    );

    const location = reading?.is === 'redirect' ? reading.url : response && answers.locationOf(response);
    if (location) return this.#redirect({ ...task, sentAt }, location, status);

    const failure = this.#failureIn(task, outcome);
    const pace = this.frontier.paceOf(task.url);
    const mayPass = failure && answers.triesFor(task, failure, status) > 1;
    if (response && !mayPass) pace.answered(outcome.waitedMs);
    const remedy = mayPass
      ? retryRemedy(task, failure, response, pace)
      : failure && this.#logins.remedyFor(task, failure, { status, sentAt });
    if (remedy) return this.#apply(remedy, task);
    if (task.via === 'errand' && response) return this.#errands.get(task.key)?.(response);
    if (failure) return this.#fail(task, failure, reading?.is === 'failure' ? reading.links : undefined);

    const { warning } = outcome;
    if (warning) this.#log.warn(inBoth((lang) => `${task.url} ${warning[lang]}`));
    this.#logins.gavePage(task);
    await this.#owner.answered(job, { ...outcome, response: response as HttpResponse });
    this.frontier.finish(task, answers.firstUrl(task));
  }

  #failureIn(task: Task, { response, reading }: Outcome): Failure | undefined {
    if (task.via !== 'errand' && this.#logins.isBounced(task)) return { reason: 'login-needed' };
    if (reading?.is === 'failure') return reading.failure;
    if (!response || answers.isSuccess(response.status) || response.status === 304) return undefined;
    return answers.statusFailure(response);
  }

  async #redirect(task: Task, location: string, status: number): Promise<void> {
    const hop = answers.redirected(task, location, status);
    if ('reason' in hop) return this.#fail(task, hop);
    this.#owner.redirected(hop);
    this.#resume(hop);
  }

  async #apply(remedy: Remedy, task: Task): Promise<void> {
    if (remedy.do === 'retry') {
      setTimeout(() => this.#resume(remedy.task), remedy.afterMs);
      return;
    }
    if (remedy.do === 'drop-site') this.#dropped.set(siteOf(task.url), remedy.failure);
    await this.#fail(task, remedy.failure);
  }

  #resume(task: Task): void {
    const dropped = this.#dropped.get(siteOf(task.url));
    if (task.via !== 'errand') this.frontier.resume(task);
    else if (dropped) this.#errands.get(task.key)?.(dropped);
    else this.frontier.addErrand(task);
  }

  async #fail(task: Task, failure: Failure, links?: string[]): Promise<void> {
    if (task.via === 'errand') return this.#errands.get(task.key)?.(failure);
    await this.#owner.failed(task, failure, links);
    this.frontier.finish(task, answers.firstUrl(task));
  }
}
