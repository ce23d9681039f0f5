// Crawlee's side, tuned for this site: it knows which selector to wait for, loads no images and keeps nothing on disk.
// Usage, in the folder where Crawlee is installed: node scripted.mjs START_URL BROWSER CONCURRENCY OUT.jsonl
import { createWriteStream } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';

const { Configuration, log, PlaywrightCrawler } = createRequire(resolve('package.json'))('@crawlee/playwright');
const [start, executablePath, concurrency, outPath] = process.argv.slice(2);
const out = createWriteStream(outPath);

async function requestHandler({ page, request, crawler }) {
  await page.waitForSelector('article', { state: 'attached' });
  const { text, links } = await page.evaluate(() => ({
    // biome-ignore lint/performance/useDomNodeTextContent: textContent would run paragraphs together
    text: document.body.innerText,
    links: Array.from(document.links, (link) => link.href),
  }));
  out.write(`${JSON.stringify({ docurl: request.url, text })}\n`);
  if (links.length) await crawler.requestQueue.addRequests(links.map((url) => ({ url })));
}

const args = [
  '--disable-gpu',
  '--blink-settings=imagesEnabled=false',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];
const options = {
  requestHandler,
  minConcurrency: Number(concurrency),
  maxConcurrency: Number(concurrency),
  useSessionPool: false,
  launchContext: { launchOptions: { executablePath, args } },
  browserPoolOptions: { useFingerprints: false, retireBrowserAfterPageCount: 100_000 },
  preNavigationHooks: [(_, goto) => Object.assign(goto, { waitUntil: 'domcontentloaded' })],
};
log.setLevel(log.LEVELS.OFF);
await new PlaywrightCrawler(options, new Configuration({ persistStorage: false })).run([start]);
out.end();
