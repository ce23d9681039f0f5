// Both ends of a thread that reads pages. The thread runs the scraper's own script, so no code is passed to it.
import { parentPort, Worker } from 'node:worker_threads';
import { type Failure, failureOf } from '../messages/reasons.ts';
import type { Pulse, Reader, Reading, ReadJob } from './types.ts';

export interface ThreadRecipe {
  script: string;
  /** Becomes the thread's `workerData`. */
  data: unknown;
  /** Hears of a thread that could not even start. */
  onError(error: unknown): void;
  pulse?: Pulse;
}

export interface PendingRead {
  job: ReadJob;
  resolve(reading: Reading): void;
}

interface Listeners {
  onFree(): void;
  /** The thread is gone. It had not begun these. */
  onEnd(unread: PendingRead[]): void;
}

/** A slice of one of a reading's long lists, sent ahead of it. */
interface Slice {
  is: 'slice';
  list: string;
  items: unknown[];
}

/** Taking in one message can't be interrupted, and a sitemap's entries in one would hold up a stop for a second. */
const itemsPerMessage = 2000;

/** The longest that one page may take, as when a regex backtracks. */
const maxReadMs = 60_000;

export class ReadThread {
  isReady = false;
  readonly #worker: Worker;
  readonly #listeners: Listeners;
  /** In the order in which the thread reads and answers them. */
  readonly #pending: PendingRead[] = [];
  #timer: NodeJS.Timeout | undefined;

  constructor({ script, data, onError, pulse }: ThreadRecipe, listeners: Listeners) {
    this.#listeners = listeners;
    this.#worker = new Worker(script, { workerData: data });
    const lost = (error: unknown): void => (this.isReady ? this.#end(failureOf(error)) : onError(error));
    this.#worker.on('error', lost).on('exit', (code) => lost(`exit ${code}`));
    let lists: Record<string, unknown[]> = {};
    this.#worker.on('message', (message: Reading | Slice | 'ready') => {
      if (message === 'ready') this.isReady = true;
      else if (message.is === 'slice') {
        lists[message.list] ??= [];
        lists[message.list]?.push(...message.items);
        return pulse?.();
      } else this.#pending.shift()?.resolve(Object.assign(message, lists));
      lists = {};
      this.#restartClock();
      listeners.onFree();
    });
  }

  get load(): number {
    return this.#pending.length;
  }

  read(pending: PendingRead): void {
    this.#worker.postMessage(pending.job);
    if (this.#pending.push(pending) === 1) this.#restartClock();
  }

  close(): void {
    clearTimeout(this.#timer);
    this.#worker.removeAllListeners().on('error', () => {});
    void this.#worker.terminate();
  }

  #restartClock(): void {
    clearTimeout(this.#timer);
    if (this.load) this.#timer = setTimeout(() => this.#end({ reason: 'too-slow' }), maxReadMs);
  }

  /** Only the page that it was reading is lost. */
  #end(failure: Failure): void {
    this.close();
    this.#pending.shift()?.resolve({ is: 'failure', failure });
    this.#listeners.onEnd(this.#pending);
  }
}

/** The thread's own end. */
export function serveReads(read: Reader): void {
  let turn = Promise.resolve();
  parentPort?.on('message', (job: ReadJob) => {
    turn = turn.then(async () => send(await read(job)));
  });
  parentPort?.postMessage('ready');
}

function send(reading: Reading): void {
  for (const [list, items] of Object.entries(reading)) {
    if (!Array.isArray(items) || items.length <= itemsPerMessage) continue;
    for (let at = 0; at < items.length; at += itemsPerMessage) {
      parentPort?.postMessage({ is: 'slice', list, items: items.slice(at, at + itemsPerMessage) } satisfies Slice);
    }
    items.length = 0;
  }
  parentPort?.postMessage(reading);
}
