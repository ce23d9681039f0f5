import type { Agent, RequestOptions } from 'node:http';
import { unescape as percentDecode } from 'node:querystring';
import type { Duplex } from 'node:stream';
import { PageError } from '../messages/reasons.ts';
import { Connector, type Dialler, systemDialler } from './connector.ts';
import { asPageError, codeOf, isReset } from './errors.ts';
import { exchange, type RawResponse } from './exchange.ts';
import { endpointOf, isSecure } from './hosts.ts';
import { inflate } from './inflate.ts';
import { type Limits, limits as statedLimits } from './limits.ts';
import { basicLogin, chooseProxies, type ProxyLink } from './proxy.ts';
import { type Resolver, remembering, systemResolver } from './resolver.ts';
import { withTidyHead } from './tidy-head.ts';
import type { Client, HttpRequest, HttpResponse, NetSettings } from './types.ts';

/** Names us, in the form that sites expect of a well-behaved robot. */
export const userAgent = 'Mozilla/5.0 (compatible; polyscrape/0.1)';

const defaultHeaders = {
  'user-agent': userAgent,
  accept: 'text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8',
  'accept-encoding': 'gzip, deflate, br',
};

/** Idle connections are closed, or a crawl of many sites would run out of them. */
const keepIdleMs = 10_000;

/** What a test may replace. */
export interface ClientParts {
  resolver?: Resolver;
  dialler?: Dialler;
  limits?: Partial<Limits>;
  env?: NodeJS.ProcessEnv;
}

/** Throws a `UserError` when the environment names a proxy that can't be understood. */
export function createClient(settings: NetSettings, parts: ClientParts = {}): Client {
  // Importing node:http as a module would also load all of `fetch` on newer Nodes.
  const http = process.getBuiltinModule('node:http');
  const limits = { ...statedLimits, ...parts.limits };
  const proxyFor = chooseProxies(settings, parts.env ?? process.env);
  const connector = new Connector(settings, {
    resolver: remembering(parts.resolver ?? systemResolver),
    dialler: parts.dialler ?? systemDialler,
    connectMs: limits.connectMs,
  });
  const [pooled, fresh] = [true, false].map((keepAlive) =>
    agentOfRoutes(new http.Agent(keepAlive ? { keepAlive, timeout: keepIdleMs } : {})),
  );

  async function sendBy(route: Route, request: HttpRequest, agent = pooled): Promise<RawResponse> {
    const options: RoutedOptions = {
      agent,
      route,
      method: request.method,
      path: route.path,
      headers: route.headers,
      setHost: false,
      insecureHTTPParser: true,
      maxHeaderSize: limits.headerBytes,
    };
    const outgoing = http.request(options);
    try {
      return await exchange(outgoing, request, limits);
    } catch (error) {
      // The server closed an idle connection just as we took it.
      if (outgoing.reusedSocket && isReset(error)) return sendBy(route, request, fresh);
      if (agent !== pooled || outgoing.method !== 'GET' || !/^HPE_.*(HEADER|CONTENT_LENGTH)/.test(codeOf(error)))
        throw error;
      const connect = async (): Promise<Duplex> => withTidyHead(await route.connect(), limits.headerBytes);
      return sendBy({ ...route, connect }, request, fresh);
    }
  }

  function sendToSite(url: URL, request: HttpRequest, proxy: ProxyLink | undefined): Promise<RawResponse> {
    const connect = (): Promise<Duplex> => connector.toSite(url, proxy);
    return sendBy({ pool: url.origin, connect, path: pathOf(url), headers: headersFor(url, request) }, request);
  }

  /** HTTP proxies take plain requests whole, and most refuse a tunnel to any port but 443. */
  async function sendToProxy(url: URL, request: HttpRequest, proxy: ProxyLink): Promise<RawResponse> {
    await connector.guard.checkName(endpointOf(url));
    const connect = (): Promise<Duplex> => connector.toProxy(proxy);
    const headers = { ...headersFor(url, request), ...proxy.headers };
    return proxy.withLogin(async () => {
      const response = await sendBy({ pool: 'proxy', connect, path: url.origin + pathOf(url), headers }, request);
      if (refusesLogin(response)) throw proxy.loginFailure(response.headers['proxy-authenticate']);
      return response;
    });
  }

  return {
    async send(request): Promise<HttpResponse> {
      try {
        const url = parseUrl(request.url, limits);
        const proxy = proxyFor(url);
        const response = await (proxy?.speaksHttp && !isSecure(url)
          ? sendToProxy(url, request, proxy)
          : sendToSite(url, request, proxy));
        const coding = response.headers['content-encoding'];
        if (coding && response.body.length) response.body = await inflate(response.body, coding, limits.bodyBytes);
        return response;
      } catch (error) {
        throw asPageError(error);
      }
    },
    connect: (url) => connector.toSite(url, proxyFor(url)),
    close: () => connector.close(),
  };
}

/** How one request travels. Requests with the same `pool` share connections. */
interface Route {
  pool: string;
  connect(): Promise<Duplex>;
  path: string;
  headers: Record<string, string>;
}

type RoutedOptions = RequestOptions & { route: Route };

/** Leaves an agent only the keeping of connections, so one agent serves TLS and every proxy. */
function agentOfRoutes(agent: Agent): Agent {
  return Object.assign(agent, {
    getName: ({ route }: RoutedOptions): string => route.pool,
    createConnection({ route }: RoutedOptions, done: (error: unknown, socket?: Duplex) => void): void {
      route.connect().then((socket) => done(null, socket), done);
    },
  });
}

/** Tinyproxy answers a wrong password with 401, as if it were the site. */
const refusesLogin = ({ status, headers }: RawResponse): boolean =>
  status === 407 || (status === 401 && /^tinyproxy/.test(headers.server ?? ''));

function parseUrl(text: string, limits: Limits): URL {
  const url = URL.parse(text);
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') throw new PageError('bad-url');
  if (text.length > limits.urlLength) throw new PageError('long-url');
  return url;
}

/** `search` is empty for a bare `?`, which some sites tell from none. */
const pathOf = (url: URL): string => url.pathname + (url.search || (url.href.endsWith('?') && !url.hash ? '?' : ''));

function headersFor(url: URL, request: HttpRequest): Record<string, string> {
  const headers: Record<string, string> = { host: url.host, ...defaultHeaders };
  if (url.username) headers.authorization = basicLogin(percentDecode(url.username), percentDecode(url.password));
  for (const [name, value] of Object.entries(request.headers ?? {})) headers[name] = asHeaderBytes(value);
  if (request.body !== undefined) headers['content-length'] = String(Buffer.byteLength(request.body));
  return headers;
}

/** A value stays one value, whatever it holds. Text beyond Latin-1 goes as UTF-8. */
export function asHeaderBytes(value: string): string {
  if (/^[ -~]*$/.test(value)) return value;
  const bytes = /[\u0100-\uffff]/.test(value) ? Buffer.from(value).toString('latin1') : value;
  return bytes.replace(/[^\t -~\x80-\xff]/g, '');
}
