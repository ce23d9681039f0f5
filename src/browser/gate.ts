import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type Duplex, pipeline } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { createSecureContext, type SecureContext, TLSSocket } from 'node:tls';
import { asHeaderBytes, userAgent } from '../net/client.ts';
import type { Client } from '../net/types.ts';
import { throwawayCertificate } from './throwaway-certificate.ts';
import type { Visit } from './visit.ts';

const tlsHandshake = 0x16;

/** A tab's word of a WebSocket may come a little after the WebSocket itself. */
const announcedWithinMs = 2000;

/**
 * The tabs' proxy. WebSockets can't be answered from outside like other requests, so they come here and go on through
 * the client. It passes only those that a tab has announced: anything else, from the browser or from another user of
 * this machine, is dropped undialled. It ends the browser's TLS itself, so that the client judges the site's certificate.
 */
export class Gate {
  readonly #client: Client;
  readonly #server = createServer((request) => request.socket.destroy());
  readonly #announced = new Set<{ url: string; visit: Visit }>();
  #identity?: SecureContext;

  constructor(client: Client) {
    this.#client = client;
    this.#server.on('connect', (_request, socket) => this.#openTunnel(socket));
    this.#server.on('upgrade', (request, socket) => this.#pass(request, socket).catch(() => socket.destroy()));
  }

  /** Resolves to the port. */
  async listen(): Promise<number> {
    await once(this.#server.listen(0, '127.0.0.1').unref(), 'listening');
    return (this.#server.address() as AddressInfo).port;
  }

  announce(webSocketUrl: string, visit: Visit): void {
    const entry = { url: new URL(webSocketUrl.replace(/^ws/, 'http')).href, visit };
    this.#announced.add(entry);
    visit.signal.addEventListener('abort', () => this.#announced.delete(entry));
  }

  close(): void {
    this.#server.close();
  }

  /** What comes through a tunnel is read as requests again. */
  #openTunnel(socket: Duplex): void {
    socket.on('error', () => {}).write('HTTP/1.1 200 OK\r\n\r\n');
    socket.once('readable', () => {
      const first: Buffer | null = socket.read();
      if (!first) return void socket.destroy();
      socket.unshift(first);
      const isSecure = first[0] === tlsHandshake;
      if (isSecure) this.#identity ??= createSecureContext(throwawayCertificate());
      const inner = isSecure ? new TLSSocket(socket, { isServer: true, secureContext: this.#identity }) : socket;
      this.#server.emit('connection', inner);
      inner.resume();
    });
  }

  async #pass(request: IncomingMessage, browser: Duplex): Promise<void> {
    browser.on('error', () => {});
    const url = new URL(`${browser instanceof TLSSocket ? 'https' : 'http'}://${request.headers.host}${request.url}`);
    const visit = await this.#claim(url.href);
    const site = await this.#client.connect(url);
    const headers = visit.headersFor(url, { ...(request.headers as Record<string, string>), 'user-agent': userAgent });
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${asHeaderBytes(value)}\r\n`);
    site.write(`GET ${request.url} HTTP/1.1\r\n${lines.join('')}\r\n`, 'latin1');
    pipeline(browser, site, browser, () => {});
    if (visit.signal.aborted) site.destroy();
    visit.signal.addEventListener('abort', () => site.destroy());
  }

  async #claim(url: string): Promise<Visit> {
    for (let waitedMs = 0; waitedMs < announcedWithinMs; waitedMs += 20) {
      const entry = [...this.#announced].find((entry) => entry.url === url);
      if (entry && this.#announced.delete(entry)) return entry.visit;
      await sleep(20);
    }
    throw new Error('No tab asked for this WebSocket');
  }
}
