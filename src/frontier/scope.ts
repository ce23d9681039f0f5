import { siteOf, withoutPort } from './urls.ts';

export type Reach = 'path' | 'site' | 'domain' | 'any';

/** How far links may lead from the typed addresses. */
export class Scope {
  readonly #reach: Reach;
  /** What must be the same in two addresses for one to be within the other's reach. */
  readonly #groupOf: (url: string) => string;
  /** For each site or domain in scope, the folders that are. */
  readonly #folders = new Map<string, Set<string>>();

  /** Another port is another site, except that a site's http and https can't share one. */
  readonly #twins = new Map<string, string>();

  static async open(reach: Reach): Promise<Scope> {
    if (reach !== 'domain') return new Scope(reach, siteOf);
    const { getDomain } = await import('tldts');
    return new Scope(reach, (url) => getDomain(url, { allowPrivateDomains: true }) ?? siteOf(url));
  }

  private constructor(reach: Reach, groupOf: (url: string) => string) {
    this.#reach = reach;
    this.#groupOf = groupOf;
  }

  addRoot(url: string): void {
    const group = this.#groupOf(url);
    const folders = this.#folders.get(group) ?? new Set();
    this.#folders.set(group, folders);
    this.#twins.set(twinKey(url, !isSecure(url)), group);
    if (this.#reach === 'path') folders.add(folderOf(url));
  }

  has(url: string): boolean {
    if (this.#reach === 'any') return true;
    const folders = this.#folders.get(this.#groupOf(url)) ?? this.#twinFolders(url);
    if (!folders || this.#reach !== 'path') return Boolean(folders);
    let folder = '';
    for (const segment of new URL(url).pathname.split('/')) {
      folder += `${segment}/`;
      if (folders.has(folder)) return true;
    }
    return false;
  }

  #twinFolders(url: string): Set<string> | undefined {
    return this.#folders.get(this.#twins.get(twinKey(url, isSecure(url))) ?? '');
  }
}

const isSecure = (url: string): boolean => url.startsWith('https:');
const twinKey = (url: string, secure: boolean): string => `${secure} ${withoutPort(siteOf(url))}`;

/** `/news`, `/news/` and `/news/index.html` all mean `/news/`. */
function folderOf(url: string): string {
  const path = new URL(url).pathname.replace(/[^/]*\.[a-z][a-z\d]{1,4}$/i, '');
  return path.endsWith('/') ? path : `${path}/`;
}
