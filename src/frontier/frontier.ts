// What to fetch next, and when. Each site has its own queue and pace, so a slow one never holds up the others.
import type { Failure } from '../messages/reasons.ts';
import { Fingerprints } from './fingerprints.ts';
import { Line, type Queue } from './line.ts';
import { Pace, type PaceSettings } from './pace.ts';
import { checkRoom } from './room.ts';
import { SiteQueue } from './site-queue.ts';
import { siteOf } from './urls.ts';

/** Plain JSON. */
export interface Queued {
  url: string;
  depth: number;
  /** Tasks with the same key are the same work. */
  key: string;
}

export interface FrontierOptions<T> {
  paceOf(site: string): PaceSettings;
  /** How many new tasks may begin. */
  allowance: number;
  /** Whether a task that has begun runs again when it turns out to be shallower, for its links' sake. */
  depthMatters: boolean;
  /** Asked just before a task's turn: why it may not be fetched, or what its site must wait for first. */
  check(task: T): Failure | Promise<unknown> | undefined;
  /** The task has begun, but will not be fetched. */
  refused(task: T, failure: Failure): void;
  /** Some task may have become due. */
  wake(): void;
}

interface Site<T extends Queued> {
  pace: Pace;
  fresh: SiteQueue<T>;
  /** Retries and redirects. */
  resumed: Line<T>;
  /** The run's own needs, such as robots.txt. They go even while the site waits. */
  errands: Line<T>;
  isWaiting: boolean;
  timer?: NodeJS.Timeout;
}

/** In `#seen`, for a page that needs no visit at any depth. */
const visited = -1;

export class Frontier<T extends Queued> {
  readonly #options: FrontierOptions<T>;
  readonly #sites = new Map<string, Site<T>>();
  /** Sites that may have a task due, in the order of their turns. */
  readonly #ready = new Set<Site<T>>();
  /** The least depth at which each key was added. */
  readonly #seen = new Fingerprints();
  #allowance: number;
  /** New tasks that have not begun. */
  waiting = 0;
  /** Tasks that have begun and not finished. */
  begun = 0;

  constructor(options: FrontierOptions<T>) {
    this.#options = options;
    this.#allowance = options.allowance;
  }

  get isExhausted(): boolean {
    return !this.begun && !(this.waiting && this.#allowance > 0);
  }

  knows(key: string, depth: number): boolean {
    return (this.#seen.get(key) ?? Number.POSITIVE_INFINITY) <= depth;
  }

  /** Queues a task unless it is known. Returns whether its key is new to the run. */
  add(task: T): boolean {
    if (this.knows(task.key, task.depth)) return false;
    checkRoom(this.#seen.size);
    const isNew = this.#seen.set(task.key, task.depth);
    this.waiting++;
    const site = this.#site(task.url);
    site.fresh.push(task);
    this.#ready.add(site);
    return isNew;
  }

  /** For a page that was reached by a redirect. */
  markSeen(key: string): void {
    this.#seen.set(key, visited);
  }

  addErrand(task: T): void {
    const site = this.#site(task.url);
    site.errands.push(task);
    this.#wake(site);
  }

  /** Queues a task that has begun, ahead of the new ones. */
  resume(task: T): void {
    const site = this.#site(task.url);
    site.resumed.push(task);
    this.#wake(site);
  }

  /** A task that may start now. Call `release` when its request ends, and `finish` when all of it has. */
  next(): T | undefined {
    for (const site of this.#ready) {
      this.#ready.delete(site);
      const task = this.#take(site);
      if (!task) continue;
      this.#ready.add(site);
      return task;
    }
    return undefined;
  }

  /** Like `next`, when only errands may start. */
  nextErrand(): T | undefined {
    for (const site of this.#ready) {
      const task = site.errands.peek() && this.#take(site);
      if (task) return task;
    }
    return undefined;
  }

  release(url: string): void {
    const site = this.#site(url);
    site.pace.end();
    this.#wake(site);
  }

  /** `firstUrl` is where the task began, before any redirect. */
  finish(task: T, firstUrl: string): void {
    this.begun--;
    const site = this.#site(firstUrl);
    site.fresh.finish(task);
    this.#wake(site);
  }

  /** Gives back the allowance of a task that turned out not to be a page. */
  refund(): void {
    if (this.#allowance++ === 0) for (const site of this.#sites.values()) this.#wake(site);
  }

  paceOf(url: string): Pace {
    return this.#site(url).pace;
  }

  close(): void {
    for (const site of this.#sites.values()) clearTimeout(site.timer);
  }

  #take(site: Site<T>): T | undefined {
    while (!site.pace.isFull) {
      const line = this.#dueLine(site);
      const task = line?.peek();
      if (!line || !task) break;
      const isFresh = line !== site.errands && line !== site.resumed;
      if (isFresh && this.#seen.get(task.key) !== task.depth) {
        // It was since queued again at a lesser depth, or reached by a redirect.
        site.fresh.finish(line.shift() as T);
        this.waiting--;
        continue;
      }
      const obstacle = line === site.errands ? undefined : this.#options.check(task);
      if (obstacle instanceof Promise) {
        this.#hold(site, obstacle);
        continue;
      }
      if (!obstacle && !this.#isDue(site)) break;
      line.shift();
      if (isFresh) this.#begin(task, !obstacle);
      if (!obstacle) {
        site.pace.start(performance.now());
        return task;
      }
      this.#options.refused(task, obstacle);
    }
    return undefined;
  }

  #dueLine(site: Site<T>): Queue<T> | undefined {
    if (site.errands.peek()) return site.errands;
    if (site.isWaiting) return undefined;
    const fresh = this.#allowance > 0 ? site.fresh.due() : undefined;
    // A failing site is probed with new pages, or the first few would spend all their tries on its outage.
    return site.resumed.peek() && !(site.pace.isFailing && fresh?.peek()) ? site.resumed : fresh;
  }

  #begin(task: T, isFetched: boolean): void {
    this.waiting--;
    this.begun++;
    if (isFetched) this.#allowance--;
    if (!this.#options.depthMatters) this.markSeen(task.key);
  }

  /** If the site's pace says not yet, sets a timer for when it will be. */
  #isDue(site: Site<T>): boolean {
    const waitMs = site.pace.dueAt - performance.now();
    if (waitMs <= 0) return true;
    clearTimeout(site.timer);
    site.timer = setTimeout(() => this.#wake(site), waitMs);
    return false;
  }

  #hold(site: Site<T>, until: Promise<unknown>): void {
    site.isWaiting = true;
    void until.finally(() => {
      site.isWaiting = false;
      this.#wake(site);
    });
  }

  #wake(site: Site<T>): void {
    this.#ready.add(site);
    this.#options.wake();
  }

  #site(url: string): Site<T> {
    const name = siteOf(url);
    let site = this.#sites.get(name);
    if (!site) {
      const pace = new Pace(this.#options.paceOf(name));
      site = { pace, fresh: new SiteQueue(), resumed: new Line(), errands: new Line(), isWaiting: false };
      this.#sites.set(name, site);
    }
    return site;
  }
}
