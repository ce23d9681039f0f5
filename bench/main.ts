// `npm run bench` prints the table of docs/speed.md. `npm run bench -- news recipe` runs only those cases.
import { needPrograms } from '../scripts/programs.ts';
import type { Result } from './measure.ts';
import { crawlOnWorkers } from './queue.ts';
import { crawlShop } from './recipe.ts';
import { crawlMillion, crawlSlowSites, fetchDocuments, readSitemap, readTyped } from './scale.ts';
import { crawlScripted } from './scripted/compare.ts';
import { crawlDebian, crawlNews, readOnePage } from './sites.ts';
import { answerFlag } from './start-up.ts';
import { sweep } from './sweep.ts';

const cases: Record<string, () => Promise<Result | Result[]>> = {
  news: crawlNews,
  python: () => crawlDebian('python'),
  postgres: () => crawlDebian('postgres'),
  handbook: () => crawlDebian('handbook'),
  page: readOnePage,
  recipe: crawlShop,
  scripted: crawlScripted,
  help: () => answerFlag('--help'),
  features: () => answerFlag('--features'),
  slow: () => crawlSlowSites(50, 80, 250),
  thousand: () => crawlSlowSites(1000, 20, 100),
  typed: readTyped,
  sitemap: readSitemap,
  documents: fetchDocuments,
  million: crawlMillion,
  queue: crawlOnWorkers,
  sweep,
};

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !(name in cases));
if (unknown) {
  console.error(`There is no case "${unknown}". Choose from: ${Object.keys(cases).join(' ')}`);
  process.exit(1);
}
needPrograms({
  nginx: 'nginx-light',
  '/usr/bin/time': 'time',
  '/usr/lib/python3/dist-packages/scrapy': 'python3-scrapy',
});

const printLine = (...cells: string[]): void => console.log(`| ${cells.join(' | ')} |`);
printLine('Work', 'polyscrape', 'Against', 'Figure', 'Target');
printLine(...Array(5).fill('---'));
for (const [name, run] of Object.entries(cases)) {
  if (asked.length && !asked.includes(name)) continue;
  try {
    for (const { work, ours, against, figure, target, isMet } of [await run()].flat()) {
      printLine(work, ours, against, figure, `${target}: ${isMet ? 'met' : '**missed**'}`);
    }
  } catch (error) {
    console.error(`${name}: ${error}`);
    process.exitCode = 1;
  }
}
