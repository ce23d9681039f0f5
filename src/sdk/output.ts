// Gathers what one call of a handler makes. None of it counts unless the handler returns.
import type { Source } from '../engine/source.ts';
import type { Count, Request, Row, Yield } from '../engine/types.ts';
import { baseUrl, resolveUrl } from '../html/links.ts';
import type { IsoDate } from '../values/types.ts';
import { builtInColumns } from './built-in.ts';
import { type DateWriter, toCells } from './cells.ts';
import { type Content, type ContentMaker, plain } from './content.ts';
import { numberRepeats, textKey } from './docurl.ts';
import type { Columns, NewRow } from './types.ts';

/** What is the same for every row of a run. */
export interface RowRules {
  columns: Columns;
  writeDate: DateWriter;
  makeContent: ContentMaker;
  isOld(date: IsoDate | undefined): boolean;
}

/** Where rows come from. */
export interface Origin {
  url: string;
  listUrl: string;
  depth?: number;
  source?: Source;
  error?: string;
}

type BuiltIn = keyof typeof builtInColumns;

const fillers: Record<BuiltIn, (origin: Origin) => unknown> = {
  Author: ({ source }) => source?.metadata.author,
  Published: ({ source }) => source?.metadata.published,
  Language: ({ source }) => source?.metadata.language,
  Site: ({ source }) => source?.metadata.site,
  Description: ({ source }) => source?.metadata.description,
  Depth: ({ depth }) => depth,
  Fetched: () => new Date(),
  Error: ({ error }) => error,
};

export class Output {
  readonly requests: Request[] = [];
  readonly #rules: RowRules;
  readonly #origin: Origin;
  /** Those that the scraper has declared as they are. */
  readonly #builtIns: BuiltIn[];
  readonly #rows: Row[] = [];
  /** Rows that were given neither `key` nor `docurl`. */
  readonly #nameless: [Row, NewRow][] = [];
  readonly #counts = new Map<string, Count>();

  constructor(rules: RowRules, origin: Origin) {
    this.#rules = rules;
    this.#origin = origin;
    this.#builtIns = (Object.keys(fillers) as BuiltIn[]).filter((name) => rules.columns[name] === builtInColumns[name]);
  }

  get hasRows(): boolean {
    return this.#rows.length > 0;
  }

  row(asked: NewRow = {}): void {
    const { url, listUrl, source } = this.#origin;
    const { key, docurl, variant, title = source?.metadata.title, files } = asked;
    const content = this.#content(asked.content);
    const row: Row = {
      url: url || (docurl ?? ''),
      docurl: key === undefined ? (docurl ?? url) : `${docurl ?? listUrl}#${key}`,
      variant,
      title: String(title ?? ''),
      ...content,
      files: files ? { ...content.files, ...withFullAddresses(files, source) } : content.files,
      columns: toCells(this.#withBuiltIns(asked.columns), this.#rules.columns, this.#rules.writeDate),
      old: this.#isOld(asked),
    };
    this.#rows.push(row);
    if (key === undefined && docurl === undefined) this.#nameless.push([row, asked]);
  }

  count(name: string, example?: string): void {
    const count = this.#counts.get(name);
    if (count) count.count++;
    else this.#counts.set(name, { name, count: 1, example });
  }

  /** A page's only row takes the page's address. Other rows without a name are named by what they hold. */
  close(): Yield {
    const { listUrl, source, error } = this.#origin;
    if (this.#nameless.length > 1 || !(source || error)) {
      for (const [row, { columns }] of this.#nameless) {
        row.docurl = `${listUrl}#${textKey(JSON.stringify([row.title, columns, textKey(row.content)]))}`;
      }
    }
    numberRepeats(this.#rows);
    for (const request of this.requests) if (request.list) request.after = this.#wholePageKey(request.url);
    return { rows: this.#rows, requests: this.requests, counts: [...this.#counts.values()] };
  }

  /** Tells a page that is one row from others of its list, leaving out the link that differs even in a repeat. */
  #wholePageKey(nextUrl: string): string | undefined {
    const { url, listUrl, source } = this.#origin;
    const row = this.#rows.find(({ docurl }) => docurl === url);
    if (!source || !row || this.#rows.length > 1) return undefined;
    const { pathname, search } = new URL(nextUrl);
    const text = source.mainText.replaceAll(search || pathname, '') || row.title;
    const { Fetched: _, ...columns } = row.columns;
    return textKey(JSON.stringify([listUrl, columns, text]));
  }

  #content(content: NewRow['content']): Content {
    const { source } = this.#origin;
    if (content instanceof Uint8Array) return { content, mime: 'application/octet-stream' };
    if (source && (content === undefined || Array.isArray(content))) return this.#rules.makeContent(source, content);
    return plain(String(content ?? ''));
  }

  #withBuiltIns(given: NewRow['columns'] = {}): Record<string, unknown> {
    const values: Record<string, unknown> = {};
    for (const name of this.#builtIns) if (!(name in given)) values[name] = fillers[name](this.#origin);
    return Object.assign(values, given);
  }

  #isOld({ columns = {} }: NewRow): boolean {
    const date = 'Published' in columns ? columns.Published : fillers.Published(this.#origin);
    return this.#rules.isOld(date instanceof Date ? date.toISOString() : typeof date === 'string' ? date : undefined);
  }
}

/** A file's address may be relative to the page, as a request's may. */
function withFullAddresses(files: NonNullable<NewRow['files']>, source: Source | undefined): NewRow['files'] {
  if (!source) return files;
  const full = (url: string): string =>
    URL.canParse(url) ? url : (resolveUrl(url, baseUrl(source.root, source.address), source.place.encoding) ?? url);
  return Object.fromEntries(
    Object.entries(files).map(([name, file]) => [
      name,
      file instanceof Uint8Array ? file : { ...file, url: full(file.url) },
    ]),
  );
}
