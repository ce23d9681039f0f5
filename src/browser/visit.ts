import { setMaxListeners } from 'node:events';
import { PageError } from '../messages/reasons.ts';
import { inBoth, say } from '../messages/text.ts';
import { mergeCookies } from '../net/cookie-header.ts';
import { limits } from '../net/limits.ts';
import type { Client, HttpRequest, HttpResponse } from '../net/types.ts';
import { renderLimits } from './limits.ts';
import { Slots } from './slots.ts';
import type { RenderJob } from './types.ts';

/** The analyst's headers win over the page's, but for these, which say what one request is. */
const pageHeaders = ['accept', 'content-type', 'referer', 'origin'];

const contentRoles = ['Script', 'XHR', 'Fetch'];

/** One page's stay in a tab: what it may ask of the network, and what went wrong there. */
export class Visit {
  readonly job: RenderJob;
  readonly frameId: string;
  /** The addresses that are being fetched for the page. */
  readonly unanswered: string[] = [];
  /** Scripts may move a page elsewhere while it loads, but our scrolls and clicks may not. */
  mayLeave = true;
  /** Why the page is not where its scripts sent it. */
  lostPage?: PageError;
  /** The first script or data that did not arrive, which explains a page that stays empty. */
  lostContent?: { error: PageError; mayPass: boolean };
  /** The first error that the page's scripts threw. */
  scriptError?: string;

  #given = false;
  #moves = 0;
  #requests = 0;
  readonly #slots = new Map<string, Slots>();
  readonly #ending = new AbortController();

  constructor(job: RenderJob, frameId: string) {
    this.job = job;
    this.frameId = frameId;
    setMaxListeners(0, this.#ending.signal);
  }

  get signal(): AbortSignal {
    return this.#ending.signal;
  }

  /** The page as it was already fetched. Only once: a reload, as after a cookie check, goes to the site. */
  takeGivenPage(): HttpResponse | undefined {
    if (this.#given) return undefined;
    this.#given = true;
    const { response } = this.job;
    const headers = { ...response.headers, 'content-disposition': 'inline' };
    return labelled({ ...response, status: 200, headers }, this.job.encodingOf(response));
  }

  /** A page that scripts moved to is decoded by our rules, not by the browser's guess. */
  labelPage(response: HttpResponse): HttpResponse {
    const isHtml = /html/i.test(response.headers['content-type'] ?? '');
    return isHtml ? labelled(response, this.job.encodingOf(response)) : response;
  }

  get hasMoved(): boolean {
    return this.#moves > 0 && !this.lostPage;
  }

  /** Counts a move of the page by its scripts or by a redirect, and says whether it may go ahead. */
  allowMove(): boolean {
    if (!this.mayLeave) return false;
    if (++this.#moves > limits.redirects) this.lostPage = new PageError('redirects');
    return this.#moves <= limits.redirects;
  }

  /** Adds the analyst's headers, for their own site only. */
  headersFor(url: URL, own: Record<string, string> = {}): Record<string, string> {
    if (!this.job.headerOrigins.includes(url.origin)) return own;
    const headers = { ...own };
    for (const [name, value] of Object.entries(this.job.headers)) {
      if (name === 'cookie' && own.cookie) headers.cookie = mergeCookies(value, own.cookie);
      else if (!(pageHeaders.includes(name) && own[name])) headers[name] = value;
    }
    return headers;
  }

  async send(request: HttpRequest, client: Client): Promise<HttpResponse> {
    if (++this.#requests > renderLimits.requests)
      throw new PageError('render', { en: 'too many requests', ru: 'слишком много запросов' });
    const url = new URL(request.url);
    const slots = this.#slots.get(url.origin) ?? new Slots(renderLimits.requestsAtOnce);
    this.#slots.set(url.origin, slots);
    return slots.run(() =>
      client.send({ ...request, headers: this.headersFor(url, request.headers), signal: this.signal }),
    );
  }

  /** `role` is `page`, or else the browser's name for the kind of request. */
  noteAnswer(role: string, { url, status }: HttpResponse): void {
    if (role === 'page') this.lostPage = undefined;
    if (status >= 400) this.#note(role, url, new PageError('http', `HTTP ${status}`), status >= 500 || status === 429);
  }

  noteFailure(role: string, url: string, error: PageError): void {
    this.#note(role, url, error, ['connection', 'timeout', 'incomplete'].includes(error.failure.reason));
  }

  end(): void {
    this.#ending.abort(null);
  }

  #note(role: string, url: string, { failure }: PageError, mayPass: boolean): void {
    // The query is left out, as it may hold a token.
    const { origin, pathname } = new URL(url);
    const detail = inBoth((lang) => `${origin}${pathname}: ${say(failure.detail ?? failure.reason, lang)}`);
    const error = new PageError(mayPass ? 'render' : failure.reason, detail);
    if (role === 'page') this.lostPage = error;
    else if (contentRoles.includes(role) && !this.lostContent?.mayPass) {
      // A dead counter on another site is no reason to try the page again.
      const isOwn = origin === new URL(this.job.response.url).origin;
      if (!this.lostContent || (mayPass && isOwn)) this.lostContent = { error, mayPass: mayPass && isOwn };
    }
  }
}

/** The bytes stay as they are, since a page's scripts and forms take their encoding from it. */
function labelled(response: HttpResponse, encoding: string): HttpResponse {
  return { ...response, headers: { ...response.headers, 'content-type': `text/html; charset=${encoding}` } };
}
