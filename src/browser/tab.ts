import { setTimeout as sleep } from 'node:timers/promises';
import type { BrowserContext, CDPSession, Page } from 'playwright-core';
import { PageError } from '../messages/reasons.ts';
import { type Agent, createAgent } from './in-page/agent.ts';
import { watchPage } from './in-page/watch.ts';
import { type Habits, Traffic } from './traffic.ts';
import type { Visit } from './visit.ts';

const agentName = '__polyscrape';
const agentSource = `if (window === top) Object.defineProperty(window, '${agentName}', { value: (${createAgent})((${watchPage})()) })`;

/** The page is laid out for a desktop, while the real window stays tiny: nobody looks at it, and painting is dear. */
const screen = {
  width: 1280,
  height: 800,
  screenWidth: 1280,
  screenHeight: 800,
  deviceScaleFactor: 1,
  mobile: false,
  dontSetVisibleSize: true,
};

/** How Chromium says that the page moved on while we were asking it something. */
const movedOn =
  /context was destroyed|navigated or closed|Cannot find (default execution )?context|Promise was collected/i;

/** One browser tab, which shows page after page. */
export class Tab {
  readonly page: Page;
  readonly session: CDPSession;
  readonly frameId: string;
  /** The frames that the page holds itself. Frames deeper inside another site's frame get no network. */
  readonly frameIds = new Set<string>();
  readonly traffic: Traffic;
  visit?: Visit;
  pagesShown = 0;
  readonly #hungMs: number;
  #onCrash?: () => void;

  static async open(context: BrowserContext, habits: Habits, hungMs: number): Promise<Tab> {
    const page = await context.newPage();
    const session = await context.newCDPSession(page);
    const [{ frameTree }] = await Promise.all([
      session.send('Page.getFrameTree'),
      session.send('Page.enable'),
      session.send('Emulation.setDeviceMetricsOverride', screen),
      session.send('Page.addScriptToEvaluateOnNewDocument', { source: agentSource }),
    ]);
    return new Tab(page, session, frameTree.frame.id, habits, hungMs);
  }

  private constructor(page: Page, session: CDPSession, frameId: string, habits: Habits, hungMs: number) {
    this.page = page;
    this.session = session;
    this.frameId = frameId;
    this.traffic = new Traffic(page, habits);
    this.#hungMs = hungMs;
    session.on('Page.frameAttached', (frame) => this.frameIds.add(frame.frameId));
    page.on('crash', () => {
      this.#onCrash?.();
      this.close();
    });
    page.on('pageerror', ({ message }) => {
      if (this.visit) this.visit.scriptError ??= message.slice(0, 200);
    });
    page.on('popup', (popup) => void popup.close().catch(() => {}));
  }

  async go(url: string): Promise<void> {
    this.pagesShown++;
    this.frameIds.clear();
    // Going to another fragment of the same address would keep the old page.
    if (url.includes('#')) await this.inTime(this.session.send('Page.navigate', { url: 'about:blank' }));
    this.traffic.startOver();
    const { errorText } = await this.inTime(this.session.send('Page.navigate', { url }));
    if (errorText) throw new PageError('render', errorText);
  }

  /** Calls the agent inside the page. If the page moves on meanwhile, the new one is asked. */
  async ask<Name extends keyof Agent>(
    name: Name,
    ...args: Parameters<Agent[Name]>
  ): Promise<Awaited<ReturnType<Agent[Name]>>> {
    const expression = `${agentName}.${name}(...${JSON.stringify(args)})`;
    for (let tries = 1; ; tries++) {
      try {
        const reply = this.session.send('Runtime.evaluate', { expression, awaitPromise: true, returnByValue: true });
        const { result, exceptionDetails } = await this.inTime(reply);
        if (exceptionDetails)
          throw new PageError('render', exceptionDetails.exception?.description?.split('\n')[0]?.slice(0, 300));
        return result.value;
      } catch (error) {
        if (!movedOn.test((error as Error).message) || this.page.isClosed()) throw error;
        if (tries > 100) throw new PageError('redirects');
        await sleep(10);
      }
    }
  }

  /** A crashed or hung tab never answers. */
  inTime<T>(reply: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const hung = { en: 'its scripts hung', ru: 'её скрипты зависли' };
      const timer = setTimeout(() => reject(new PageError('render', hung)), this.#hungMs);
      this.#onCrash = (): void =>
        reject(new PageError('render', { en: 'the tab crashed', ru: 'вкладка аварийно закрылась' }));
      void reply.then(resolve, reject).finally(() => clearTimeout(timer));
    });
  }

  close(): void {
    this.page.close().catch(() => {});
  }
}
