import { megabyte } from '../net/limits.ts';
import type { HttpResponse } from '../net/types.ts';

const roomBytes = 64 * megabyte;

/** A site's scripts and styles, fetched once for all tabs. */
export class StaticFiles {
  /** Oldest use first. A file that turns out not to be static resolves to nothing. */
  readonly #files = new Map<string, Promise<HttpResponse | undefined>>();
  readonly #sizes = new Map<string, number>();
  #bytes = 0;

  async get(url: string, fetch: () => Promise<HttpResponse>): Promise<HttpResponse> {
    const known = this.#files.get(url);
    if (known) {
      this.#files.delete(url);
      this.#files.set(url, known);
      return (await known) ?? fetch();
    }
    const fetched = fetch();
    const forget = (): undefined => void this.#files.delete(url);
    const kept = fetched.then((response) => (isStatic(response) ? this.#keep(url, response) : forget()), forget);
    this.#files.set(url, kept);
    return (await kept) ?? fetched;
  }

  #keep(url: string, response: HttpResponse): HttpResponse {
    // Empty files take room as well.
    const bytes = response.body.length + 4096;
    this.#sizes.set(url, bytes);
    this.#bytes += bytes;
    for (const oldest of this.#files.keys()) {
      if (this.#bytes <= roomBytes) break;
      const size = this.#sizes.get(oldest);
      if (size === undefined) continue;
      this.#bytes -= size;
      this.#sizes.delete(oldest);
      this.#files.delete(oldest);
    }
    // This lets each tab keep the file compiled, and not ask again.
    return { ...response, headers: { ...response.headers, 'cache-control': 'max-age=3600' } };
  }
}

/** A script may also be data made for one page or one visitor, and must then be fetched each time. */
function isStatic({ url, status, headers, setCookies }: HttpResponse): boolean {
  const control = headers['cache-control'] ?? '';
  const varies = /cookie|referer|origin|authorization|\*/i.test(headers.vary ?? '');
  if (status !== 200 || setCookies.length || varies || /no-store|no-cache|private/i.test(control)) return false;
  return /\.(m?js|css)$/i.test(new URL(url).pathname) || /max-age=[1-9]/i.test(control);
}
