import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { PageError } from '../messages/reasons.ts';
import { inBoth, type Message, say } from '../messages/text.ts';
import { type Endpoint, endpointOf, hostList, isSecure, spellEndpoint } from './hosts.ts';
import { proxyFromEnv, readHosts } from './proxy-settings.ts';
import type { NetSettings, ProxyServer } from './types.ts';

/** How long other requests wait to learn from the first whether the password is right. */
const verdictMs = 2000;
/** Once the password has worked, a refusal may concern one site only. */
const refusalsAfterSuccess = 3;
const longestReplyBytes = 65_536;

/** One proxy, and what it has made of our password. Domain accounts lock after a few wrong ones. */
export class ProxyLink {
  readonly server: ProxyServer;
  /** What an HTTP proxy is sent with each request. */
  readonly headers: Record<string, string>;
  #refusalsLeft = 1;
  #refusal?: PageError;
  #firstTry?: Promise<unknown>;

  constructor(server: ProxyServer) {
    this.server = server;
    this.headers = server.user ? { 'proxy-authorization': basicLogin(server.user, server.password ?? '') } : {};
  }

  get speaksHttp(): boolean {
    return this.server.kind.startsWith('http');
  }

  /** Runs something that shows the proxy our password, unless the password is known to be wrong. */
  async withLogin<T>(attempt: () => Promise<T>): Promise<T> {
    if (!this.server.user) return attempt();
    if (this.#firstTry) await this.#firstTry;
    if (this.#refusal) throw this.#refusal;
    const result = attempt().then(
      (value) => {
        this.#refusalsLeft = refusalsAfterSuccess;
        return value;
      },
      (error) => {
        if (error?.failure?.reason === 'proxy-login' && --this.#refusalsLeft <= 0) this.#refusal = error;
        throw error;
      },
    );
    this.#firstTry ??= Promise.race([result.catch(() => {}), sleep(verdictMs, 0, { ref: false })]);
    return result;
  }

  failure(cause: Message | string, reason: 'proxy' | 'proxy-login' = 'proxy'): PageError {
    return new PageError(
      reason,
      inBoth((lang) => `${spellEndpoint(this.server)}, ${say(cause, lang)}`),
    );
  }

  /** `challenge` is the proxy's Proxy-Authenticate header. */
  loginFailure(challenge = ''): PageError {
    const scheme = /\bbasic\b/i.test(challenge)
      ? undefined
      : /\b(NTLM|Negotiate|Kerberos|Digest)\b/i.exec(challenge)?.[0];
    const unsupported = {
      en: `it asks for ${scheme}, and only Basic is supported`,
      ru: `он требует ${scheme}, а поддерживается только Basic`,
    };
    const wrong = { en: `user ${this.server.user}`, ru: `пользователь ${this.server.user}` };
    const missing = { en: 'no user name is set', ru: 'имя пользователя не задано' };
    return this.failure(scheme ? unsupported : this.server.user ? wrong : missing, 'proxy-login');
  }

  /** Turns a connection to the proxy into one to the site. */
  tunnel(socket: Socket, site: Endpoint): Promise<void> {
    return this.speaksHttp ? this.#askHttp(socket, site) : this.#askSocks(socket, site);
  }

  /** Written by hand, since node:http can't speak HTTP/1.0. */
  async #askHttp(socket: Socket, site: Endpoint): Promise<void> {
    const target = spellEndpoint(site);
    const headers = Object.entries({ host: target, ...this.headers }).map(([name, value]) => `${name}: ${value}\r\n`);
    socket.write(`CONNECT ${target} HTTP/${this.server.kind === 'http1.0' ? '1.0' : '1.1'}\r\n${headers.join('')}\r\n`);

    const reply = await readHead(socket);
    const [, status, words = ''] = /^HTTP\/[\d.]+ (\d{3})([ -~]{0,80})/.exec(reply) ?? [];
    if (status === '407' || status === '401') throw this.loginFailure(reply.match(/^proxy-authenticate:.*/gim)?.join());
    if (!status)
      throw this.failure({ en: 'it does not answer as an HTTP proxy', ru: 'он отвечает не как HTTP-прокси' });
    if (!status.startsWith('2')) throw this.failure(`CONNECT ${target}: ${status}${words}`);
  }

  async #askSocks(socket: Socket, site: Endpoint): Promise<void> {
    const { SocksClient } = (await import('socks')).default;
    const { kind, host, port, user, password } = this.server;
    const proxy = { host, port, type: kind.startsWith('socks4') ? 4 : 5, userId: user, password } as const;
    await SocksClient.createConnection({ command: 'connect', proxy, destination: site, existing_socket: socket }).catch(
      ({ message }: Error) => {
        throw /authentication|RejectedIdent/i.test(message) ? this.loginFailure() : this.failure(message);
      },
    );
  }
}

/** A response's status line and headers, or whatever came instead. The site behind never speaks first. */
function readHead(socket: Socket): Promise<string> {
  return new Promise((resolve) => {
    let head = '';
    const done = (): void => {
      socket.off('data', read).off('close', done);
      resolve(head);
    };
    const read = (chunk: Buffer): void => {
      head += chunk.toString('latin1');
      if (/\n\r?\n/.test(head) || head.length > longestReplyBytes) done();
    };
    socket.on('data', read).on('close', done);
  });
}

export const basicLogin = (user: string, password: string): string =>
  `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`;

/** Says which proxy, if any, a URL goes through. */
export function chooseProxies(settings: NetSettings, env: NodeJS.ProcessEnv): (url: URL) => ProxyLink | undefined {
  const [plain, secure] = (['http', 'https'] as const).map((scheme) => settings.proxy ?? proxyFromEnv(scheme, env));
  if (!plain && !secure) return () => undefined;

  const plainLink = plain && new ProxyLink(plain);
  const secureLink = JSON.stringify(secure) === JSON.stringify(plain) ? plainLink : secure && new ProxyLink(secure);
  const fromEnv = settings.proxy ? [] : readHosts([env.no_proxy, env.NO_PROXY]);
  const goesDirect = hostList([...settings.noProxy, ...fromEnv], { subdomains: true });
  return (url) => (goesDirect(endpointOf(url)) ? undefined : isSecure(url) ? secureLink : plainLink);
}
