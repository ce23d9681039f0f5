// Real sites, crawled for their text. The peers take all the text; we also find the main text and metadata.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { readCorpus } from '../scripts/eval/corpus.ts';
import { needPrograms } from '../scripts/programs.ts';
import { type Result, race, versus } from './measure.ts';
import { serveFolder, using } from './servers.ts';
import { checkSame, runCrawlee, runOurs, runScrapy } from './sides.ts';

/** The peers' scripts, tuned by hand, live beside the labelled pages. */
const peers = resolve('../shared/peers');

const debianSites = {
  python: { folder: '/usr/share/doc/python3.11/html', name: 'python3.11-doc' },
  postgres: { folder: '/usr/share/doc/postgresql-doc-15/html', name: 'postgresql-doc-15' },
  handbook: { folder: '/usr/share/doc/debian-handbook/html/ru-RU', name: 'debian-handbook' },
};

function debianFolder(site: keyof typeof debianSites): string {
  const { folder, name } = debianSites[site];
  needPrograms({ [folder]: name });
  return folder;
}

interface Site {
  name: string;
  folder: string;
  /** 0 is no limit, as the peers' scripts have it. */
  depth: number;
  params?: string;
}

export const crawlDebian = (site: keyof typeof debianSites): Promise<Result> =>
  compare({ name: debianSites[site].name, folder: debianFolder(site), depth: 0 });

/** Saved pages refer to real sites, so no browser may open them. One that we refuse counts by its error row. */
export const crawlNews = (): Promise<Result> =>
  compare({ name: 'News', folder: newsFolder(), depth: 1, params: 'render = never\nerrors = all' });

export async function readOnePage(): Promise<Result> {
  const folder = resolve('.cache/bench/one');
  mkdirSync(folder, { recursive: true });
  // The links are left in, but lead nowhere that the peers follow.
  const html = readFileSync(join(debianFolder('python'), 'library/functions.html'), 'utf8').replaceAll('.html', '');
  writeFileSync(join(folder, 'index.html'), html);
  return compare({ name: 'One page of 300 KB', folder, depth: 1, params: 'depth = 0' }, 7);
}

function compare({ name, folder, depth, params = '' }: Site, runs?: number): Promise<Result> {
  if (!existsSync(peers)) throw new Error(`The peers' scripts are not in ${peers}`);
  return using(serveFolder(folder), async (origin) => {
    const url = `${origin}/index.html`;
    const args = ['fulltext', url, String(depth)];
    const ourDepth = params.includes('depth') ? '' : `depth = ${depth || 'all'}`;
    const sides = await race(
      {
        ours: () =>
          runOurs({ url, params: `concurrency = 16\n${ourDepth}\n${params}`, pick: ({ docurl }) => ({ docurl }) }),
        Scrapy: () => runScrapy<{ docurl: string }>(join(peers, 'scrapy_crawl.py'), ...args),
        Crawlee: () => runCrawlee<{ docurl: string }>(join(peers, 'crawlee-crawl.mjs'), ...args),
      },
      runs,
    );
    const { rows } = sides.ours;
    // We also read text files, which the peers pass by, and Crawlee keeps the server's page for a 404.
    for (const side of Object.values(sides)) {
      side.rows = side.rows.filter(
        ({ docurl }) => docurl.endsWith('.html') && existsSync(folder + new URL(docurl).pathname),
      );
    }
    checkSame(sides, ({ docurl }) => docurl);
    return versus(rows.length > 1 ? `${name}, ${rows.length} pages` : name, sides);
  });
}

/** The labelled news pages under one index. */
function newsFolder(): string {
  const folder = resolve('.cache/bench/news');
  if (existsSync(join(folder, 'index.html'))) return folder;
  mkdirSync(folder, { recursive: true });
  const links: string[] = [];
  for (const { bytes } of readCorpus(['trafilatura', 'russian', 'htmldate'])) {
    const name = `${links.length}.html`;
    // Scrapy would follow a refresh to the real site.
    writeFileSync(
      join(folder, name),
      bytes.toString('latin1').replace(/(http-equiv\W*)refresh/gi, '$1ignored'),
      'latin1',
    );
    links.push(`<a href="${name}">${name}</a>`);
  }
  writeFileSync(join(folder, 'index.html'), `<!doctype html><title>News</title>${links.join('\n')}`);
  return folder;
}
