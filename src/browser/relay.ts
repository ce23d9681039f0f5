import type { CDPSession } from 'playwright-core';
import { asPageError, tooLarge } from '../net/errors.ts';
import type { Client, HttpRequest, HttpResponse } from '../net/types.ts';
import { renderLimits } from './limits.ts';
import { StaticFiles } from './static-files.ts';
import type { Visit } from './visit.ts';

/** A request that the browser holds until we answer it. */
interface Paused {
  requestId: string;
  frameId: string;
  resourceType: string;
  request: { url: string; method: string; headers: Record<string, string>; postDataEntries?: { bytes?: string }[] };
}

/** What a page's text can depend on. Images, fonts, media, beacons and prefetches are never fetched. */
const wantedTypes = ['Document', 'Script', 'Stylesheet', 'XHR', 'Fetch', 'Preflight', 'Other'];

/** The client picks these itself. Its user agent is the one that the site has already seen. */
const clientHeaders = ['user-agent', 'accept-encoding', 'host', 'connection', 'content-length'];

/** They describe the body as it was sent, which the client has since inflated. */
const transportHeaders = ['content-encoding', 'content-length', 'transfer-encoding'];

/** Answers the browser's requests through the client, and so under its address guard, proxy and certificates. */
export class Relay {
  readonly #client: Client;
  readonly #staticFiles = new StaticFiles();

  constructor(client: Client) {
    this.#client = client;
  }

  /** Takes over a session's requests. One that belongs to no visit is refused. */
  async serve(session: CDPSession, visitOf: (frameId: string) => Visit | undefined): Promise<void> {
    session.on('Fetch.requestPaused', (paused) => {
      const { requestId } = paused;
      this.#answer(paused, visitOf(paused.frameId))
        .then((response) =>
          response
            ? session.send('Fetch.fulfillRequest', { requestId, ...fulfilment(response) })
            : Promise.reject(new Error('Refused')),
        )
        // An aborted navigation leaves the page as it was, where any other error would replace it.
        .catch(() => session.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' }))
        // The tab has moved on or closed.
        .catch(() => {});
    });
    await session.send('Fetch.enable');
  }

  async #answer({ request, resourceType, frameId }: Paused, visit?: Visit): Promise<HttpResponse | undefined> {
    if (!visit || !wantedTypes.includes(resourceType)) return undefined;
    const isPage = resourceType === 'Document' && frameId === visit.frameId;
    const given = isPage && visit.takeGivenPage();
    if (given) return given;
    if (isPage && !visit.allowMove()) return undefined;

    const outgoing = toHttpRequest(request);
    // A service worker would outlive its page and answer for later ones.
    if (outgoing.headers['service-worker']) return undefined;
    if (resourceType === 'Other' && outgoing.headers.accept?.startsWith('image/')) return undefined;

    const fetch = (): Promise<HttpResponse> => visit.send(outgoing, this.#client);
    const mayBeStatic = (resourceType === 'Script' || resourceType === 'Stylesheet') && request.method === 'GET';
    const role = isPage ? 'page' : resourceType;
    visit.unanswered.push(request.url);
    try {
      const response = await (mayBeStatic ? this.#staticFiles.get(request.url, fetch) : fetch());
      if (response.body.length > renderLimits.resourceBytes) throw tooLarge(renderLimits.resourceBytes);
      visit.noteAnswer(role, response);
      return isPage ? visit.labelPage(response) : response;
    } catch (error) {
      visit.noteFailure(role, request.url, asPageError(error));
      return undefined;
    } finally {
      visit.unanswered.splice(visit.unanswered.indexOf(request.url), 1);
    }
  }
}

function toHttpRequest(request: Paused['request']): HttpRequest & { headers: Record<string, string> } {
  const headers = Object.entries(request.headers)
    .map(([name, value]) => [name.toLowerCase(), value] as const)
    .filter(([name]) => !clientHeaders.includes(name));
  const parts = request.postDataEntries?.map(({ bytes = '' }) => Buffer.from(bytes, 'base64'));
  return {
    url: request.url,
    method: request.method,
    headers: Object.fromEntries(headers),
    body: parts && Buffer.concat(parts),
  };
}

interface Fulfilment {
  responseCode: number;
  responsePhrase: string;
  binaryResponseHeaders: string;
  body: string;
}

function fulfilment({ status, headers, setCookies, body }: HttpResponse): Fulfilment {
  const lines = [
    ...Object.entries(headers).flatMap(([name, value]) => (transportHeaders.includes(name) ? [] : `${name}: ${value}`)),
    ...setCookies.map((cookie) => `set-cookie: ${cookie}`),
  ];
  // The browser would refuse the whole answer for one malformed header.
  const valid = lines.filter((line) => /^[\w-]+: [\t -~\x80-\xff]*$/.test(line));
  return {
    responseCode: status,
    responsePhrase: status < 400 ? 'OK' : 'Error',
    binaryResponseHeaders: Buffer.from(valid.join('\0'), 'latin1').toString('base64'),
    body: Buffer.from(body.buffer, body.byteOffset, body.length).toString('base64'),
  };
}
