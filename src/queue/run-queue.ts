// A run's keys in Redis, from the run's side: the notice, the BullMQ queue and the list of outcomes.
import type { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import { answersTo, type Connection } from './connection.ts';
import { type Answer, type Delivery, keyLifeMs, keysOf, noticeLifeMs, prefix, runsKey, unpack } from './wire.ts';

export interface QueuedJob {
  jobId: string;
  /** The packed job, as Base64. */
  data: string;
}

/** What Redis held when the keys were last renewed. */
export interface Renewal {
  hasNotice: boolean;
  answers: Answer[];
  /** The jobs that are gone, with no outcome waiting that might be theirs. */
  missing: Set<string>;
}

interface Listeners {
  onDelivery(delivery: Delivery): void;
  onError(error: unknown): void;
}

const outcomesAtOnce = 64;
const outcomeWaitSeconds = 2;
/** A connection that only waits would never learn that the server's machine has restarted. */
const deadSocketMs = 10_000;
const maxWorkers = 10_000;

export class RunQueue {
  readonly #name = crypto.randomUUID();
  readonly #keys = keysOf(this.#name);
  readonly #redis: Redis;
  readonly #listener: Redis;
  readonly #queue: Queue<string>;
  #isRemoved = false;

  constructor({ redis, bullmq }: Connection, notice: string, listeners: Listeners) {
    this.#redis = redis;
    // Workers remove whatever has no notice, so it goes first.
    const posting = redis.pipeline().set(this.#keys.notice, notice, 'PX', noticeLifeMs).sadd(runsKey, this.#name);
    answersTo(posting.pexpire(runsKey, noticeLifeMs)).catch(listeners.onError);
    this.#queue = new bullmq.Queue(this.#name, {
      connection: redis,
      prefix,
      streams: { events: { maxLen: 1 } },
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
    });
    this.#queue.on('error', listeners.onError);
    this.#listener = redis.duplicate({ socketTimeout: deadSocketMs }).on('error', listeners.onError);
    void this.#listen(listeners);
  }

  /** Adding a job that is still there changes nothing. */
  async add(jobs: QueuedJob[]): Promise<void> {
    await this.#queue.addBulk(jobs.map(({ jobId, data }) => ({ name: 'page', data, opts: { jobId } })));
    // A job may hold secrets, so it doesn't wait for the next renewal to be made mortal.
    await answersTo(this.#expiring(jobs.map(({ jobId }) => this.#queue.toKey(jobId))));
  }

  async renew(jobIds: string[]): Promise<Renewal> {
    const { notice, answers, outcomes } = this.#keys;
    const jobKeys = jobIds.map((jobId) => this.#queue.toKey(jobId));
    // BullMQ looks for dead workers' jobs whenever this one key runs out.
    const { 'stalled-check': _, ...queueKeys } = this.#queue.keys;
    const commands = this.#expiring([...jobKeys, ...Object.values(queueKeys)]);
    commands.sadd(runsKey, this.#name).pexpire(runsKey, noticeLifeMs);
    commands.pexpire(notice, noticeLifeMs).llen(outcomes).spop(answers, maxWorkers);
    const found = await answersTo(commands);
    const [hasNotice, unreadOutcomes, heard] = found.slice(-3) as [number, number, string[]];
    return {
      hasNotice: Boolean(hasNotice),
      answers: heard.map((answer) => JSON.parse(answer)),
      missing: new Set(unreadOutcomes ? [] : jobIds.filter((_, index) => !found[index])),
    };
  }

  /** Doesn't wait, as the process may be about to exit. If it fails, workers or expiry do the same a little later. */
  remove(jobIds: string[]): void {
    this.#isRemoved = true;
    const jobKeys = jobIds.map((jobId) => this.#queue.toKey(jobId));
    const keys = [...Object.values(this.#keys), ...Object.values(this.#queue.keys), ...jobKeys];
    const removal = this.#redis.pipeline().unlink(keys).srem(runsKey, this.#name);
    void Promise.allSettled([removal.exec(), this.#queue.close()]);
    this.#listener.disconnect();
  }

  #expiring(keys: string[]): ReturnType<Redis['pipeline']> {
    return this.#redis.pipeline(keys.map((key) => ['pexpire', key, keyLifeMs]));
  }

  async #listen({ onDelivery, onError }: Listeners): Promise<void> {
    while (!this.#isRemoved) {
      try {
        for (const bytes of await this.#nextOutcomes()) onDelivery(unpack(bytes));
      } catch (error) {
        onError(error);
      }
    }
  }

  /** Waits for one outcome, and takes those behind it in the same round trip. */
  async #nextOutcomes(): Promise<Buffer[]> {
    const { outcomes } = this.#keys;
    const [first, [others]] = await Promise.all([
      this.#listener.blpopBuffer(outcomes, outcomeWaitSeconds),
      answersTo(
        this.#listener
          .multi()
          .lrangeBuffer(outcomes, 0, outcomesAtOnce - 1)
          .ltrim(outcomes, outcomesAtOnce, -1),
      ),
    ]);
    return [...(first?.slice(1) ?? []), ...(others as Buffer[])];
  }
}
