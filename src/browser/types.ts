import type { Message } from '../messages/text.ts';
import type { HttpResponse } from '../net/types.ts';

/** A cookie from the run's jar, as plain data. */
export interface Cookie {
  name: string;
  value: string;
  /** With a leading dot when it also covers subdomains. */
  domain: string;
  path: string;
  secure: boolean;
  httpOnly: boolean;
}

/** What the analyst wants done on a page before it is read. Selectors are CSS or XPath. */
export interface RenderSteps {
  waitFor?: string;
  /** How many times at most to scroll to the end. It stops sooner when nothing new appears. */
  scroll: number;
  click?: string;
}

export interface RenderJob extends RenderSteps {
  /** The page as a plain request got it. The browser is given this, so no page is fetched twice. */
  response: HttpResponse;
  /** The encoding of that page, or of one that its scripts move to. */
  encodingOf(page: HttpResponse): string;
  /** The analyst's headers and Basic login, and the only origins that may be sent them. */
  headers: Record<string, string>;
  headerOrigins: string[];
  cookies: Cookie[];
}

export interface Rendered {
  /** Where the page ended up, if its scripts moved it. */
  url: string;
  html: string;
  /** Whether its scripts loaded another page, or the same one again. */
  hasMoved: boolean;
  /** Cookies that the page, its requests or its scripts set, spelled as Set-Cookie headers. */
  setCookies: { url: string; header: string }[];
  /** Why the page may be only partly shown, for the log. */
  warning?: Message;
}

export interface Renderer {
  /** Rejects with a `PageError`: `needs-browser` when none is installed, `render` when the tab crashes or hangs. */
  render(job: RenderJob): Promise<Rendered>;
  /** Ends the browser at once. Synchronous, as the process may exit right after it. */
  close(): void;
}
