import { once } from 'node:events';
import { connect, isIP, type LookupFunction, type Socket } from 'node:net';
import { PageError } from '../messages/reasons.ts';
import { abandoned, asPageError, describeCause } from './errors.ts';
import { createGuard, type Guard } from './guard.ts';
import { type Endpoint, endpointOf, isSecure } from './hosts.ts';
import type { ProxyLink } from './proxy.ts';
import type { Resolver } from './resolver.ts';
import { createTls } from './tls.ts';
import type { NetSettings } from './types.ts';

/** Starts a TCP connection to whichever of the addresses answers. */
export type Dialler = (addresses: string[], port: number) => Socket;

export function systemDialler(addresses: string[], port: number): Socket {
  if (addresses.length === 1) return connect({ host: addresses[0], port, noDelay: true });
  // Node tries several addresses in turn only for a name, so it gets a name that stands for ours. It gives up on
  // each but the last after 250 ms by default, which is too soon for a distant site.
  const found = addresses.map((address) => ({ address, family: isIP(address) }));
  const lookup: LookupFunction = (_name, _options, done) => process.nextTick(done, null, found);
  const inTurn = { autoSelectFamily: true, autoSelectFamilyAttemptTimeout: 1500 };
  return connect({ host: 'checked.invalid', port, noDelay: true, lookup, ...inTurn });
}

/** Dials on behalf of one attempt to connect, which may be given up meanwhile. */
type Dial = (addresses: string[], port: number) => Promise<Socket>;

/** Makes every connection: checks the address, dials, passes the proxy and starts TLS. */
export class Connector {
  readonly guard: Guard;
  readonly #parts: { resolver: Resolver; dialler: Dialler; connectMs: number };
  readonly #startTls: ReturnType<typeof createTls>;
  /** One for each connection, made or being made. */
  readonly #enders = new Set<(error: PageError) => void>();
  #closed = false;

  constructor(settings: NetSettings, parts: { resolver: Resolver; dialler: Dialler; connectMs: number }) {
    this.guard = createGuard(settings, parts.resolver);
    this.#parts = parts;
    this.#startTls = createTls(settings.ca);
  }

  toSite(url: URL, proxy: ProxyLink | undefined): Promise<Socket> {
    const site = endpointOf(url);
    return this.#attempt(proxy, async (dial) => {
      const socket = proxy
        ? await this.#tunnel(dial, proxy, site)
        : await dial(await this.guard.addressesOf(site), site.port);
      return isSecure(url) ? this.#startTls(socket, site.host) : socket;
    });
  }

  toProxy(proxy: ProxyLink): Promise<Socket> {
    return this.#attempt(proxy, (dial) => this.#dialProxy(dial, proxy));
  }

  close(): void {
    this.#closed = true;
    for (const end of this.#enders) end(abandoned());
  }

  #attempt(proxy: ProxyLink | undefined, steps: (dial: Dial) => Promise<Socket>): Promise<Socket> {
    if (this.#closed) return Promise.reject(abandoned());
    return new Promise((resolve, reject) => {
      let socket: Socket | undefined;
      const end = (error: unknown): void => {
        clearTimeout(timer);
        this.#enders.delete(end);
        socket?.destroy();
        reject(asPageError(error));
      };
      const timer = setTimeout(() => {
        const seconds = this.#parts.connectMs / 1000;
        const cause = { en: `no connection in ${seconds} s`, ru: `нет соединения за ${seconds} с` };
        end(proxy ? proxy.failure(cause) : new PageError('timeout', cause));
      }, this.#parts.connectMs);
      this.#enders.add(end);

      steps(async (addresses, port) => {
        if (!this.#enders.has(end)) throw abandoned();
        socket = this.#parts.dialler(addresses, port);
        // Whichever step is using the socket reports its errors; between steps, none may crash the process.
        socket.on('error', () => {});
        await once(socket, 'connect');
        return socket;
      }).then((ready) => {
        clearTimeout(timer);
        ready.once('close', () => this.#enders.delete(end));
        resolve(ready);
      }, end);
    });
  }

  /** The administrator chose the proxy, so its own address needs no check. */
  async #dialProxy(dial: Dial, proxy: ProxyLink): Promise<Socket> {
    const { kind, host, port } = proxy.server;
    try {
      const socket = await dial(isIP(host) ? [host] : await this.#parts.resolver(host), port);
      return kind === 'https' ? await this.#startTls(socket, host) : socket;
    } catch (error) {
      throw proxy.failure(error instanceof PageError ? error.text : describeCause(error));
    }
  }

  async #tunnel(dial: Dial, proxy: ProxyLink, site: Endpoint): Promise<Socket> {
    const host = await this.#hostForProxy(proxy, site);
    return proxy.withLogin(async () => {
      const socket = await this.#dialProxy(dial, proxy);
      await proxy.tunnel(socket, { host, port: site.port }).catch((error) => {
        throw error instanceof PageError ? error : proxy.failure(describeCause(error));
      });
      return socket;
    });
  }

  /** SOCKS 4 and 5 take an address. The other kinds take the name and look it up themselves. */
  async #hostForProxy(proxy: ProxyLink, site: Endpoint): Promise<string> {
    const { kind } = proxy.server;
    if (kind !== 'socks4' && kind !== 'socks5') {
      await this.guard.checkName(site);
      return site.host;
    }
    const addresses = await this.guard.addressesOf(site);
    const address = addresses.find((address) => isIP(address) === 4) ?? (kind === 'socks5' && addresses[0]);
    if (address) return address;
    throw proxy.failure({ en: 'SOCKS4 cannot reach an IPv6 address', ru: 'SOCKS4 не работает с адресами IPv6' });
  }
}
