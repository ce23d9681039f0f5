// One run as the page sees it: its progress, and its rows a screenful at a time.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { allowTypedHosts, columnDeclarations, readyScraper } from '../cli/ready-scraper.ts';
import { type Content, readContent } from '../host/content.ts';
import { dateFormatOf } from '../host/dates.ts';
import { askFeatures, type Column } from '../host/describe.ts';
import { exportRows, type Format } from '../host/export.ts';
import type { Program } from '../host/launch.ts';
import type { LoggedFailure } from '../host/log.ts';
import { findScraper, programOf } from '../host/registry.ts';
import type { Row } from '../host/rows.ts';
import { type Ending, Run } from '../host/run.ts';
import { makeScratch, removeScratch } from '../host/scratch.ts';
import { allColumns } from '../host/table.ts';
import { explain, type Lang, type Message } from '../messages/text.ts';
import { readRecipe } from './parameters.ts';

export interface RunRequest {
  /** A registered name, or empty for the ready scraper. */
  scraper: string;
  urls: string;
  params: string;
  maxRows: number;
  lang: Lang;
}

export interface Status {
  /** Missing while the scraper works. */
  ending?: Ending;
  elapsedMs: number;
  rowCount: number;
  /** Grows whenever a row is added or replaced. */
  revision: number;
  /** Those that some row has filled. */
  columns: Column[];
  failureCount: number;
  failures: LoggedFailure[];
  notes: (Message | string)[];
}

export type ShownRow = Row & Content & { bytes: number };

const linesShown = 500;
const excerptChars = 200;

export class ShownRun {
  readonly #run: Run;
  readonly #lang: Lang;
  readonly #dateFormat?: string;
  #folder?: string;
  readonly #startedMs = performance.now();
  #end?: { ending: Ending; atMs: number };
  #columns: Column[] = [];

  constructor(request: RunRequest, flags: string[]) {
    const { scraper, urls, params, maxRows, lang } = request;
    const program = scraper ? programOf(findScraper(scraper)) : this.#registerReady(request, flags);
    this.#dateFormat = dateFormatOf(program, params);
    this.#lang = lang;
    this.#run = new Run(program, { url: urls, params, maxRows });
    void Promise.all([this.#run.ended, this.#learnColumns(program)]).then(([ending]) => {
      this.#end = { ending, atMs: performance.now() };
    });
  }

  status(): Status {
    const { rows, log, notes } = this.#run;
    return {
      ending: this.#end?.ending,
      elapsedMs: (this.#end?.atMs ?? performance.now()) - this.#startedMs,
      rowCount: rows.count,
      revision: rows.count + rows.replacedCount,
      columns: allColumns({ rows, columns: this.#columns }).filter(({ name }) => rows.filledColumns.has(name)),
      failureCount: log.failureCount,
      failures: log.failures.slice(0, linesShown),
      notes: [...notes, ...log.warnings.slice(0, linesShown)],
    };
  }

  /** With only the start of each text. */
  rows(from: number, count: number): ShownRow[] {
    return Array.from({ length: Math.min(count, this.#run.rows.count - from) }, (_, i) => {
      const row = this.row(from + i);
      const cut = Object.entries(row.columns).map(([name, cell]) => [
        name,
        typeof cell === 'string' ? excerpt(cell) : cell,
      ]);
      return { ...row, text: excerpt(row.text), columns: Object.fromEntries(cut), fileNames: [] };
    });
  }

  row(index: number): ShownRow {
    const bytes = this.#run.rows.content(index);
    return { ...this.#run.rows.get(index), ...readContent(bytes), bytes: bytes.length };
  }

  export(format: Format): Iterable<string | Uint8Array> {
    const { rows, notes } = this.#run;
    const note = (message: Message): void => void (notes.some(({ en }) => en === message.en) || notes.push(message));
    return exportRows(format, { rows, columns: this.#columns, lang: this.#lang, dateFormat: this.#dateFormat, note });
  }

  stop(): void {
    this.#run.stop();
  }

  async dispose(): Promise<void> {
    await this.#run.dispose();
    if (this.#folder) removeScratch(this.#folder);
  }

  /** The ready scraper with the recipe's columns declared, as `polyscrape run` has it. */
  #registerReady({ urls, params, lang }: RunRequest, flags: string[]): Program {
    // A mistake is named here, by its line in the editor, rather than by a line of the file below.
    readRecipe(params);
    this.#folder = makeScratch();
    const file = join(this.#folder, 'recipe.ini');
    writeFileSync(file, columnDeclarations(params));
    return readyScraper([...flags, '--lang', lang, ...allowTypedHosts(urls), '--recipe', file]);
  }

  async #learnColumns(program: Program): Promise<void> {
    const { columns, notes } = await askFeatures(program).catch((error) => ({ columns: [], notes: [explain(error)] }));
    this.#columns = columns;
    this.#run.notes.push(...notes);
  }
}

const excerpt = (text: string): string => text.slice(0, excerptChars);
