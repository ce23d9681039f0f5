// Logging in through a site's form: before its first page, and again when the session ends.
import { cleanUrl, siteOf } from '../frontier/urls.ts';
import { type Failure, failureOf, PageError } from '../messages/reasons.ts';
import type { Session } from './session.ts';
import type { Fetch, Task } from './types.ts';

interface SiteLogin {
  /** Under way, failed, or `undefined` when we are in. */
  obstacle: Promise<void> | Failure | undefined;
  doneAt: number;
  /** Whether logging in again could help: this is the first login, or it has since given a page. */
  mayRenew: boolean;
}

export class Logins {
  readonly #session: Session;
  readonly #fetch: Fetch;
  readonly #sites = new Map<string, SiteLogin>();

  constructor(session: Session, fetch: Fetch) {
    this.#session = session;
    this.#fetch = fetch;
  }

  check(url: string): Promise<void> | Failure | undefined {
    if (!this.#session.loginFor(url)?.url) return undefined;
    return (this.#sites.get(siteOf(url)) ?? this.#begin(url, true)).obstacle;
  }

  gavePage(url: string): void {
    const login = this.#sites.get(siteOf(url));
    if (login) login.mayRenew = true;
  }

  /** Whether the task was sent to the login page, which is how most sites say that a session has ended. */
  isBounced({ url, redirects }: Task): boolean {
    const page = redirects?.[0] && this.#session.loginFor(redirects[0])?.url;
    return Boolean(page) && url.split('?', 1)[0] === page?.split('?', 1)[0] && url !== redirects?.[0];
  }

  /** A request sent at `sentAt` was refused. Returns whether it is worth sending again. */
  renew(url: string, sentAt: number): boolean {
    const login = this.#sites.get(siteOf(url));
    if (!login) return false;
    if (login.obstacle || sentAt < login.doneAt) return true;
    if (login.mayRenew) this.#begin(url, false);
    return login.mayRenew;
  }

  #begin(url: string, mayRenew: boolean): SiteLogin {
    const login: SiteLogin = { obstacle: undefined, doneAt: 0, mayRenew };
    const end = (failure?: Failure): void => {
      login.obstacle = failure;
      login.doneAt = performance.now();
    };
    login.obstacle = this.#logIn(url).then(
      () => end(),
      (error) => end(failureOf(error)),
    );
    this.#sites.set(siteOf(url), login);
    return login;
  }

  async #logIn(siteUrl: string): Promise<void> {
    const { url = '', user = '', password = '' } = this.#session.loginFor(siteUrl) ?? {};
    const { submitLogin } = await import('./login-form.ts');
    const reveal = (text: string, action: string): string => this.#session.secrets.reveal(text, siteOf(action));
    const problem = await submitLogin(url, this.#fetch, (action) => ({
      user: reveal(user, action),
      password: reveal(password, action),
    }));
    if (problem)
      throw new PageError('login', { en: `${cleanUrl(url)}: ${problem.en}`, ru: `${cleanUrl(url)}: ${problem.ru}` });
  }
}
