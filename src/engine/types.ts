import type { Cookie, Rendered, RenderSteps } from '../browser/types.ts';
import type { Failure, Reason } from '../messages/reasons.ts';
import type { Message } from '../messages/text.ts';
import type { HttpRequest, HttpResponse } from '../net/types.ts';
import type { IsoDate } from '../values/types.ts';

export type PageKind = 'html' | 'xml' | 'json' | 'text' | 'document';

/** A page's main text and metadata. What the page doesn't give is empty or missing. */
export interface Extracted {
  text: string;
  title: string;
  author?: string;
  published?: IsoDate;
  language?: string;
  site?: string;
  description?: string;
}

/** A request that a scraper asked for. */
export interface Request extends HttpRequest {
  body?: string;
  data?: unknown;
  id?: string;
  /** The list that it continues. Such a request is made only if its page brought something new. */
  list?: string;
}

/** What a feed or sitemap says about a page. */
export interface Entry {
  url: string;
  date?: IsoDate;
  title?: string;
  author?: string;
  text?: string;
}

/** One page to fetch. */
export interface Task extends Request {
  /**
   * How the run came to it: the analyst `typed` it, a page had a `link` to it, a feed or sitemap had it as an
   * `entry`, it is a `listing` that we discovered, the scraper `followed` it, or it is an `errand` of the engine.
   */
  via: 'typed' | 'link' | 'entry' | 'listing' | 'followed' | 'errand';
  depth: number;
  entry?: Entry;
  /** The addresses that redirected here, from the first. */
  redirects?: string[];
  /** How many times it has failed. */
  failures?: number;
  /** Who waits for this errand. */
  errand?: number;
}

/** A task with all that the run's shared state adds to it, so that it can run anywhere. */
export interface Job {
  task: Task;
  /** With cookies, the analyst's headers and validators. */
  request: HttpRequest;
  /** Whether the page may give rows. If not, it is only walked for its links. */
  wantsRows: boolean;
  wantsLinks: boolean;
  wantsFeeds: boolean;
  /** For a site that labels its encoding wrongly. */
  encoding?: string;
  /** Missing when no browser may be used. */
  render?: RenderSteps & {
    always: boolean;
    headers: Record<string, string>;
    headerOrigins: string[];
    cookies: Cookie[];
  };
}

export interface Row {
  url: string;
  docurl: string;
  title: string;
  mime: string;
  content: string | Uint8Array;
  columns: Record<string, string | number | boolean>;
  files?: Record<string, Uint8Array | { url: string }>;
  /** Known to be older than `since`. It is not handed over, but still tells paging that the list goes on. */
  old?: boolean;
}

export interface Count {
  name: string;
  count: number;
  example?: string;
}

/** What a scraper's handler made. */
export interface Yield {
  rows: Row[];
  requests: Request[];
  counts: Count[];
}

/** What a page turned out to hold. */
export type Reading =
  | ({ is: 'page'; links: string[]; feeds: string[]; skipped?: Reason } & Yield)
  | { is: 'listing'; kind: 'feed' | 'sitemap' | 'index'; entries: Entry[] }
  | { is: 'redirect'; url: string }
  | { is: 'shell'; html: string }
  | { is: 'failure'; failure: Failure; links?: string[] };

export interface ReadJob {
  job: Job;
  response: HttpResponse;
  /** What the browser made of the response. */
  rendered?: Pick<Rendered, 'url' | 'html'>;
}

/** The part of a task that needs only a processor. It never rejects. */
export type Reader = (job: ReadJob) => Promise<Reading>;

export interface Outcome {
  /** Missing when no whole answer came. Only an errand keeps its body. */
  response?: HttpResponse;
  /** Missing when the status says it all, and for errands. */
  reading?: Reading;
  /** What the browser's page set. */
  setCookies?: Rendered['setCookies'];
  /** How long the site took to answer. */
  waitedMs: number;
}

/** Runs jobs, in this process or on workers elsewhere. */
export interface Runner {
  /** May call `fetched` once the site has done its part. Rejects only when the run can't go on. */
  run(job: Job, fetched: (bytes: number) => void): Promise<Outcome>;
  close(): void | Promise<void>;
}

export interface Log {
  debug(message: Message | string): void;
  info(message: Message | string): void;
  warn(message: Message | string): void;
}

/** Where rows go. */
export interface RowSink {
  /** Calls `released` once the host is sure to get the row. */
  add(row: Row, released?: () => void): void;
}
