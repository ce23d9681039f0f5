import type { CookieJar } from 'tough-cookie';
import type { Cookie } from '../browser/types.ts';

/** The run's cookies. The jar's code loads only when a site first sets one. */
export class Cookies {
  #jar: CookieJar | undefined;

  async store(url: string, setCookies: string[]): Promise<void> {
    const { CookieJar } = await import('tough-cookie');
    this.#jar ??= new CookieJar(undefined, { looseMode: true });
    for (const header of setCookies) this.#jar.setCookieSync(header, url, { ignoreError: true });
  }

  header(url: string): string | undefined {
    return this.#jar?.getCookieStringSync(url) || undefined;
  }

  forBrowser(url: string): Cookie[] {
    const cookies = this.#jar?.getCookiesSync(url, { allPaths: true }) ?? [];
    return cookies.map(({ key, value, domain, hostOnly, path, secure, httpOnly }) => ({
      name: key,
      value,
      domain: `${hostOnly ? '' : '.'}${domain}`,
      path: path ?? '/',
      secure,
      httpOnly,
    }));
  }
}
