// A worker: watches Redis for runs, and works a shift for each one that it can serve.
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Log, Runner } from '../engine/types.ts';
import { explain, inBoth, type Message, UserError } from '../messages/text.ts';
import { mismatch, thisBuild } from './build.ts';
import { answersTo, type Connection, isRefusal } from './connection.ts';
import { Shift } from './shift.ts';
import { sweep } from './sweep.ts';
import { type Answer, beatMs, keysOf, type Notice, noticeLifeMs, runsKey } from './wire.ts';

export interface WorkerOptions<Setup> {
  /** Makes what runs one run's jobs. To refuse the run it throws, or later calls `refuse`. */
  open(setup: Setup, refuse: (error: unknown) => void): Promise<Runner>;
  log: Log;
}

/** With neither a shift nor a refusal, it is still being prepared. */
interface KnownRun {
  shift?: Shift;
  refusal?: Message;
  answeredAt: number;
}

/** How soon a worker joins a new run, and lets go of a stopped one's requests. */
const lookEveryMs = 100;
/** A worker that is told to stop gives the jobs in hand this long. */
const finishingMs = 5000;

export class QueueWorker<Setup> {
  readonly #connection: Connection;
  readonly #options: WorkerOptions<Setup>;
  readonly #name = `${hostname()}:${process.pid}`;
  readonly #build = thisBuild();
  readonly #runs = new Map<string, KnownRun>();
  #isStopping = false;
  #lastComplaint = '';

  constructor(connection: Connection, options: WorkerOptions<Setup>) {
    this.#connection = connection;
    this.#options = options;
  }

  /** Works until `stop`, through any absence of Redis. */
  async work(): Promise<void> {
    const { redis, place, describe } = this.#connection;
    const greet = (): void => {
      this.#options.log.info({
        en: `Worker ${this.#name} is waiting for tasks from Redis at ${place}.`,
        ru: `Обработчик ${this.#name} ждёт задач из Redis по адресу ${place}.`,
      });
      this.#lastComplaint = '';
      this.#sweep();
    };
    redis.on('ready', greet).on('error', (error) => this.#complain(describe(error)));
    greet();
    while (!this.#isStopping) {
      await this.#look().catch((error) => this.#noteError(error));
      await sleep(lookEveryMs);
    }
  }

  async stop(): Promise<void> {
    this.#isStopping = true;
    const finished = Promise.allSettled([...this.#runs.values()].map(({ shift }) => shift?.finish()));
    await Promise.race([finished, sleep(finishingMs)]);
    for (const name of this.#runs.keys()) this.#leave(name);
  }

  async #look(): Promise<void> {
    const { redis } = this.#connection;
    const names = [...new Set([...(await redis.smembers(runsKey)), ...this.#runs.keys()])];
    const living = await Promise.all(names.map((name) => redis.exists(keysOf(name).notice)));
    for (const [index, name] of names.entries()) {
      const run = this.#runs.get(name);
      if (!living[index]) {
        this.#leave(name);
        await redis.srem(runsKey, name);
      } else if (run) await this.#answer(name, run);
      else void this.#join(name);
    }
  }

  async #join(name: string): Promise<void> {
    const run: KnownRun = { answeredAt: Number.NEGATIVE_INFINITY };
    this.#runs.set(name, run);
    const refuse = (error: unknown): void => this.#refuse(name, run, explain(error));
    try {
      const text = await this.#connection.redis.get(keysOf(name).notice);
      if (!text) return;
      const notice: Notice<Setup> = JSON.parse(text);
      const difference = mismatch(this.#build, notice.build);
      if (difference) throw new UserError(difference);
      const runner = await this.#options.open(notice.setup, refuse);
      if (this.#isStopping || this.#runs.get(name) !== run) return runner.close();
      run.shift = new Shift(this.#connection, name, runner, (error) => this.#noteError(error));
      this.#report(name, { en: 'joined.', ru: 'обработка начата.' });
    } catch (error) {
      refuse(error);
    }
  }

  #refuse(name: string, run: KnownRun, refusal: Message): void {
    void run.shift?.close();
    Object.assign(run, { shift: undefined, refusal });
    this.#report(name, { en: `refused: ${refusal.en}`, ru: `отказ: ${refusal.ru}` }, 'warn');
  }

  async #answer(name: string, run: KnownRun): Promise<void> {
    if (performance.now() - run.answeredAt < beatMs / 2) return;
    run.answeredAt = performance.now();
    const { answers } = keysOf(name);
    const answer = JSON.stringify({ worker: this.#name, refusal: run.refusal } satisfies Answer);
    await answersTo(this.#connection.redis.pipeline().sadd(answers, answer).pexpire(answers, noticeLifeMs));
  }

  #leave(name: string): void {
    const shift = this.#runs.get(name)?.shift;
    if (!this.#runs.delete(name)) return;
    if (shift) {
      const { delivered } = shift;
      this.#report(name, { en: `left. Tasks done: ${delivered}.`, ru: `обработка закончена. Задач: ${delivered}.` });
    }
    void Promise.resolve(shift?.close()).then(() => this.#sweep());
  }

  #sweep(): void {
    sweep(this.#connection.redis).catch((error) => this.#noteError(error));
  }

  #report(name: string, news: Message, level: 'info' | 'warn' = 'info'): void {
    const run = { en: 'Run', ru: 'Запуск' };
    this.#options.log[level](inBoth((lang) => `${run[lang]} ${name.slice(0, 8)}: ${news[lang]}`));
  }

  /** The rest are lost locks and connections, which BullMQ and the run mend between them. */
  #noteError(error: unknown): void {
    if (isRefusal(error)) this.#complain(this.#connection.describe(error));
  }

  #complain(complaint: Message): void {
    if (complaint.en !== this.#lastComplaint) this.#options.log.warn(complaint);
    this.#lastComplaint = complaint.en;
  }
}
