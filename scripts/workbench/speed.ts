// Times, in Chromium, a key press until its preview on a 1 MB page, and the frames of scrolling 100,000 rows.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { chromium, type Page } from 'playwright-core';
import { findBrowser } from '../../src/browser/find-browser.ts';
import { serveWorkbench } from '../../src/workbench/server.ts';

const itemsPerPage = 2500;
const pageCount = 40;
const recipe = `[rows]\neach = .offer\ntitle = h3\nnext = .next
[column Price]\ntype = number\nselect = .price\n[column Date]\ntype = datetime\nselect = .date
[column Seller]\nlabel = Seller\n[column Typed]\nselect = h`;

function listPage(page: number): string {
  const offer = (id: number): string =>
    `<div class="offer"><h3><a href="/${id}">Offer ${id}</a></h3><b class="price">${id},50 ₽</b> <i class="date">8 мая 2020</i>
    <p>Seller: Shop ${id % 90}</p><p class="about">${'A few words about it. '.repeat(10)}</p></div>`;
  const offers = Array.from({ length: itemsPerPage }, (_, i) => offer(page * itemsPerPage + i)).join('');
  const next = page + 1 < pageCount ? `<a class="next" href="?${page + 1}">Next</a>` : '';
  return `<!doctype html><html lang="ru"><meta charset="utf-8">${offers}${next}`;
}

function spread(timesMs: number[]): string {
  const at = (share: number): string =>
    timesMs.toSorted((a, b) => a - b)[Math.floor(timesMs.length * share)]?.toFixed(0) ?? '';
  return `median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms`;
}

/** Each press turns the last column's selector from one that matches nothing into one that matches, or back. */
async function timeKeys(page: Page): Promise<number[]> {
  await page.evaluate(`
    window.times = [];
    addEventListener('keydown', ({ timeStamp }) => (window.pressedAt = timeStamp), true);
    new MutationObserver(() => times.push(performance.now() - pressedAt))
      .observe(document.querySelector('.matches li:last-child .count'), { attributes: true });`);
  for (let press = 1; press <= 40; press++) {
    await page.keyboard.press(press % 2 ? '3' : 'Backspace');
    await page.waitForFunction(`times.length === ${press}`);
    await page.waitForTimeout(300);
  }
  return page.evaluate('times');
}

/** Three rows a frame, as a wheel spun hard does. */
function timeFrames(page: Page): Promise<{ timesMs: number[]; blank: number }> {
  return page.evaluate(`(async () => {
    const [grid, timesMs] = [document.querySelector('.grid'), []];
    let [blank, before] = [0, await new Promise(requestAnimationFrame)];
    while (timesMs.length < 600) {
      grid.scrollTop += 100;
      const now = await new Promise(requestAnimationFrame);
      timesMs.push(now - before);
      before = now;
      if (!grid.querySelector('tbody tr:last-child td:nth-child(2)').textContent) blank++;
    }
    return { timesMs, blank };
  })()`);
}

const site = createServer(({ url = '' }, response) => response.end(listPage(Number(url.split('?')[1] ?? 0))));
await once(site.listen(0, '127.0.0.1'), 'listening');
const workbench = await serveWorkbench({ port: 0, lang: 'en', flags: [] });
const browser = await chromium.launch({ executablePath: findBrowser(), args: ['--disable-background-networking'] });
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 860 }, bypassCSP: true });
  page.setDefaultTimeout(300_000);
  await page.goto(workbench.url);
  await page.getByRole('tab', { name: 'Point' }).click();
  await page.getByLabel('Page address').fill(`http://127.0.0.1:${(site.address() as AddressInfo).port}/`);
  await page.getByRole('button', { name: 'Open' }).click();
  await page.getByRole('textbox', { name: 'Recipe' }).fill(`robots = no\n${recipe}`);
  await page.locator('.matches').getByText('no match').waitFor();
  console.log(`A key on a page of ${Buffer.byteLength(listPage(0))} bytes: ${spread(await timeKeys(page))}`);

  await page.getByRole('button', { name: 'Run' }).click();
  await page.getByText('Done: 100,000 rows').waitFor();
  const { timesMs, blank } = await timeFrames(page);
  console.log(`A frame of scrolling: ${spread(timesMs)}; ${blank} of ${timesMs.length} lacked a row`);
} finally {
  await Promise.all([browser.close(), workbench.close()]);
  site.close();
}
