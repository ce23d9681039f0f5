// Who we are to each site: the analyst's headers and login, and the cookies that sites have set.
import { keepsSecrets, namesSite, originOf, siteOf } from '../frontier/urls.ts';
import { mergeCookies } from '../net/cookie-header.ts';
import { basicLogin } from '../net/proxy.ts';
import { firstUrl } from './answers.ts';
import { Cookies } from './cookies.ts';
import { holdsSecret, type Secrets } from './secrets.ts';
import type { Job, SiteSettings, Task } from './types.ts';

export interface Login {
  user: string;
  password: string;
  /** A page with the form, or its path on the site. Without it, Basic authentication. */
  url?: string;
}

/** One `[headers]` or `[login]` section. Values may hold `${secret:NAME}`. */
export interface Identity {
  /** Missing for "the typed addresses' sites". */
  site?: string;
  headers?: Record<string, string>;
  login?: Login;
}

const credentialHeader = /auth|cookie|token|key|secret|session|pass/;

export class Session {
  readonly cookies = new Cookies();
  readonly secrets: Secrets;
  readonly #identities: Identity[];
  /** Whether each typed site was typed only as https. */
  readonly #typedSites = new Map<string, boolean>();

  constructor(identities: Identity[], secrets: Secrets) {
    // Those that name a site come last, and so win.
    this.#identities = identities.toSorted((a, b) => Number(Boolean(a.site)) - Number(Boolean(b.site)));
    this.secrets = secrets;
    for (const identity of identities) this.#hideCredentials(identity);
  }

  addTyped(url: string): void {
    const site = siteOf(url);
    this.#typedSites.set(site, url.startsWith('https:') && (this.#typedSites.get(site) ?? true));
  }

  /** For a typed `https://user:password@site/`. */
  addLogin(url: string, login: Login): void {
    this.#identities.push({ site: siteOf(url), login });
    this.#hideCredentials({ login });
  }

  loginFor(url: string): Login | undefined {
    const login = this.#identitiesFor(url).findLast((identity) => identity.login)?.login;
    return login?.url?.startsWith('/') ? { ...login, url: new URL(login.url, url).href } : login;
  }

  /** Throws a `UserError` rather than send a secret to another site. */
  headersFor(task: Task): Record<string, string> {
    const { url } = task;
    const headers = this.#standingHeaders(url);
    if (task.headers && keepsSecrets(firstUrl(task), url)) {
      Object.assign(headers, this.secrets.revealHeaders(task.headers, url));
    }
    const cookie = this.cookies.header(url);
    if (cookie) headers.cookie = headers.cookie ? mergeCookies(headers.cookie, cookie) : cookie;
    return headers;
  }

  renderFor({ url }: Task, steps: SiteSettings['render']): Job['render'] {
    if (!steps) return undefined;
    const cookies = this.cookies.forBrowser(url);
    return { ...steps, headers: this.#standingHeaders(url), headerOrigins: [originOf(url)], cookies };
  }

  /** A site may echo what the analyst typed. Only what can't be an ordinary word is masked, or texts would suffer. */
  #hideCredentials({ headers = {}, login }: Identity): void {
    const credentials = Object.entries(headers).filter(([name]) => credentialHeader.test(name));
    const tokens = credentials.flatMap(([, value]) => value.replace(/(^|;)[^=;]*=(?=[^=])/g, ' ').split(/[\s;"]+/));
    for (const token of [...tokens, login?.password ?? '']) {
      if (!holdsSecret(token) && (token.length >= 16 || (token.length >= 8 && /\d/.test(token))))
        this.secrets.hide(token);
    }
  }

  #standingHeaders(url: string): Record<string, string> {
    const headers: Record<string, string> = {};
    for (const identity of this.#identitiesFor(url)) {
      if (identity.headers) Object.assign(headers, this.secrets.revealHeaders(identity.headers, url));
      if (identity.login && !identity.login.url) headers.authorization = this.#basic(identity.login, url);
    }
    return headers;
  }

  #basic({ user, password }: Login, url: string): string {
    const header = basicLogin(this.secrets.reveal(user, url), this.secrets.reveal(password, url));
    if (password) this.secrets.hide(header.slice('Basic '.length));
    return header;
  }

  #identitiesFor(url: string): Identity[] {
    if (!this.#identities.length) return [];
    const site = siteOf(url);
    const isSecure = this.#typedSites.get(site);
    // What was typed as https never travels in the clear.
    if (isSecure && !url.startsWith('https:')) return [];
    return this.#identities.filter((known) => (known.site ? namesSite(known.site, site) : isSecure !== undefined));
  }
}
