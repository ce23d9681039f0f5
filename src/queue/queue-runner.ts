// Runs a run's jobs on workers. BullMQ sees a job through a worker's death; this sees it through the death of Redis.
import type { Job, Log, Runner } from '../engine/types.ts';
import { failureOf } from '../messages/reasons.ts';
import { UserError } from '../messages/text.ts';
import { thisBuild } from './build.ts';
import { type Connection, isRefusal } from './connection.ts';
import { RollCall } from './roll-call.ts';
import { type QueuedJob, RunQueue } from './run-queue.ts';
import { beatMs, type Delivery, type Notice, pack, type RemoteOutcome } from './wire.ts';

export interface QueueOptions<Setup> {
  /** What a worker needs to serve this run, as JSON. */
  setup: Setup;
  log: Log;
  /** Hears that the run can't go on. */
  onError(error: unknown): void;
}

interface Pending extends QueuedJob {
  resolve(outcome: RemoteOutcome): void;
  /** For how many beats in a row Redis has not had it. */
  missedBeats: number;
  losses: number;
}

/** A job that is missing for a shorter time has probably just finished, and its outcome is on the way. */
const lostAfterBeats = 3;
/** A page that is lost this often is itself what kills the workers. */
const maxLosses = 3;

export class QueueRunner<Setup> implements Runner {
  readonly #connection: Connection;
  readonly #options: QueueOptions<Setup>;
  readonly #notice: string;
  readonly #rollCall: RollCall;
  readonly #pending = new Map<string, Pending>();
  readonly #unsent = new Set<Pending>();
  readonly #timer: NodeJS.Timeout;
  #queue: RunQueue;
  #jobCount = 0;
  #isRenewing = false;

  constructor(connection: Connection, options: QueueOptions<Setup>) {
    this.#connection = connection;
    this.#options = options;
    this.#notice = JSON.stringify({ build: thisBuild(), setup: options.setup } satisfies Notice<Setup>);
    this.#rollCall = new RollCall(connection, options.log);
    this.#queue = this.#openQueue();
    this.#timer = setInterval(() => this.#beat().catch(options.onError), beatMs);
  }

  /** It never says "fetched", so a page counts against its site's concurrency for as long as a worker may need it. */
  run(job: Job): Promise<RemoteOutcome> {
    return new Promise<RemoteOutcome>((resolve) => {
      const data = pack(job).toString('base64');
      const pending = { jobId: `page-${this.#jobCount++}`, data, resolve, missedBeats: 0, losses: 0 };
      this.#pending.set(pending.jobId, pending);
      this.#send(pending);
    }).catch((error) => ({ waitedMs: 0, reading: { is: 'failure', failure: failureOf(error) } }));
  }

  close(): void {
    clearInterval(this.#timer);
    this.#queue.remove([...this.#pending.keys()]);
  }

  #openQueue(): RunQueue {
    return new RunQueue(this.#connection, this.#notice, {
      onDelivery: (delivery) => this.#settle(delivery),
      onError: (error) => this.#failIfRefused(error),
    });
  }

  /** Jobs made in one turn of the event loop go together. */
  #send(pending: Pending): void {
    pending.missedBeats = 0;
    if (!this.#unsent.size) setImmediate(() => this.#flush());
    this.#unsent.add(pending);
  }

  #flush(): void {
    const jobs = [...this.#unsent];
    this.#unsent.clear();
    this.#queue.add(jobs).catch((error) => this.#failIfRefused(error));
  }

  /** A worker that was taken for dead may still deliver. Only a job's first outcome counts. */
  #settle({ jobId, outcome }: Delivery): void {
    this.#pending.get(jobId)?.resolve(outcome);
    this.#pending.delete(jobId);
  }

  /** Whatever a broken connection has cost, a later renewal finds it missing. */
  #failIfRefused(error: unknown): void {
    if (isRefusal(error)) this.#options.onError(new UserError(this.#connection.describe(error)));
  }

  async #beat(): Promise<void> {
    if (this.#pending.size) this.#rollCall.beat();
    if (this.#isRenewing) return;
    this.#isRenewing = true;
    const renewal = await this.#queue.renew([...this.#pending.keys()]).catch((error) => this.#failIfRefused(error));
    this.#isRenewing = false;
    if (!renewal) return;
    this.#rollCall.heard(renewal.answers);
    if (renewal.hasNotice) this.#resendLost(renewal.missing);
    else this.#startOver();
  }

  #resendLost(missing: Set<string>): void {
    for (const pending of this.#pending.values()) {
      pending.missedBeats = missing.has(pending.jobId) ? pending.missedBeats + 1 : 0;
      if (pending.missedBeats < lostAfterBeats) continue;
      if (++pending.losses < maxLosses) this.#send(pending);
      else
        this.#settle({
          ...pending,
          outcome: { waitedMs: 0, reading: { is: 'failure', failure: { reason: 'worker' } } },
        });
    }
  }

  /** Workers may be clearing the old queue away at this moment, so the jobs go into a new one. */
  #startOver(): void {
    this.#options.log.warn({
      en: `Redis has lost this run's keys. Tasks to send again: ${this.#pending.size}.`,
      ru: `Redis потерял ключи этого запуска. Задач для повторной отправки: ${this.#pending.size}.`,
    });
    this.#queue.remove([...this.#pending.keys()]);
    this.#queue = this.#openQueue();
    for (const pending of this.#pending.values()) this.#send(pending);
  }
}
