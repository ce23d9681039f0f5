import { describeFailure, type Failure, type Reason, reasons } from '../messages/reasons.ts';
import { inBoth, type Message } from '../messages/text.ts';
import type { Count, Log } from './types.ts';

/** What became of every address, for the log and the exit code. */
export class Tally {
  pages = 0;
  rows = 0;
  readonly reasons = new Map<Reason, number>();
  /** What the scraper's handlers counted. */
  readonly counts = new Map<string, Count>();
  /** The cause to give if the run gets no page. */
  firstFailure: Message | undefined;
  readonly #log: Log;

  constructor(log: Log) {
    this.#log = log;
  }

  /** The rules of the run passed it over. */
  skip(url: string, reason: Reason): void {
    this.add(reason, 1);
    this.#log.debug(`${url} [${reason}]`);
  }

  fail(url: string, failure: Failure): void {
    this.add(failure.reason, 1);
    const why = describeFailure(failure);
    const line = inBoth((lang) => `${url} [${failure.reason}] ${why[lang]}`);
    this.firstFailure ??= line;
    this.#log.warn(line);
  }

  add(reason: Reason, count: number): void {
    if (count) this.reasons.set(reason, (this.reasons.get(reason) ?? 0) + count);
  }

  addCounts(counts: Count[]): void {
    for (const count of counts) {
      const total = this.counts.get(count.name);
      if (total) total.count += count.count;
      else this.counts.set(count.name, { ...count });
    }
  }

  logTotals(): void {
    this.#log.info({
      en: `Rows: ${this.rows}. Pages: ${this.pages}.`,
      ru: `Строк: ${this.rows}. Страниц: ${this.pages}.`,
    });
    for (const [reason, count] of this.reasons) {
      this.#log.info(inBoth((lang) => `${reason}: ${count} (${reasons[reason][lang]})`));
    }
  }
}
