// The `page` that a handler gets: a fetched page on one side, its output on the other.
import type { Source } from '../engine/source.ts';
import type { Extracted, PageKind } from '../engine/types.ts';
import { baseUrl } from '../html/links.ts';
import type { Element } from '../html/tree.ts';
import { UserError } from '../messages/text.ts';
import type { IsoDate, ReadingHints } from '../values/types.ts';
import { Output, type RowRules } from './output.ts';
import type { Params, ParamValues } from './params.ts';
import { toRequest } from './requests.ts';
import type { Selection } from './selection.ts';
import type { NewRequest, NewRow, Page, Part } from './types.ts';

/** What is the same for every page of a run. */
export interface PageRules extends RowRules {
  params: ParamValues<Params>;
  zone: string | undefined;
  selection: Selection | undefined;
}

/**
 * These are bound, so that a handler may take the page apart: `page({ row, follow })`. Arrow functions would do the same,
 * but V8 puts one that is assigned to a property among long-lived objects, and each page's tree would follow it there.
 */
const methods = [
  'json',
  'extract',
  'all',
  'first',
  'text',
  'attr',
  'link',
  'number',
  'date',
  'row',
  'count',
  'follow',
  'next',
] as const;

export class FetchedPage implements Page {
  readonly output: Output;
  readonly params: ParamValues<Params>;
  readonly url: string;
  readonly listUrl: string;
  readonly depth: number;
  readonly data: unknown;
  readonly status: number;
  readonly headers: Record<string, string>;
  readonly kind: PageKind;
  readonly bytes: Uint8Array;
  readonly #source: Source;
  readonly #rules: PageRules;
  #base: string | undefined;

  constructor(source: Source, rules: PageRules) {
    const { job, response } = source.read;
    this.params = rules.params;
    this.url = source.url;
    this.listUrl = job.task.list ?? source.url;
    this.depth = job.task.depth;
    this.data = job.task.data;
    this.status = response.status;
    this.headers = response.headers;
    this.kind = source.body.kind;
    this.bytes = source.body.bytes;
    this.#source = source;
    this.#rules = rules;
    this.output = new Output(rules, { url: this.url, listUrl: this.listUrl, depth: this.depth, source });
    for (const name of methods) (this as Record<string, unknown>)[name] = this[name].bind(this);
  }

  get source(): string {
    return this.#source.text;
  }

  get encoding(): string {
    return this.#source.place.encoding;
  }

  get root(): Element {
    return this.#source.root;
  }

  get node(): Element {
    return this.root;
  }

  get base(): string {
    this.#base ??= baseUrl(this.root, this.#source.address);
    return this.#base;
  }

  get hints(): ReadingHints {
    const { locale, offset } = this.#source.metadata;
    return { locale: locale || undefined, zone: offset || this.#rules.zone };
  }

  json<T>(): T {
    return this.#selection.parseJson(this.source) as T;
  }

  extract(): Extracted {
    return { ...this.#source.metadata, text: this.#source.mainText };
  }

  all(selector: string): Part[] {
    return this.#whole.all(selector);
  }

  first(selector: string): Part | undefined {
    return this.#whole.first(selector);
  }

  text(selector?: string): string {
    return this.#whole.text(selector);
  }

  attr(name: string): string | undefined {
    return this.#whole.attr(name);
  }

  link(selector?: string): string | undefined {
    return this.#whole.link(selector);
  }

  number(selector?: string): number | undefined {
    return this.#whole.number(selector);
  }

  date(selector?: string): IsoDate | undefined {
    return this.#whole.date(selector);
  }

  row(row?: NewRow): void {
    this.output.row(row);
  }

  count(name: string, example?: string): void {
    this.output.count(name, example);
  }

  follow(request: string | NewRequest | undefined): void {
    this.#ask(request);
  }

  next(request: string | NewRequest | undefined): void {
    this.#ask(request, this.listUrl);
  }

  #ask(request: string | NewRequest | undefined, list?: string): void {
    if (request) this.output.requests.push({ ...toRequest(request, this.base, this.encoding), list });
  }

  get #whole(): Part {
    return this.#selection.partOf(this.root, this);
  }

  get #selection(): Selection {
    if (this.#rules.selection) return this.#rules.selection;
    throw new UserError({
      en: 'Selectors and json() are switched off by "selectors: false".',
      ru: 'Селекторы и json() отключены настройкой «selectors: false».',
    });
  }
}
