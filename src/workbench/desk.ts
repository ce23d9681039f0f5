// What the workbench holds between requests: the latest runs and open pages of each browser tab.
import { randomUUID } from 'node:crypto';
import { type Message, UserError } from '../messages/text.ts';
import type { OpenPage } from './open-page.ts';
import type { ShownRun } from './shown-run.ts';

/** A tab gives up its own when it takes the next, so this bounds only what closed tabs leave behind. */
const keptAtMost = 8;

class Shelf<T extends { dispose?(): Promise<void> }> {
  readonly #things = new Map<string, T>();
  readonly #gone: Message;

  constructor(gone: Message) {
    this.#gone = gone;
  }

  /** Returns the new thing's id. */
  async put(thing: T, insteadOf = ''): Promise<string> {
    const id = randomUUID();
    this.#things.set(id, thing);
    await this.#drop(insteadOf);
    if (this.#things.size > keptAtMost) await this.#drop(this.#things.keys().next().value as string);
    return id;
  }

  get(id: string): T {
    const thing = this.#things.get(id);
    if (!thing) throw new UserError(this.#gone);
    return thing;
  }

  async clear(): Promise<void> {
    await Promise.all([...this.#things.keys()].map((id) => this.#drop(id)));
  }

  async #drop(id: string): Promise<void> {
    const thing = this.#things.get(id);
    this.#things.delete(id);
    await thing?.dispose?.();
  }
}

export class Desk {
  readonly runs = new Shelf<ShownRun>({
    en: 'These rows are no longer kept. Run again.',
    ru: 'Эти строки больше не хранятся. Повторите запуск.',
  });
  readonly pages = new Shelf<OpenPage & { dispose?: never }>({
    en: 'This page is no longer kept. Open it again.',
    ru: 'Эта страница больше не хранится. Откройте её снова.',
  });
  /** The administrator's flags for the ready scraper. */
  readonly flags: string[];
  readonly #closing = new AbortController();
  /** Ends the scrapers that are still fetching a page or being checked. */
  readonly signal = this.#closing.signal;

  constructor(flags: string[]) {
    this.flags = flags;
  }

  clear(): Promise<void> {
    this.#closing.abort();
    return this.runs.clear();
  }
}
