// One worker's work for one run: takes its jobs from BullMQ, runs them and delivers the outcomes.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import type { Job, Runner } from '../engine/types.ts';
import { siteOf } from '../frontier/urls.ts';
import { answersTo, type Connection } from './connection.ts';
import { type Delivery, keyLifeMs, keysOf, pack, prefix, unpack } from './wire.ts';

const maxJobs = 1024;
/** With this many pages fetched and not yet read, a worker leaves the next jobs to the others. */
const maxUnreadPages = 16;

/** A dead or frozen worker's jobs go to another when their locks run out. */
const recovery = { lockDuration: 5000, lockRenewTime: 2000, stalledInterval: 1000, maxStalledCount: 2 };

export class Shift {
  /** How many jobs are done. */
  delivered = 0;
  readonly #redis: Redis;
  readonly #keys: ReturnType<typeof keysOf>;
  readonly #runner: Runner;
  readonly #worker: Worker<string>;
  readonly #ending = new AbortController();
  #unreadPages = 0;

  constructor({ redis, bullmq }: Connection, queueName: string, runner: Runner, onError: (error: unknown) => void) {
    this.#redis = redis;
    this.#keys = keysOf(queueName);
    this.#runner = runner;
    this.#worker = new bullmq.Worker(queueName, ({ id = '', data }) => this.#work(id, data), {
      connection: redis,
      prefix,
      concurrency: maxJobs,
      runRetryDelay: 1000,
      ...recovery,
    });
    this.#worker.on('error', onError).on('failed', (_, error) => onError(error));
  }

  /** Takes no more jobs, and resolves when those in hand are done. */
  finish(): Promise<void> {
    return this.#worker.pause();
  }

  /** Abandons the jobs in hand. */
  async close(): Promise<void> {
    this.#ending.abort();
    const closed = this.#worker.close(true);
    this.#runner.close();
    await closed;
  }

  async #work(jobId: string, data: string): Promise<void> {
    const job = unpack<Job>(Buffer.from(data, 'base64'));
    if (job.delayMs) await this.#awaitTurn(job);
    let wasFetched = false;
    const outcome = await this.#runner.run(job, () => {
      wasFetched = true;
      this.#countUnread(1);
    });
    if (wasFetched) this.#countUnread(-1);
    // Closing cuts requests short, and that is no failure of their pages.
    if (this.#ending.signal.aborted) return;
    const { outcomes } = this.#keys;
    const delivery = pack({ jobId, outcome } satisfies Delivery);
    await answersTo(this.#redis.pipeline().rpush(outcomes, delivery).pexpire(outcomes, keyLifeMs));
    this.delivered++;
  }

  /** The run sends a site's jobs `delayMs` apart, but they bunch up while they wait, so starts are spaced again. */
  async #awaitTurn({ task, delayMs }: Job): Promise<void> {
    const key = this.#keys.turns + siteOf(task.url);
    while (!(await this.#redis.set(key, '', 'PX', Math.ceil(delayMs), 'NX'))) {
      await sleep(Math.max(1, await this.#redis.pttl(key)), undefined, { ref: false });
      this.#ending.signal.throwIfAborted();
    }
  }

  #countUnread(change: number): void {
    this.#unreadPages += change;
    this.#worker.concurrency = this.#unreadPages < maxUnreadPages ? maxJobs : 1;
  }
}
