import type { ClientRequest, IncomingMessage } from 'node:http';
import { PageError } from '../messages/reasons.ts';
import { abandoned, codeOf, describeCause, tooLarge } from './errors.ts';
import type { Limits } from './limits.ts';
import type { HttpRequest, HttpResponse } from './types.ts';

/** A response whose body may still be compressed. */
export type RawResponse = HttpResponse & { body: Buffer };

const streamTypes = /^\s*(audio\/|video\/|text\/event-stream|multipart\/x-mixed-replace)/i;

/** Sends one request and reads the whole answer within the limits. An error before any answer is passed on as is. */
export function exchange(outgoing: ClientRequest, request: HttpRequest, limits: Limits): Promise<RawResponse> {
  return new Promise((resolve, reject) => {
    let incoming: IncomingMessage | undefined;
    const watchdog = new Watchdog(request.silenceMs ? { ...limits, silenceMs: request.silenceMs } : limits, fail);
    const abandon = (): void => fail(abandoned());

    function finish(): void {
      watchdog.stop();
      request.signal?.removeEventListener('abort', abandon);
    }

    function fail(error: unknown): void {
      finish();
      reject(error);
      outgoing.destroy();
    }

    function onError(error: unknown): void {
      // Junk after a whole answer is an error of the connection, not of the page.
      if (incoming?.complete) return;
      if (incoming) fail(new PageError('incomplete', describeCause(error)));
      else if (codeOf(error) === 'HPE_HEADER_OVERFLOW') fail(tooLarge(limits.headerBytes));
      else fail(error);
    }

    function onResponse(response: IncomingMessage): void {
      incoming = response.on('error', onError);
      watchdog.start();
      const { headers, setCookies } = readHeaders(response.rawHeaders);
      const status = response.statusCode ?? 0;
      const answer = { url: request.url, status, headers, setCookies };
      // A redirect stands whatever its body turns out to be. The body is still read, to keep the connection.
      if (status >= 300 && status < 400 && headers.location) resolve({ ...answer, body: Buffer.alloc(0) });

      const hasBody = request.method !== 'HEAD' && status !== 304 && status !== 204;
      const declaredBytes = hasBody ? declaredSize(headers) : 0;
      const refusal = refuseUnread(headers['content-type'] ?? '', declaredBytes, limits);
      if (refusal) {
        fail(refusal);
        return;
      }

      const body = new Body(declaredBytes);
      response.on('data', (chunk: Buffer) => {
        body.add(chunk);
        watchdog.heard(body.length);
        if (body.length > limits.bodyBytes) fail(tooLarge(limits.bodyBytes));
      });
      response.on('end', () => {
        finish();
        resolve({ ...answer, body: body.take() });
      });
    }

    request.signal?.addEventListener('abort', abandon);
    outgoing
      .on('error', onError)
      .on('response', onResponse)
      .on('socket', () => watchdog.start());
    outgoing.on('upgrade', () => fail(new PageError('connection', 'HTTP 101')));
    if (request.signal?.aborted) abandon();
    // With a string, node:http would write the headers in the body's encoding.
    else outgoing.end(typeof request.body === 'string' ? Buffer.from(request.body) : request.body);
  });
}

function readHeaders(raw: string[]): Pick<HttpResponse, 'headers' | 'setCookies'> {
  const headers: Record<string, string> = {};
  const setCookies: string[] = [];
  for (let index = 0; index < raw.length; index += 2) {
    const name = (raw[index] as string).trim().toLowerCase();
    const value = raw[index + 1] as string;
    if (name === 'set-cookie') setCookies.push(value);
    else if (!Object.hasOwn(headers, name)) headers[name] = value;
    // A site and the server in front of it often both add a header, and a doubled Location would be no address.
    else if (headers[name] !== value || name === 'content-encoding') headers[name] += `, ${value}`;
  }
  return { headers, setCookies };
}

function declaredSize(headers: Record<string, string>): number | undefined {
  const size = Number.parseInt(headers['content-length'] ?? '', 10);
  return size >= 0 && !headers['transfer-encoding'] ? size : undefined;
}

function refuseUnread(type: string, declaredBytes: number | undefined, limits: Limits): PageError | undefined {
  if (streamTypes.test(type) && (declaredBytes ?? Infinity) > limits.mediaBytes) return new PageError('not-text', type);
  return (declaredBytes ?? 0) > limits.bodyBytes ? tooLarge(limits.bodyBytes) : undefined;
}

/** Gathers a body. One of a declared size goes straight to its place, so that a large document is held only once. */
class Body {
  length = 0;
  readonly #whole?: Buffer;
  readonly #chunks: Buffer[] = [];

  constructor(declaredBytes: number | undefined) {
    if (declaredBytes) this.#whole = Buffer.allocUnsafeSlow(declaredBytes);
  }

  add(chunk: Buffer): void {
    if (this.#whole) chunk.copy(this.#whole, this.length);
    else this.#chunks.push(chunk);
    this.length += chunk.length;
  }

  take(): Buffer {
    return this.#whole?.subarray(0, this.length) ?? Buffer.concat(this.#chunks.splice(0));
  }
}

/** Cuts off silence, a trickle and an endless body with one timer, which arriving data does not have to touch. */
class Watchdog {
  readonly #limits: Limits;
  readonly #onLate: (error: PageError) => void;
  #timer?: NodeJS.Timeout;
  #startedAt = 0;
  #heardAt = 0;
  #bytes = 0;

  constructor(limits: Limits, onLate: (error: PageError) => void) {
    this.#limits = limits;
    this.#onLate = onLate;
  }

  start(): void {
    this.#startedAt = this.#heardAt = performance.now();
    this.#timer ??= setTimeout(() => this.#check(), this.#limits.silenceMs);
  }

  heard(bytesSoFar: number): void {
    this.#heardAt = performance.now();
    this.#bytes = bytesSoFar;
  }

  stop(): void {
    clearTimeout(this.#timer);
  }

  #check(): void {
    const { silenceMs, slowestBytesPerSecond, totalMs } = this.#limits;
    const allowedMs = Math.min(silenceMs + (1000 * this.#bytes) / slowestBytesPerSecond, totalMs);
    const now = performance.now();
    const leftMs = Math.min(this.#heardAt + silenceMs, this.#startedAt + allowedMs) - now;
    if (leftMs > 0) {
      this.#timer = setTimeout(() => this.#check(), leftMs);
      return;
    }
    const seconds = Math.round((now - this.#startedAt) / 1000);
    const detail = { en: `${this.#bytes} bytes in ${seconds} s`, ru: `получено байт: ${this.#bytes} за ${seconds} с` };
    this.#onLate(new PageError('timeout', detail));
  }
}
