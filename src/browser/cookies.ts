import type { CDPSession } from 'playwright-core';
import type { Cookie, Rendered } from './types.ts';

const keyOf = ({ domain, path, name }: Cookie): string => `${domain} ${path} ${name}`;

/** Keeps the browser's cookies and the run's jar in step. Only changes cross, so neither side undoes the other's. */
export class SharedCookies {
  /** The value that the jar last showed for each cookie. */
  readonly #inJar = new Map<string, string>();
  /** The browser's cookies, as far as the jar has been told. */
  #told = new Map<string, Cookie>();

  async give(session: CDPSession, cookies: Cookie[]): Promise<void> {
    const changed = cookies.filter((cookie) => this.#inJar.get(keyOf(cookie)) !== cookie.value);
    await Promise.all(
      changed.map(async (cookie) => {
        const { domain, ...rest } = cookie;
        // Naming the domain would share a host's own cookie with its subdomains.
        const place = { url: urlOf(cookie), ...(domain.startsWith('.') && { domain }) };
        // One cookie that the browser dislikes must not cost the page.
        await session.send('Network.setCookie', { ...rest, ...place }).catch(() => {});
        this.#inJar.set(keyOf(cookie), cookie.value);
        this.#told.set(keyOf(cookie), cookie);
      }),
    );
  }

  async take(session: CDPSession): Promise<Rendered['setCookies']> {
    const { cookies } = await session.send('Network.getAllCookies');
    const before = this.#told;
    this.#told = new Map(cookies.map((cookie) => [keyOf(cookie), cookie]));
    const changed = cookies.filter((cookie) => before.get(keyOf(cookie))?.value !== cookie.value);
    const removed = [...before.values()].filter((cookie) => !this.#told.has(keyOf(cookie)));
    return [
      ...changed.map((cookie) => spell(cookie, cookie.session ? undefined : cookie.expires)),
      ...removed.map((cookie) => spell(cookie, 0)),
    ];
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
