// What a programmer writes a scraper with.
import type { Extracted, PageKind } from '../engine/types.ts';
import type { Element, Node } from '../html/tree.ts';
import type { Failure, Reason } from '../messages/reasons.ts';
import type { Lang, Message } from '../messages/text.ts';
import type { ColumnType } from '../protocol/types.ts';
import type { IsoDate, ReadingHints } from '../values/types.ts';
import type { Params, ParamValues, Section, Sections } from './params.ts';

/** Column names and their types, in the table's order. */
export type Columns = Record<string, ColumnType>;

/** For an id that would lose digits as a number. */
export type Digits = `${bigint}`;

interface ValueByType {
  string: string;
  text: string;
  stringId: string;
  number: number | Digits;
  integer: number | Digits;
  integerId: number | Digits;
  boolean: boolean;
  datetime: Date | IsoDate;
}

/** `undefined` and `null` leave the cell empty, even in a built-in column that the page could fill. */
export type ColumnValues<C extends Columns> = { [Name in keyof C]?: ValueByType[C[Name]] | null | undefined };

export interface NewRow<C extends Columns = Columns> {
  /** The page's title by default. */
  title?: string;
  /** The page by default. It, or parts of it, take the form that the `content` parameter asks for. */
  content?: string | Uint8Array | Node[];
  /** Declared built-in columns that are not named here, such as `Author`, are filled from the page. */
  columns?: ColumnValues<C>;
  /** Tells the items of a list apart: the row's `docurl` becomes `page.listUrl#key`. */
  key?: string | number;
  /** The row's identity, if neither the page's address nor `key` suits. With `key`, the part before `#`. */
  docurl?: string;
  /** If a row with another variant has taken this `docurl`, this one gets `docurl#variant`. */
  variant?: string;
  /** Images and CSS by a name that occurs in `content`: their bytes, or where to fetch them. */
  files?: Record<string, Uint8Array | { url: string }>;
}

export interface NewRequest {
  /** May be relative to the page. */
  url: string;
  /** `GET`, or `POST` when there is a body. */
  method?: string;
  /** Sent only to this address's site. A value may hold `${secret:NAME}`. */
  headers?: Record<string, string>;
  body?: string;
  /** A body to send as JSON. */
  json?: unknown;
  /** A body to send as a form. */
  form?: Record<string, string>;
  /** Any JSON value. It comes back as `page.data`. */
  data?: unknown;
  /** Requests with the same address, body and `id` are made once. By default `data` serves as the `id`. */
  id?: string;
}

/** A page or a part of one. A selector is CSS, or XPath if it starts with `/`, `./` or `(`. */
export interface Part {
  readonly node: Node;
  all(selector: string): Part[];
  first(selector: string): Part | undefined;
  /** The text of the first match, or of this part. Empty when nothing matches. */
  text(selector?: string): string;
  attr(name: string): string | undefined;
  /** The absolute address that the first match, or this part, links to. */
  link(selector?: string): string | undefined;
  /** Reads `1 298,50 ₽` and the like. */
  number(selector?: string): number | undefined;
  /** Reads `8 мая 2020 г.`, `yesterday` and the like. */
  date(selector?: string): IsoDate | undefined;
}

/** What every handler can do. */
export interface Context<C extends Columns = Columns, P extends Params = Params> {
  readonly params: ParamValues<P>;
  row(row?: NewRow<C>): void;
  /** Fetches a page for `page`, whatever `depth`, `scope` and `include` say. Does nothing with `undefined`. */
  follow(request: string | NewRequest | undefined): void;
  /** Counts an event for `finish`, over all threads and workers. The first example is kept. */
  count(name: string, example?: string): void;
}

/** One fetched page. Its rows and requests count only once the handler has returned. */
export interface Page<C extends Columns = Columns, P extends Params = Params> extends Context<C, P>, Part {
  /** The final address, without fragment, tracking or session parameters. */
  readonly url: string;
  /** The first address of the list that this page continues through `next` or a range; else `url`. */
  readonly listUrl: string;
  readonly depth: number;
  /** The `data` of the request for this page. */
  readonly data: unknown;
  readonly status: number;
  /** Names in lower case. */
  readonly headers: Record<string, string>;
  /** Told from the bytes. */
  readonly kind: PageKind;
  readonly bytes: Uint8Array;
  /** The bytes as text. */
  readonly source: string;
  readonly encoding: string;
  /** The parsed page. Empty for JSON, plain text and documents. */
  readonly root: Element;
  /** How numbers and dates on this page are read. */
  readonly hints: ReadingHints;
  /** The page as JSON. Integers too long for a number become strings. */
  json<T = unknown>(): T;
  /** The main text and metadata. */
  extract(): Extracted;
  /** Follows a list's next page, unless this page brought no row or request that is new to the run. */
  next(request: string | NewRequest | undefined): void;
}

