import { type MainContent, mainContent } from '../extract/main-text.ts';
import { hostName } from '../extract/metadata/site.ts';
import { readMetadata } from '../extract/metadata.ts';
import { cleanUrl } from '../frontier/urls.ts';
import { type Decoded, decode } from '../html/decode.ts';
import type { PageAddress } from '../html/links.ts';
import { Element } from '../html/tree.ts';
import type { Extracted, PageKind, ReadJob } from './types.ts';

type Metadata = Omit<Extracted, 'text'>;

export interface SourceOptions {
  parse(markup: string, kind: PageKind): Element;
  /** The analyst's `timezone`, for dates such as "yesterday". */
  zone?: string;
}

export interface Body {
  bytes: Uint8Array;
  kind: PageKind;
  mime: string;
  charset?: string;
}

/** A fetched page in each form that somebody may want. Each is made once, and only when asked for. */
export class Source {
  readonly read: ReadJob;
  readonly body: Body;
  /** What links resolve against. */
  readonly address: string;
  /** The address that identifies the page. */
  readonly url: string;
  readonly #options: SourceOptions;
  #decoded: Decoded | undefined;
  #root: Element | undefined;
  #main: MainContent | undefined;
  #metadata: Metadata | undefined;
  #fileTitle = '';

  static async open(read: ReadJob, body: Body, options: SourceOptions): Promise<Source> {
    const source = new Source(read, body, options);
    if (source.isMarkup) return source;
    const { documentTitle } = await import('../extract/document-title.ts');
    const disposition = read.response.headers['content-disposition'];
    source.#fileTitle = documentTitle({ url: source.url, disposition, bytes: body.bytes });
    return source;
  }

  private constructor(read: ReadJob, body: Body, options: SourceOptions) {
    this.read = read;
    this.body = body;
    this.address = read.rendered?.url ?? read.response.url;
    this.url = cleanUrl(this.address);
    this.#options = options;
  }

  get text(): string {
    return this.read.rendered?.html ?? this.#decode().text;
  }

  /** What the helpers for links and forms need to know. */
  get place(): Required<PageAddress> {
    return { url: this.address, encoding: this.#decode().encoding };
  }

  get isMarkup(): boolean {
    return this.body.kind === 'html' || this.body.kind === 'xml';
  }

  get root(): Element {
    this.#root ??= this.isMarkup ? this.#options.parse(this.text, this.body.kind) : new Element('#document');
    return this.#root;
  }

  get main(): MainContent {
    this.#main ??= mainContent(this.root, { url: this.url });
    return this.#main;
  }

  /** The main text, or a file's whole text. A feed's own copy stands in where the page shows none. */
  get mainText(): string {
    const own = this.isMarkup ? this.main.text : this.body.kind === 'document' ? '' : this.text;
    return own || (this.read.job.task.entry?.text ?? '');
  }

  get metadata(): Metadata {
    const facts = { url: this.url, zone: this.#options.zone };
    this.#metadata ??= this.#withEntry(
      this.isMarkup ? readMetadata(this.root, facts) : { title: this.#fileTitle, site: hostName(URL.parse(this.url)) },
    );
    return this.#metadata;
  }

  #decode(): Decoded {
    this.#decoded ??= decode(this.body.bytes, { charset: this.body.charset, encoding: this.read.job.encoding });
    return this.#decoded;
  }

  /** A feed states its dates exactly, while a page's are often a bare day. */
  #withEntry(own: Metadata): Metadata {
    const { entry } = this.read.job.task;
    if (!entry) return own;
    return {
      ...own,
      title: (this.isMarkup ? own.title || entry.title : entry.title || own.title) ?? '',
      author: own.author || entry.author,
      published: entry.date ?? own.published,
    };
  }
}
