import type { CDPSession } from 'playwright-core';
import { Slots } from './slots.ts';
import type { Cookie, Rendered } from './types.ts';

const keyOf = ({ domain, path, name }: Cookie): string => `${domain} ${path} ${name}`;

/** Keeps the browser's cookies and the run's jar in step. Only changes cross, so neither side undoes the other's. */
export class SharedCookies {
  /** The value that the jar last showed for each cookie. */
  readonly #inJar = new Map<string, string>();
  /** The browser's cookies, as far as the jar has been told. */
  #told = new Map<string, Cookie>();
  /** One at a time, or a cookie that is being given could be taken for one that a page removed. */
  readonly #turns = new Slots(1);
  readonly #session: CDPSession;
  readonly #browserContextId: string | undefined;

  constructor(browserSession: CDPSession, browserContextId: string | undefined) {
    this.#session = browserSession;
    this.#browserContextId = browserContextId;
  }

  give(cookies: Cookie[]): Promise<void> {
    return this.#turns.run(async () => {
      const changed = cookies.filter((cookie) => this.#inJar.get(keyOf(cookie)) !== cookie.value);
      if (!changed.length) return;
      await Promise.all(changed.map((cookie) => this.#set(cookie)));
      const given = new Set(changed.map(keyOf));
      for (const cookie of await this.#read()) if (given.has(keyOf(cookie))) this.#told.set(keyOf(cookie), cookie);
    });
  }

  take(): Promise<Rendered['setCookies']> {
    return this.#turns.run(async () => {
      const cookies = await this.#read();
      const before = this.#told;
      this.#told = new Map(cookies.map((cookie) => [keyOf(cookie), cookie]));
      const changed = cookies.filter((cookie) => before.get(keyOf(cookie))?.value !== cookie.value);
      const removed = [...before.values()].filter((cookie) => !this.#told.has(keyOf(cookie)));
      for (const cookie of removed) this.#inJar.delete(keyOf(cookie));
      return [
        ...changed.map((cookie) => spell(cookie, cookie.session ? undefined : cookie.expires)),
        ...removed.map((cookie) => spell(cookie, 0)),
      ];
    });
  }

  async #read(): Promise<(Cookie & { session: boolean; expires: number })[]> {
    return (await this.#session.send('Storage.getCookies', { browserContextId: this.#browserContextId })).cookies;
  }

  async #set(cookie: Cookie): Promise<void> {
    this.#inJar.set(keyOf(cookie), cookie.value);
    const { domain, ...rest } = cookie;
    // Naming the domain would share a host's own cookie with its subdomains.
    const cookies = [{ ...rest, url: urlOf(cookie), ...(domain.startsWith('.') && { domain }) }];
    // One cookie that the browser dislikes must not cost the page.
    await this.#session
      .send('Storage.setCookies', { cookies, browserContextId: this.#browserContextId })
      .catch(() => {});
  }
}

const urlOf = ({ secure, domain, path }: Cookie): string =>
  `${secure ? 'https' : 'http'}://${domain.replace(/^\./, '')}${path}`;

function spell(cookie: Cookie, expiresSeconds: number | undefined): { url: string; header: string } {
  const parts = [
    `${cookie.name}=${cookie.value}`,
    `Path=${cookie.path}`,
    cookie.domain.startsWith('.') && `Domain=${cookie.domain}`,
    expiresSeconds !== undefined && `Expires=${new Date(expiresSeconds * 1000).toUTCString()}`,
    cookie.secure && 'Secure',
    cookie.httpOnly && 'HttpOnly',
  ];
  return { url: urlOf(cookie), header: parts.filter(Boolean).join('; ') };
}