export interface Start<C extends Columns = Columns, P extends Params = Params> extends Context<C, P> {
  /** What the analyst typed in the URL box, one item each. */
  readonly urls: string[];
  /** Fetches at once, under the run's rules: for a token, say. Rejects unless the answer is a success. */
  fetch(request: string | NewRequest): Promise<{ bytes: Uint8Array; source: string; json<T = unknown>(): T }>;
}

/** A page that could not be fetched or read. Rows made here get `Error` filled, whatever `errors` says. */
export interface FailedPage<C extends Columns = Columns, P extends Params = Params> extends Context<C, P> {
  readonly url: string;
  readonly data: unknown;
  readonly failure: Failure;
}

export interface Finish {
  /** What the handlers counted. */
  readonly counts: ReadonlyMap<string, { count: number; example?: string }>;
  /** How many addresses or rows ended for each reason. */
  readonly reasons: ReadonlyMap<Reason, number>;
  info(message: Message | string): void;
  warn(message: Message | string): void;
}

export interface Handlers<C extends Columns = Columns, P extends Params = Params> {
  /** Makes the first requests or rows. Without it, the typed URLs are fetched. */
  start?(run: Start<C, P>): void | Promise<void>;
  /** Without it, each page gives one row. If it throws, only that page is lost. */
  page?(page: Page<C, P>): void | Promise<void>;
  failed?(page: FailedPage<C, P>): void;
  /** Runs last, unless the run was stopped or got no page. If it throws, the run fails and its rows are kept. */
  finish?(run: Finish): void | Promise<void>;
  /**
   * `true` lets `page` run on other threads in large runs, each with its own module state.
   * `'always'` keeps it off the main thread and under a time limit, for work that might not end.
   */
  threads?: boolean | 'always';
  /** `false` promises that `page` uses no selector and no `json`, which buys a quicker parser and start. */
  selectors?: boolean;
}

/** What is known when the scraper is registered, before any analyst has typed. */
export interface Registration<S extends Sections = Sections> {
  readonly lang: Lang;
  /** `--spare-columns`, or its default. */
  readonly spareColumns: number;
  /** The sections of one kind in `--recipe`, in order. */
  sections<Kind extends keyof S & string>(kind: Kind): Section<S[Kind]['params']>[];
}

export interface Setup<P extends Params = Params, S extends Sections = Sections> {
  readonly params: ParamValues<P>;
  readonly registration: Registration<S>;
  /** All declared columns. */
  readonly columns: Columns;
  /** The `timezone` parameter. */
  readonly zone: string | undefined;
  /** The sections of one kind, in order, with the analyst's values laid over those of `--recipe`. */
  sections<Kind extends keyof S & string>(kind: Kind): Section<S[Kind]['params']>[];
}

export interface Definition<C extends Columns = Columns, P extends Params = Params, S extends Sections = Sections>
  extends Handlers<C, P> {
  /** Shown to the analyst who picks the scraper. */
  description?: Message | string;
  /** `Error` is always added. */
  columns?: C | ((registration: Registration<S>) => C);
  /** Parameters beyond the built-in ones. */
  params?: P;
  /** Kinds of `[section]` beyond the built-in ones. */
  sections?: S;
  /** More text for the Parameters box. Lines get a `#` unless they have one. */
  paramsHint?: Message | string;
  /** Passed to PolyAnalyst as `reset_url_semantic`, whose meaning is undocumented. */
  resetUrlSemantic?: boolean;
  /** Gives handlers that depend on the parameters or load slowly. Runs once on each thread, before any request. */
  prepare?(setup: Setup<P, S>): Handlers<C, P> | Promise<Handlers<C, P>>;
}

export interface Scraper<C extends Columns = Columns, P extends Params = Params, S extends Sections = Sections> {
  readonly definition: Definition<C, P, S>;
  /** Answers the command line as PolyAnalyst expects, then ends the process. */
  main(): void;
}
