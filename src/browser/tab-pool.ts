import type { Browser, BrowserContext } from 'playwright-core';
import type { Client } from '../net/types.ts';
import { SharedCookies } from './cookies.ts';
import { Gate } from './gate.ts';
import { gateHost, launchBrowser } from './launch.ts';
import { Relay } from './relay.ts';
import { Tab } from './tab.ts';
import type { Habits } from './traffic.ts';
import type { Visit } from './visit.ts';

/** A tab's memory only grows, so it is replaced after so many pages. */
const pagesPerTab = 200;

interface Parts {
  browser: Browser;
  context: BrowserContext;
  relay: Relay;
  gate: Gate;
  cookies: SharedCookies;
  hungMs: number;
}

/** One running browser, and the tabs that it keeps for the next pages. */
export class TabPool {
  readonly cookies: SharedCookies;
  readonly #browser: Browser;
  readonly #context: BrowserContext;
  readonly #relay: Relay;
  readonly #gate: Gate;
  readonly #hungMs: number;
  readonly #habits: Habits = new Map();
  readonly #tabs = new Set<Tab>();
  readonly #idle: Tab[] = [];

  static async start(client: Client, browserPath: string | undefined, hungMs: number): Promise<TabPool> {
    const browser = await launchBrowser(browserPath);
    const gate = new Gate(client);
    browser.on('disconnected', () => gate.close());
    const context = await browser.newContext({
      proxy: { server: `http://${gateHost}:${await gate.listen()}`, bypass: '<-loopback>' },
      // The only certificate that the browser ever sees is the gate's.
      ignoreHTTPSErrors: true,
      acceptDownloads: false,
      serviceWorkers: 'block',
      viewport: null,
    });
    const session = await browser.newBrowserCDPSession();
    const { browserContextIds } = await session.send('Target.getBrowserContexts');
    const cookies = new SharedCookies(session, browserContextIds[0]);
    const pool = new TabPool({ browser, context, relay: new Relay(client), gate, cookies, hungMs });
    // A tab's own session doesn't see frames from other sites, which run in other processes.
    await pool.#relay.serve(session, (frameId) => pool.#visitOf(frameId));
    return pool;
  }

  private constructor({ browser, context, relay, gate, cookies, hungMs }: Parts) {
    this.cookies = cookies;
    this.#browser = browser;
    this.#context = context;
    this.#relay = relay;
    this.#gate = gate;
    this.#hungMs = hungMs;
  }

  get isAlive(): boolean {
    return this.#browser.isConnected();
  }

  async take(): Promise<Tab> {
    const idle = this.#idle.pop();
    if (idle) return idle.page.isClosed() ? this.take() : idle;

    const tab = await Tab.open(this.#context, this.#habits, this.#hungMs);
    this.#tabs.add(tab);
    tab.page.on('close', () => this.#tabs.delete(tab));
    tab.page.on('websocket', (socket) => tab.visit && this.#gate.announce(socket.url(), tab.visit));
    await this.#relay.serve(tab.session, () => tab.visit);
    return tab;
  }

  giveBack(tab: Tab): void {
    if (tab.pagesShown < pagesPerTab) this.#idle.push(tab);
    else tab.close();
  }

  /** If the process exits before this is done, Playwright kills the browser on the way out. */
  close(): void {
    this.#browser.close().catch(() => {});
  }

  #visitOf(frameId: string): Visit | undefined {
    return [...this.#tabs].find((tab) => tab.frameIds.has(frameId))?.visit;
  }
}
