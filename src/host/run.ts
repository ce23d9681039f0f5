// One run of any scraper, as PolyAnalyst's Internet Source node would make it.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import { explain, type Message } from '../messages/text.ts';
import { type Job, type JobFiles, prepareJob } from './job.ts';
import { describeExit, type Exit, type Launched, launch, type Program } from './launch.ts';
import { RunLog } from './log.ts';
import { type Leftover, lockKept, OutputFolder } from './output-folder.ts';
import { contentOf, toRow } from './result-file.ts';
import { RowStore } from './rows.ts';
import { makeScratch, removeScratch } from './scratch.ts';

export interface RunOptions extends Job {
  /** Added to the scraper's environment. */
  env?: NodeJS.ProcessEnv;
  /** How long the scraper has to end by itself once the stop file is there. */
  graceMs?: number;
}

export interface Ending {
  /** Why the run failed. The rows that came before are kept. */
  error?: Message;
  stoppedBy?: 'user' | 'limit';
}

export const defaultGraceMs = 5000;

/** Starts the scraper at once. `rows` and `log` fill as it works, and last until `dispose`. */
export class Run {
  readonly rows: RowStore;
  readonly log: RunLog;
  /** What the host itself has to say about the run. */
  readonly notes: Message[] = [];
  /** Never rejects. */
  readonly ended: Promise<Ending>;
  readonly #folder = makeScratch();
  readonly #files: JobFiles;
  readonly #output: OutputFolder;
  readonly #scraper: Launched;
  readonly #graceMs: number;
  #stoppedBy: Ending['stoppedBy'];
  #isOver = false;

  constructor(program: Program, options: RunOptions) {
    this.#files = prepareJob(this.#folder, options);
    this.#scraper = launch(program, [this.#files.config], options.env);
    this.#output = new OutputFolder(this.#files);
    this.#graceMs = options.graceMs ?? defaultGraceMs;
    this.rows = new RowStore(join(this.#folder, 'rows'), options.maxRows);
    this.log = new RunLog(this.#files.logFolder);
    this.ended = this.#follow();
  }

  /** Asks the scraper to stop, and ends it if it has not within the grace period. */
  stop(): void {
    this.#stop('user');
  }

  /** Ends the scraper now. */
  kill(): void {
    this.stop();
    this.#scraper.kill();
  }

  /** Ends the run if it is still going, and deletes its rows and logs. Call it once. */
  async dispose(): Promise<void> {
    this.kill();
    await this.ended;
    this.rows.close();
    removeScratch(this.#folder);
  }

  #stop(cause: Ending['stoppedBy']): void {
    if (this.#stoppedBy || this.#isOver) return;
    this.#stoppedBy = cause;
    setTimeout(this.#scraper.kill, this.#graceMs).unref();
    try {
      writeFileSync(this.#files.stopFile, '');
    } catch {
      this.#scraper.kill();
    }
  }

  async #follow(): Promise<Ending> {
    try {
      const exit = await this.#scraper.poll(() => this.#collect());
      return { error: this.#judge(exit), stoppedBy: this.#stoppedBy };
    } catch (error) {
      this.#scraper.kill();
      await this.#scraper.exit.catch(() => {});
      return { error: explain(error), stoppedBy: this.#stoppedBy };
    } finally {
      this.#isOver = true;
    }
  }

  async #collect(): Promise<void> {
    for (const { docs } of this.#output.take()) {
      for (const doc of docs) this.rows.put(toRow(doc), contentOf(doc));
      if (this.rows.isFull) this.#stop('limit');
      await breathe();
    }
    this.log.catchUp();
  }

  #judge(exit: Exit): Message | undefined {
    const lost = describeLeftovers(this.#output.leftovers());
    if (!exit.killed && exit.code === 0) return lost;
    if (lost) this.notes.push(lost);
    if (!exit.killed) return describeExit(exit);
    this.notes.push({
      en: 'The scraper did not end when the stop file appeared, so it was killed.',
      ru: 'Скрапер не завершился после появления стоп-файла и был остановлен принудительно.',
    });
    return undefined;
  }
}

function describeLeftovers(leftovers: Leftover[]): Message | undefined {
  const [first] = leftovers;
  if (!first) return undefined;
  const { name, fault = lockKept } = first;
  return {
    en: `Result files that could not be read: ${leftovers.length}. The first is ${name}: ${fault.en}`,
    ru: `Не удалось прочитать файлов с результатами: ${leftovers.length}. Первый из них — ${name}: ${fault.ru}`,
  };
}
