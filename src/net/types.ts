import type { Duplex } from 'node:stream';

export type ProxyKind = 'http' | 'http1.0' | 'https' | 'socks4' | 'socks4a' | 'socks5' | 'socks5h';

export interface ProxyServer {
  kind: ProxyKind;
  host: string;
  port: number;
  user?: string;
  password?: string;
}

/** How this process may reach the network, as plain data. */
export interface NetSettings {
  allowPrivate: boolean;
  /** Names or addresses that may be private. `*.corp` covers every name under `corp`. */
  allowHosts: string[];
  /** A second permission that a private address also needs, such as a queue worker's own. */
  within?: Pick<NetSettings, 'allowPrivate' | 'allowHosts'>;
  /** More trusted certificates, as PEM. */
  ca: string[];
  /** The server's own proxy. Without one, the usual environment variables apply. */
  proxy?: ProxyServer;
  noProxy: string[];
}

export interface HttpRequest {
  url: string;
  method?: string;
  /** Names in lower case. They override the defaults. */
  headers?: Record<string, string>;
  body?: string | Uint8Array;
  /** Replaces `limits.silenceMs` for this request. */
  silenceMs?: number;
  /** Abandons the exchange. */
  signal?: AbortSignal;
}

export interface HttpResponse {
  url: string;
  status: number;
  /** Names in lower case, values as Latin-1 bytes, repeats joined with commas. */
  headers: Record<string, string>;
  setCookies: string[];
  /** Whole and inflated. */
  body: Uint8Array;
}

/** One HTTP exchange at a time: it follows no redirect, keeps no cookie and retries only a stale connection. */
export interface Client {
  /** Resolves for any status. Rejects with a `PageError`. */
  send(request: HttpRequest): Promise<HttpResponse>;
  /** A bare connection to the URL's site, under the same guard, proxy and certificates. WebSockets need it. */
  connect(url: URL): Promise<Duplex>;
  /** Ends every connection, busy or idle. */
  close(): void;
}
