// The one place where rows leave: each `docurl` once, and never more than the limit.
import { Fingerprints } from '../frontier/fingerprints.ts';
import { checkRoom } from '../frontier/room.ts';
import type { OnlyNew } from './only-new.ts';
import type { RowFiles } from './row-files.ts';
import type { Secrets } from './secrets.ts';
import type { Tally } from './tally.ts';
import type { Fetch, Log, Row, RowSink } from './types.ts';

export interface HandoverParts {
  sink: RowSink;
  tally: Tally;
  secrets: Secrets;
  onlyNew: OnlyNew | undefined;
  fetch: Fetch;
  log: Log;
  maxRows: number;
}

type WholeRow = Parameters<RowSink['add']>[0];

export class Handover {
  readonly #parts: HandoverParts;
  readonly #docurls = new Fingerprints();
  /** The variant of the row that took each `docurl`, if it had one. */
  readonly #variants = new Map<string, string>();
  #files: RowFiles | undefined;

  constructor(parts: HandoverParts) {
    this.#parts = parts;
  }

  get isFull(): boolean {
    return this.#parts.tally.rows >= this.#parts.maxRows;
  }

  knows(docurl: string): boolean {
    return this.#docurls.get(docurl) !== undefined;
  }

  /** Calls `released` once the host has every one of these rows that it should get. */
  async give(rows: Row[], released?: () => void): Promise<void> {
    let unreleased = 1;
    const releaseOne = (): void => {
      if (--unreleased === 0) released?.();
    };
    for (const made of rows) {
      const row = this.#parts.secrets.maskRow(this.#toldApart(made));
      const remember = this.#admit(row);
      if (!remember) continue;
      const whole = (row.files ? await this.#withFiles(row) : row) as WholeRow;
      if (this.isFull) return;
      unreleased++;
      this.#parts.tally.rows++;
      this.#parts.sink.add(
        whole,
        this.#parts.onlyNew &&
          (() => {
            remember();
            releaseOne();
          }),
      );
    }
    releaseOne();
  }

  #toldApart(row: Row): Row {
    const { docurl, variant } = row;
    if (variant === undefined) return row;
    if (!this.knows(docurl)) this.#variants.set(docurl, variant);
    return this.#variants.get(docurl) === variant ? row : { ...row, docurl: `${docurl}#${variant}` };
  }

  /** For a row that should go, a function that remembers it for later runs. */
  #admit(row: Row): (() => void) | undefined {
    const { tally, onlyNew } = this.#parts;
    checkRoom(this.#docurls.size);
    const isRepeat = !this.#docurls.set(row.docurl);
    if (isRepeat || row.old) return void tally.skip(row.docurl, isRepeat ? 'duplicate' : 'old');
    if (!onlyNew || row.columns.Error) return forget;
    return onlyNew.ifNew(row) ?? void tally.skip(row.docurl, 'unchanged');
  }

  async #withFiles(row: Row): Promise<Row> {
    const { RowFiles } = await import('./row-files.ts');
    this.#files ??= new RowFiles(this.#parts.fetch, this.#parts.log);
    return this.#parts.secrets.maskRow(await this.#files.gather(row));
  }
}

const forget = (): void => {};
