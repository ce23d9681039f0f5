import type { Cookie, Rendered, RenderSteps } from '../browser/types.ts';
import type { Listing, ListingEntry } from '../extract/listing.ts';
import type { PaceSettings } from '../frontier/pace.ts';
import type { Reach } from '../frontier/scope.ts';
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
  /** The language with its country, such as `en-GB`, if the page declares one. */
  locale?: string;
  /** The offset from UTC that the page writes its dates in, such as `+03:00`. */
  offset?: string;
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
  /** A hash of what its page said, if that page is one row: a new address then proves nothing new. */
  after?: string;
}

/** One page to fetch. */
export interface Task extends Request {
  /**
   * How the run came to it: the analyst `typed` it, a page had a `link` to it, a feed or sitemap had it as an
   * `entry`, it is a `listing` that we discovered, the scraper `followed` it, or it is an `errand` of the engine.
   */
  via: 'typed' | 'link' | 'entry' | 'listing' | 'followed' | 'errand';
  depth: number;
  /** Tasks with the same key are the same work. */
  key: string;
  /** What a feed said about it. */
  entry?: ListingEntry;
  /** How long the links that led here have brought nothing new. See `frontier/traps.ts`. */
  staleness?: number;
  /** The addresses that redirected here, from the first. */
  redirects?: string[];
  /** When the first of those was asked for, by the run's own clock. */
  sentAt?: number;
  /** How many times it has failed. */
  failures?: number;
}

/** A task with all that the run's shared state adds to it, so that it can run anywhere. */
export interface Job {
  task: Task;
  /** What to send: the task's own, with cookies, the analyst's and validators. */
  headers: Record<string, string>;
  /** The least time between the starts of its site's requests, for a runner that may hold jobs back. */
  delayMs: number;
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
  files?: Record<string, Uint8Array | { url: string; isCss?: boolean }>;
  /** Tells it from another row that claims the same `docurl`. */
  variant?: string;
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

export interface PageReading extends Yield {
  is: 'page';
  links: string[];
  feeds: string[];
  /** Why the scraper's handler did not see it. */
  skipped?: Reason;
  /** Its visible text, when it is deep enough to be part of an endless series. */
  text?: string;
}

/** What a page turned out to hold. */
export type Reading =
  | PageReading
  | ({ is: 'listing' } & Listing)
  | { is: 'redirect'; url: string }
  | { is: 'shell' }
  | { is: 'failure'; failure: Failure; links?: string[] };

export interface ReadJob {
  job: Job;
  response: HttpResponse;
  /** What the browser made of the response. */
  rendered?: Pick<Rendered, 'url' | 'html' | 'warning'>;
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
  /** Why the browser's page may be only partly shown. */
  warning?: Message;
  /** How long the site took to answer. */
  waitedMs: number;
}

/** Runs jobs, in this process or on workers elsewhere. */
export interface Runner {
  /** May call `fetched` once the site has done its part. Rejects only when the run can't go on. */
  run(job: Job, fetched: (bytes: number) => void): Promise<Outcome>;
  /** Synchronous, as the process exits right after it. */
  close(): void;
}

/** What the analyst may set for each site apart. */
export interface SiteSettings extends PaceSettings {
  robots: boolean;
  encoding?: string;
  render?: RenderSteps & { always: boolean };
}

/** What a run is asked to do. Limits are infinite when there are none. */
export interface CrawlSettings {
  depth: number;
  reach: Reach;
  include?: readonly string[];
  exclude?: readonly string[];
  discover: readonly ('links' | 'sitemaps' | 'feeds')[];
  maxPages: number;
  maxRows: number;
  errors: 'listed' | 'all' | 'none';
  isOld(date: IsoDate | undefined): boolean;
  site(site: string): SiteSettings;
}

/** Fetches for the engine's own needs, in turn with the site's other requests. Resolves for any last status. */
export type Fetch = (request: Request) => Promise<HttpResponse>;

/** Called inside long loops, which let no timer run. It ends the process if the host has asked for a stop. */
export type Pulse = () => void;

export interface Log {
  debug(message: Message | string): void;
  info(message: Message | string): void;
  warn(message: Message | string): void;
}

/** Where rows go. */
export interface RowSink {
  /** Calls `released` once the host is sure to get the row. */
  add(row: Row & { files?: Record<string, Uint8Array> }, released?: () => void): void;
}
