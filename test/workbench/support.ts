import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, onTestFinished, vi } from 'vitest';
import { findBrowser } from '../../src/browser/find-browser.ts';
import { startNode, tempFolder } from '../support/scraper.ts';

/** Starts the built command with a registry and a temporary folder of its own. */
export async function startWorkbench(args = []) {
  const [home, temp] = [tempFolder(), tempFolder()];
  const env = { POLYSCRAPE_HOME: home, TMPDIR: temp };
  const state = join(home, 'state');
  const started = startNode(['dist/cli.js', 'workbench', '--state-dir', state, ...args], { env });
  const url = await vi.waitFor(() => new URL(/^http\S+$/m.exec(started.printed.stdout)[0]), { timeout: 30_000 });
  const call = async (name, input) => {
    const response = await fetch(new URL(`/api/${name}${url.search}`, url), {
      method: 'POST',
      body: JSON.stringify(input),
    });
    const answer = await response.json();
    if (!response.ok) throw new Error(answer.en);
    return answer;
  };
  return { ...started, url, call, home, temp, state };
}

/** One Chromium for a file's tests. Gives what opens a workbench in a new tab. */
export function useChromium() {
  let browser;
  beforeAll(async () => {
    const args = ['--disable-background-networking', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];
    browser = await chromium.launch({ executablePath: findBrowser(), args });
  });
  afterAll(() => browser.close());
  return async (workbench, options = {}) => {
    const permissions = ['clipboard-read', 'clipboard-write'];
    const context = await browser.newContext({ viewport: { width: 1440, height: 860 }, permissions, ...options });
    const page = await context.newPage();
    const errors = [];
    page.on('pageerror', (error) => errors.push(error));
    onTestFinished(async () => {
      await context.close();
      if (errors.length) throw errors[0];
    });
    await page.goto(workbench.url.href);
    return page;
  };
}
