import { PageError } from '../messages/reasons.ts';
import { abandoned } from '../net/errors.ts';
import type { Client } from '../net/types.ts';
import { type RenderLimits, renderLimits } from './limits.ts';
import { Slots } from './slots.ts';
import { Steps } from './steps.ts';
import { TabPool } from './tab-pool.ts';
import type { Rendered, Renderer, RenderJob } from './types.ts';
import { Visit } from './visit.ts';

export interface RendererOptions {
  /** Makes every connection that a page causes. */
  client: Client;
  browserPath?: string;
  limits?: Partial<RenderLimits>;
}

/** The browser starts with the first page, and again if it dies. */
export function createRenderer({ client, browserPath, limits: ownLimits }: RendererOptions): Renderer {
  const limits = { ...renderLimits, ...ownLimits };
  const slots = new Slots(limits.tabs);
  let starting: Promise<TabPool> | undefined;
  let closed = false;

  async function livePool(): Promise<TabPool> {
    if (closed) throw abandoned();
    starting ??= TabPool.start(client, browserPath, limits.hungMs);
    const awaited = starting;
    const pool = await awaited;
    if (pool.isAlive) return pool;
    if (starting === awaited) starting = undefined;
    return livePool();
  }

  return {
    render: (job) =>
      slots
        .run(async () => show(job, await livePool(), limits))
        .catch((error: Error) => {
          throw error instanceof PageError ? error : new PageError('render', error.message.split('\n')[0]);
        }),
    close() {
      closed = true;
      starting?.then((pool) => pool.close()).catch(() => {});
    },
  };
}

async function show(job: RenderJob, pool: TabPool, limits: RenderLimits): Promise<Rendered> {
  const tab = await pool.take();
  const visit = new Visit(job, tab.frameId);
  try {
    await tab.inTime(pool.cookies.give(job.cookies));
    tab.visit = visit;
    await tab.go(job.response.url);
    const steps = new Steps(tab, visit, limits);
    await steps.run();
    const { url, html } = await tab.ask('finish');
    const setCookies = await tab.inTime(pool.cookies.take());
    pool.giveBack(tab);
    return { url, html, setCookies, hasMoved: visit.hasMoved, warning: steps.warning };
  } catch (error) {
    tab.close();
    throw error;
  } finally {
    tab.visit = undefined;
    visit.end();
  }
}
