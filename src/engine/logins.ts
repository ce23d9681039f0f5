// Staying logged in: through a site's form before its first page, and again when the session ends.
// A site may lock an account, so a password that has not been seen to work is never sent twice.
import { cleanUrl, siteOf } from '../frontier/urls.ts';
import { type Failure, failureOf, PageError } from '../messages/reasons.ts';
import { inBoth } from '../messages/text.ts';
import { firstUrl } from './answers.ts';
import type { Remedy } from './remedies.ts';
import type { Session } from './session.ts';
import type { Fetch, Task } from './types.ts';

interface SiteLogin {
  /** The form is being sent, or has failed. `undefined` when we are in. */
  obstacle?: Promise<void> | Failure;
  doneAt: number;
  /** Whether the site has given a page since the last login. */
  hasWorked: boolean;
  /** The task that the last login was made for, until it shows whether that helped. */
  renewedFor?: string;
  /** Refusals in a row that a login did not cure. */
  falseAlarms: number;
  /** Some sites end a session with 403, while others keep it for pages that this user may not see. */
  forbidsPages: boolean;
}

const maxFalseAlarms = 3;

export class Logins {
  readonly #session: Session;
  readonly #fetch: Fetch;
  readonly #sites = new Map<string, SiteLogin>();

  constructor(session: Session, fetch: Fetch) {
    this.#session = session;
    this.#fetch = fetch;
  }

  isBasic(url: string): boolean {
    const login = this.#session.loginFor(url);
    return login !== undefined && !login.url;
  }

  /** What a request must wait for, or why it can't be made. */
  check(url: string): Promise<void> | Failure | undefined {
    if (!this.#session.loginFor(url)?.url) return undefined;
    const site = this.#site(url);
    if (!site.doneAt && !site.obstacle) this.#logIn(url, site);
    return site.obstacle;
  }

  gavePage(task: Task): void {
    if (!this.#session.loginFor(task.url)) return;
    const site = this.#site(task.url);
    site.hasWorked = true;
    if (site.renewedFor === task.key || this.isBasic(task.url)) site.falseAlarms = 0;
  }

  /** Whether the task was sent to the login page, which is how most sites say that a session has ended. */
  isBounced(task: Task): boolean {
    return (
      task.redirects !== undefined && this.#isLoginPage(task.url, task) && !this.#isLoginPage(firstUrl(task), task)
    );
  }

  /** What to do if this failure, of a request sent at `sentAt`, is a refusal to let us in. */
  remedyFor(task: Task, failure: Failure, { status, sentAt }: { status: number; sentAt: number }): Remedy | undefined {
    const url = firstUrl(task);
    const isAsked = failure.reason === 'login-needed';
    if (!(isAsked || (status === 403 && failure.reason === 'http')) || !this.#session.loginFor(url)) return undefined;
    const site = this.#site(url);
    const refusal = isAsked ? { ...failure, reason: 'login' as const } : failure;
    if (this.isBasic(url)) {
      // A file that is refused, or a page on another site, says nothing about the password.
      const wasSent = siteOf(task.url) === siteOf(url) && (task.via !== 'errand' || !site.hasWorked);
      if (status !== 401 || !isAsked || !wasSent) return undefined;
      return { do: site.hasWorked && ++site.falseAlarms < maxFalseAlarms ? 'fail' : 'drop-site', failure: refusal };
    }
    if (task.via === 'errand') return undefined;
    if (this.#isLoginPage(url, task)) return { do: 'fail', failure: { reason: 'no-rows' } };
    if (!site.obstacle && sentAt > site.doneAt && !this.#renew(task, site, isAsked))
      return { do: 'fail', failure: refusal };
    return { do: 'retry', task: { ...task, url, redirects: undefined }, afterMs: 0 };
  }

  /** Logs in again for this task, if that could help. */
  #renew(task: Task, site: SiteLogin, isAsked: boolean): boolean {
    if (site.renewedFor === task.key) {
      site.falseAlarms++;
      site.forbidsPages ||= !isAsked;
      return false;
    }
    if (!site.hasWorked || site.falseAlarms >= maxFalseAlarms || (!isAsked && site.forbidsPages)) return false;
    site.renewedFor = task.key;
    this.#logIn(firstUrl(task), site);
    return true;
  }

  #logIn(url: string, site: SiteLogin): void {
    const end = (failure?: Failure): void => {
      Object.assign(site, { obstacle: failure, doneAt: performance.now(), hasWorked: false });
    };
    site.obstacle = this.#sendForm(url, site.doneAt > 0).then(
      () => end(),
      (error) => end(failureOf(error)),
    );
  }

  async #sendForm(siteUrl: string, isRenewal: boolean): Promise<void> {
    const { url = '', user = '', password = '' } = this.#session.loginFor(siteUrl) ?? {};
    const { submitLogin } = await import('./login-form.ts');
    const reveal = (text: string): string => this.#session.secrets.reveal(text, url);
    const problem = await submitLogin({ url, user: reveal(user), password: reveal(password), isRenewal }, this.#fetch);
    if (problem)
      throw new PageError(
        'login',
        inBoth((lang) => `${cleanUrl(url)}: ${problem[lang]}`),
      );
  }

  /** The site may add parameters, such as where to go next, to those that tell its login page from others. */
  #isLoginPage(url: string, task: Task): boolean {
    const [path, query] = this.#session.loginFor(firstUrl(task))?.url?.split('?', 2) ?? [];
    const [mark = ''] = query?.split('&', 1) ?? [];
    return url.split('?', 1)[0] === path && (url.includes(mark) || /log|sign|auth/i.test(path ?? ''));
  }

  #site(url: string): SiteLogin {
    const site = this.#sites.get(siteOf(url)) ?? { doneAt: 0, hasWorked: false, falseAlarms: 0, forbidsPages: false };
    this.#sites.set(siteOf(url), site);
    return site;
  }
}
