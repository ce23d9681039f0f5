// How hard one site may be pressed, from what the analyst asked and how the site has been answering.

export interface PaceSettings {
  concurrency: number;
  delayMs: number;
  /** Begin with one request at a time, so that a bad password is sent only once. */
  startsSlowly?: boolean;
}

const firstGapMs = 5;
const longestGapMs = 1000;
const firstRestMs = 25;
const longestRestMs = 5000;
/** Failures in a row that still look like chance. */
const chanceFailures = 2;
/** An answer is slow when it takes this long and several times the site's best. */
const slowMs = 2000;
const slowFactor = 4;
const downAfterMs = 120_000;
const downAfterFailures = 20;

export class Pace {
  readonly #concurrency: number;
  #delayMs: number;
  /** Requests allowed at once now. It falls fast and recovers by degrees. */
  #limit: number;
  /** A pause between requests, for a site that objects even to one at a time. It too recovers by degrees. */
  #gapMs = 0;
  #running = 0;
  #startedAt = Number.NEGATIVE_INFINITY;
  #restUntil = 0;
  #bestMs = Number.POSITIVE_INFINITY;
  #failures = 0;
  #failingSince = 0;

  constructor({ concurrency, delayMs, startsSlowly }: PaceSettings) {
    this.#concurrency = concurrency;
    this.#limit = startsSlowly ? 1 : concurrency;
    this.#delayMs = delayMs;
  }

  get delayMs(): number {
    return this.#delayMs;
  }

  get isFull(): boolean {
    return this.#running >= Math.floor(this.#limit);
  }

  /** Whether so many pages have failed in a row that the trouble is the site's. */
  get isFailing(): boolean {
    return this.#failures > chanceFailures;
  }

  /** When the next request may start. */
  get dueAt(): number {
    return Math.max(this.#startedAt + Math.max(this.#delayMs, this.#gapMs), this.#restUntil);
  }

  start(now: number): void {
    this.#running++;
    this.#startedAt = now;
  }

  end(): void {
    this.#running--;
  }

  /** For `Crawl-delay`, which counts from the first page and not from robots.txt. */
  slowTo(delayMs: number): void {
    if (delayMs <= this.#delayMs) return;
    this.#restUntil = this.dueAt;
    this.#startedAt = Number.NEGATIVE_INFINITY;
    this.#delayMs = delayMs;
  }

  answered(waitedMs: number): void {
    this.#failures = 0;
    this.#gapMs = this.#gapMs > 1 ? this.#gapMs * 0.85 : 0;
    this.#bestMs = Math.min(this.#bestMs, waitedMs);
    const isSlow = waitedMs > slowMs && waitedMs > slowFactor * this.#bestMs;
    this.#limit = isSlow ? Math.max(1, this.#limit * 0.8) : Math.min(this.#concurrency, this.#limit + 0.5);
  }

  /** The site said 429 or 503, perhaps with how long to wait. */
  objected(now: number, waitMs = 0): void {
    if (this.#limit < 2 && !waitMs) this.#gapMs = Math.min(1.5 * this.#gapMs + firstGapMs, longestGapMs);
    this.#limit = Math.max(1, this.#limit / 2);
    this.#restUntil = Math.max(this.#restUntil, now + waitMs);
  }

  /** One more page failed. A row of these means that the trouble is the site's, so the other pages wait it out. */
  failed(now: number): void {
    if (++this.#failures === 1) this.#failingSince = now;
    if (!this.isFailing) return;
    const restMs = Math.min(firstRestMs * 2 ** (this.#failures - chanceFailures), longestRestMs);
    this.#restUntil = Math.max(this.#restUntil, now + restMs);
  }

  isDown(now: number): boolean {
    return this.#failures >= downAfterFailures && now - this.#failingSince > downAfterMs;
  }
}
