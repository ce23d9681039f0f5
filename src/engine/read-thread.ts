// Both ends of a thread that reads pages. The thread runs the scraper's own script, so no code is passed to it.
import { parentPort, Worker } from 'node:worker_threads';
import { type Failure, failureOf } from '../messages/reasons.ts';
import type { Reader, Reading, ReadJob } from './types.ts';

export interface ThreadRecipe {
  script: string;
  /** Becomes the thread's `workerData`. */
  data: unknown;
  /** Hears of a thread that could not even start. */
  onError(error: unknown): void;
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

/** The longest that one page may take, as when a regex backtracks. */
export const maxReadMs = 60_000;

export class ReadThread {
  isReady = false;
  readonly #worker: Worker;
  readonly #listeners: Listeners;
  /** In the order in which the thread reads and answers them. */
  readonly #pending: PendingRead[] = [];
  #timer: NodeJS.Timeout | undefined;

  constructor({ script, data, onError }: ThreadRecipe, listeners: Listeners) {
    this.#listeners = listeners;
    this.#worker = new Worker(script, { workerData: data });
    const lost = (error: unknown): void => (this.isReady ? this.#end(failureOf(error)) : onError(error));
    this.#worker.on('error', lost).on('exit', (code) => lost(`exit ${code}`));
    this.#worker.on('message', (reading: Reading | 'ready') => {
      if (reading === 'ready') this.isReady = true;
      else this.#pending.shift()?.resolve(reading);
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
    turn = turn.then(async () => parentPort?.postMessage(await read(job)));
  });
  parentPort?.postMessage('ready');
}
