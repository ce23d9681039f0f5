// A scripted site, crawled by the ready scraper and by Crawlee's PlaywrightCrawler in the same browser.
import { findProgram, needPrograms } from '../../scripts/programs.ts';
import type { Doc } from '../../src/protocol/types.ts';
import { inSeconds, type Result, race, versus } from '../measure.ts';
import { using } from '../servers.ts';
import { checkSame, runCrawlee, runOurs } from '../sides.ts';
import { firstPath, serveScriptedSite } from './site.ts';

const pages = 200;
const concurrency = 4;

interface Row {
  docurl: string;
  text: string;
}

const pick = ({ docurl, content }: Doc): Row => ({ docurl, text: Buffer.from(content, 'base64').toString() });

/** Our side is told nothing about the site: it finds out by itself that it needs a browser, and when a page is ready. */
export function crawlScripted(): Promise<Result> {
  needPrograms({ chromium: 'chromium' });
  const browser = findProgram('chromium') as string;
  const params = `depth = all\ncontent = fulltext\nconcurrency = ${concurrency}`;
  return using(serveScriptedSite(pages), async (site) => {
    const url = site + firstPath;
    const sides = await race({
      ours: () => runOurs({ url, params, flags: ['--browser', browser], pick }),
      PlaywrightCrawler: () => runCrawlee<Row>('bench/peers/scripted.mjs', url, browser, String(concurrency)),
    });
    checkSame(sides, ({ docurl, text }) => `${docurl} ${text.trim().split(/\s+/).join(' ')}`);
    // The measured processor time leaves the browser out, so it is not shown.
    return { ...versus(`A Preact site, ${sides.ours.rows.length} pages`, sides), ours: inSeconds(sides.ours) };
  });
}
