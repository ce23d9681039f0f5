import { mkdirSync, openSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { explain, inBoth, type Lang, type Message, say } from '../messages/text.ts';
import { oneLine } from './one-line.ts';
import { uniqueName } from './unique-name.ts';

export interface LogOptions {
  debug: boolean;
  lang: Lang;
  /** Takes secrets out of a line. */
  mask(line: string): string;
}

/** A run's log: lines of `TIME LEVEL text`. A log that can't be written never costs a row. */
export class LogFile {
  readonly #options: LogOptions;
  #file: number | undefined;

  constructor(folder: string, options: LogOptions) {
    this.#options = options;
    if (!folder) return;
    this.#orGiveUp(() => {
      mkdirSync(folder, { recursive: true });
      this.#file = openSync(join(folder, `${uniqueName()}.log`), 'a');
    });
  }

  debug(message: Message | string): void {
    if (this.#options.debug) this.#write('DEBUG', message);
  }

  info(message: Message | string): void {
    this.#write('INFO', message);
  }

  warn(message: Message | string): void {
    this.#write('WARN', message);
  }

  error(message: Message | string): void {
    this.#write('ERROR', message);
  }

  #write(level: string, message: Message | string): void {
    const file = this.#file;
    if (file === undefined) return;
    const text = oneLine(this.#options.mask(say(message, this.#options.lang)));
    this.#orGiveUp(() => writeSync(file, `${new Date().toISOString()} ${level} ${text}\n`));
  }

  #orGiveUp(write: () => void): void {
    try {
      write();
    } catch (error) {
      this.#file = undefined;
      const cannot = { en: "Can't write to log_folder", ru: 'Не удалось записать в log_folder' };
      console.error(inBoth((lang) => `${cannot[lang]}: ${explain(error)[lang]}`)[this.#options.lang]);
    }
  }
}
