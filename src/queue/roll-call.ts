// Tells the log who works for a run, and ends a run that is left with no worker or no Redis.
import type { Log } from '../engine/types.ts';
import { inBoth, type Message, UserError } from '../messages/text.ts';
import type { Connection } from './connection.ts';
import type { Answer } from './wire.ts';

// Counted in beats rather than by the clock, so that the run's own pauses are not taken for the others' silence.
const firstAnswerBeats = 8;
const warningBeats = 5;
/** Time to restart a worker or Redis. */
const patienceBeats = 30;

export class RollCall {
  readonly #connection: Connection;
  readonly #log: Log;
  readonly #workers = new Set<string>();
  readonly #refusers = new Set<string>();
  #refusal: Message | undefined;
  #beatsSinceWorker = 0;
  #beatsSinceRedis = 0;

  constructor(connection: Connection, log: Log) {
    this.#connection = connection;
    this.#log = log;
  }

  /** Redis has answered, and these workers through it. */
  heard(answers: Answer[]): void {
    this.#beatsSinceRedis = 0;
    for (const { worker, refusal } of answers) {
      if (refusal) this.#refused(worker, refusal);
      else if (!this.#refusers.has(worker)) this.#accepted(worker);
    }
  }

  /** Call it at each beat while jobs wait. Throws a `UserError` when it is time to give up. */
  beat(): void {
    this.#beatsSinceRedis++;
    const silence = ++this.#beatsSinceWorker;
    if (silence >= (this.#workers.size ? patienceBeats : firstAnswerBeats)) throw new UserError(this.#cause());
    if (!this.#workers.size || silence !== warningBeats) return;
    const seconds = patienceBeats - warningBeats;
    const waiting = { en: `Waiting ${seconds} s more.`, ru: `Ожидание продлится ещё ${seconds} с.` };
    this.#log.warn(inBoth((lang) => `${this.#cause()[lang]}. ${waiting[lang]}`));
  }

  #accepted(worker: string): void {
    if (!this.#workers.has(worker) || this.#beatsSinceWorker >= warningBeats) {
      this.#log.info({ en: `Worker ${worker} takes tasks.`, ru: `Обработчик ${worker} берёт задачи.` });
    }
    this.#workers.add(worker);
    this.#beatsSinceWorker = 0;
  }

  #refused(worker: string, refusal: Message): void {
    if (this.#refusers.has(worker)) return;
    this.#refusers.add(worker);
    this.#workers.delete(worker);
    this.#refusal = {
      en: `Worker ${worker} refused this run: ${refusal.en}`,
      ru: `Обработчик ${worker} отказался от этого запуска: ${refusal.ru}`,
    };
    this.#log.warn(this.#refusal);
  }

  #cause(): Message {
    const { place, describe } = this.#connection;
    if (this.#beatsSinceRedis > 2) return describe();
    const nobody = {
      en: `No worker takes tasks from Redis at ${place}`,
      ru: `Ни один обработчик не берёт задачи из Redis по адресу ${place}`,
    };
    const advice = this.#refusal ?? {
      en: 'Start "polyscrape worker" with the same --queue, or for a scraper of your own, its file with --worker',
      ru: 'Запустите «polyscrape worker» с тем же флагом --queue, а для своего скрапера — его файл с флагом --worker',
    };
    return inBoth((lang) => `${nobody[lang]}. ${advice[lang]}`);
  }
}
