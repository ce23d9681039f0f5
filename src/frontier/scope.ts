import { siteOf } from './urls.ts';

export type Reach = 'path' | 'site' | 'domain' | 'any';

/** How far links may lead from the typed addresses. */
export class Scope {
  readonly #reach: Reach;
  readonly #groupOf: (site: string) => string;
  /** For each site or domain in scope, the folders that are. */
  readonly #folders = new Map<string, Set<string>>();

  static async open(reach: Reach): Promise<Scope> {
    if (reach !== 'domain') return new Scope(reach, (site) => site);
    const { getDomain } = await import('tldts');
    return new Scope(reach, (site) => getDomain(site, { allowPrivateDomains: true }) ?? site);
  }

  private constructor(reach: Reach, groupOf: (site: string) => string) {
    this.#reach = reach;
    this.#groupOf = groupOf;
  }

  addRoot(url: string): void {
    const group = this.#groupOf(siteOf(url));
    const folders = this.#folders.get(group) ?? new Set();
    this.#folders.set(group, folders);
    if (this.#reach === 'path') folders.add(folderOf(url));
  }

  has(url: string): boolean {
    if (this.#reach === 'any') return true;
    const folders = this.#folders.get(this.#groupOf(siteOf(url)));
    if (!folders || this.#reach !== 'path') return Boolean(folders);
    let folder = '';
    for (const segment of new URL(url).pathname.split('/')) {
      folder += `${segment}/`;
      if (folders.has(folder)) return true;
    }
    return false;
  }
}

/** `/news`, `/news/` and `/news/index.html` all mean `/news/`. */
function folderOf(url: string): string {
  const path = new URL(url).pathname.replace(/[^/]*\.[a-z][a-z\d]{1,4}$/i, '');
  return path.endsWith('/') ? path : `${path}/`;
}
