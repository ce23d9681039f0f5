import type { Page, Request } from 'playwright-core';
import type { Waiting } from './in-page/watch.ts';

/** After this many answers, the same request again is polling. */
const repeatsOfRoutine = 2;
/** A script that never reads an answer's body never finishes its request. */
const unreadBodyMs = 500;
/** Nor does the page ever hear the end of some requests, such as a shared worker's script. */
const unheardMs = 2000;
const rememberedKinds = 10_000;

const watchedTypes = ['document', 'script', 'stylesheet', 'xhr', 'fetch', 'other'];

/** Whether each kind of request has ever been answered. One that only hangs is a long poll, and is waited for once. */
export type Habits = Map<string, 'answers' | 'hangs'>;

/**
 * The requests that a tab's page is waiting for. These events come from the page's own thread, in order with its
 * answers to us, so a request can't slip between two looks at the page.
 */
export class Traffic {
  /** Goes up whenever a request starts or ends. */
  events = 0;
  readonly #habits: Habits;
  readonly #pending = new Map<Request, { kind: string; overAt: number }>();
  readonly #answers = new Map<string, number>();
  #wake?: () => void;

  constructor(page: Page, habits: Habits) {
    this.#habits = habits;
    page.on('request', (request) => {
      if (!watchedTypes.includes(request.resourceType()) || request.frame() !== page.mainFrame()) return;
      // The old page's requests may never be heard of again.
      if (request.isNavigationRequest()) this.#pending.clear();
      this.#pending.set(request, { kind: kindOf(request), overAt: performance.now() + unheardMs });
      this.events++;
    });
    page.on('response', (response) => {
      const entry = this.#pending.get(response.request());
      if (!entry) return;
      if (response.request().resourceType() === 'fetch') entry.overAt = performance.now() + unreadBodyMs;
      this.#remember(entry.kind, 'answers');
    });
    page.on('requestfinished', (request) => this.#end(request));
    page.on('requestfailed', (request) => this.#end(request));
  }

  /** After a new page, a scroll or a click, every request counts as new. */
  startOver(): void {
    this.#answers.clear();
  }

  /** `unanswered` holds the addresses that the relay is still fetching. */
  waiting(unanswered: string[]): Waiting {
    const now = performance.now();
    for (const [request, entry] of this.#pending) {
      if (unanswered.includes(request.url())) entry.overAt = now + unheardMs;
      else if (now > entry.overAt) this.#end(request);
    }

    const isRoutine = (kind: string): boolean =>
      (this.#answers.get(kind) ?? 0) >= repeatsOfRoutine || this.#habits.get(kind) === 'hangs';
    if ([...this.#pending.values()].some(({ kind }) => !isRoutine(kind))) return 'work';
    return this.#pending.size ? 'routine' : 'nothing';
  }

  /** Resolves when no request is left, or after `longestMs`. */
  idle(longestMs: number): Promise<void> {
    if (!this.#pending.size) return Promise.resolve();
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, longestMs);
      this.#wake = (): void => resolve(clearTimeout(timer));
    });
  }

  /** Stops waiting for the requests that are left. Returns their addresses. */
  giveUp(): string[] {
    const left = [...this.#pending];
    for (const [, { kind }] of left) if (!this.#habits.has(kind)) this.#remember(kind, 'hangs');
    this.#pending.clear();
    return left.map(([request]) => request.url());
  }

  #end(request: Request): void {
    const entry = this.#pending.get(request);
    if (!entry) return;
    this.#pending.delete(request);
    this.#answers.set(entry.kind, (this.#answers.get(entry.kind) ?? 0) + 1);
    this.events++;
    if (!this.#pending.size) this.#wake?.();
  }

  #remember(kind: string, habit: 'answers' | 'hangs'): void {
    if (this.#habits.size >= rememberedKinds) this.#habits.clear();
    this.#habits.set(kind, habit);
  }
}

/** Polls differ from one another only in a counter, a time or a random number. */
function kindOf(request: Request): string {
  const [address, query = ''] = request.url().slice(0, 500).split('?', 2);
  return `${address}?${`${query} ${request.postData()?.slice(0, 200) ?? ''}`.replace(/[\w.]+/g, withoutNumber)}`;
}

const withoutNumber = (word: string): string => (/\d/.test(word) ? '' : word);
