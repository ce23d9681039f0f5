import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { encoded } from '../support/bytes.ts';
import { links, page, serve } from '../support/site.ts';
import { answer, redirect, requestsFor, rss, run, serveAs, sitemap, typed } from './web.ts';

const daysAgo = (days) => new Date(Date.now() - days * 86_400_000);
const dated = (title, date, body) =>
  page(title, body, `<meta property="article:published_time" content="${date.toISOString()}">`);

/** A site with a page at every address but those of `routes`, which may be filled in once its address is known. */
async function siteWith(routesFor) {
  const routes = {};
  const handler = (request, response) => {
    const route = routes[request.url] ?? page(request.url);
    return typeof route === 'function' ? route(request, response) : route;
  };
  const site = await serveAs('a.test', handler);
  Object.assign(routes, routesFor(site.url));
  handler['/robots.txt'] = routes['/robots.txt'];
  return site;
}

describe('sitemaps', () => {
  test('of every form give each page once', async () => {
    const site = await siteWith((url) => ({
      '/index.xml': sitemap(
        ['/index.xml', '/a.xml', '/b.xml.gz', '/c.txt', '/d.gz'].map((path) => url + path),
        'sitemapindex',
        'sitemap',
      ),
      '/a.xml': sitemap([`<![CDATA[${url}/1?a=1&b=2]]>`, `\n  ${url}/2\n`, `${url}/2`]),
      '/b.xml.gz': typed('application/octet-stream', gzipSync(sitemap([`${url}/2`, `${url}/3`]))),
      '/c.txt': typed('text/plain', `\ufeff${url}/3\r\n${url}/4\r\n`),
      '/d.gz': answer(200, { 'content-encoding': 'gzip' }, gzipSync(gzipSync(`${url}/5`))),
    }));
    const { paths, pages } = await run(`${site.url}/index.xml`);
    expect(paths).toEqual(['/1?a=1&b=2', '/2', '/3', '/4', '/5']);
    expect(pages.map((row) => row.columns.Depth)).toEqual([0, 0, 0, 0, 0]);
    expect(site.paths()).toHaveLength(10);
  });

  test('of 50 MB are read to the end', async () => {
    const site = await siteWith((url) => {
      const entry = (i) => `<url><loc>${url}/${i}</loc><note>${'x'.repeat(1000)}</note></url>`;
      return { '/sitemap.xml': `<urlset>${Array.from({ length: 50_000 }, (_, i) => entry(i)).join('')}</urlset>` };
    });
    expect((await run(`${site.url}/sitemap.xml`, 'include = /49999')).paths).toEqual(['/49999']);
  });

  test.each([
    [
      'robots.txt',
      (url) => ({
        '/robots.txt': `Sitemap: ${url}/map\nSitemap: /other`,
        '/map': sitemap([`${url}/1`]),
        '/other': sitemap([`${url}/2`]),
      }),
    ],
    ['the usual place', (url) => ({ '/sitemap.xml': sitemap([`${url}/1`, `${url}/2`, 'http://other.test/3']) })],
    [
      'a site whose home page fails',
      (url) => ({ '/': answer(403), '/sitemap.xml': sitemap([`${url}/1`, `${url}/2`]) }),
    ],
  ])('are discovered by %s', async (_, routes) => {
    const { paths } = await run((await siteWith(routes)).url, 'discover = sitemaps');
    expect(paths.filter((path) => path !== '/')).toEqual(['/1', '/2']);
  });

  test('that are missing are reported, and the page in their place is no row', async () => {
    const { paths, log } = await run((await siteWith(() => ({}))).url, 'discover = sitemaps');
    expect(paths).toEqual(['/']);
    expect(log).toMatch(/WARN \S+\/sitemap\.xml/);
  });

  test('that are cut short give what they hold', async () => {
    const site = await siteWith((url) => ({ '/s.xml': sitemap([`${url}/1`, `${url}/22`]).slice(0, -23) }));
    expect((await run(`${site.url}/s.xml`)).paths).toEqual(['/1']);
  });

  test('do not count as pages toward max_pages', async () => {
    const site = await siteWith((url) => ({ '/s.xml': sitemap([1, 2, 3].map((i) => `${url}/${i}`)) }));
    expect((await run(`${site.url}/s.xml`, 'max_pages = 2')).paths).toEqual(['/1', '/2']);
  });
});

describe('feeds', () => {
  test("give the article's link, distinct rows and the right instant", async () => {
    const other = await serveAs('b.test', ({ url }) => page(url));
    const item = (link, date) => `<link>${link}</link><guid>same</guid><pubDate>${date}</pubDate>`;
    const feed = rss(
      `${item('/1', 'Tue, 05 Mar 2024 18:46:00 MSK')}<author>Анна Орлова</author>`,
      item(`${other.url}/2?utm_source=rss`, 'Thu, 5 Sept 2024 10:00:00 +0500'),
      item('/3', 'not a date'),
    );
    const site = await siteWith(() => ({
      '/rss': encoded(`<?xml version="1.0" encoding="windows-1251"?>${feed}`, 'windows-1251'),
      '/atom': `<feed xml:base="/news/"><entry><link rel="replies" href="4/comments"/><link href="4"/></entry></feed>`,
    }));
    const { pages, paths } = await run(`${site.url}/rss ${site.url}/atom`, 'date_format = yyyy-MM-dd HH:mm');
    expect(paths).toEqual(['/1', '/2', '/3', '/news/4']);
    const columnsOf = (path) => pages.find((row) => row.docurl.endsWith(path)).columns;
    expect(columnsOf('/1')).toMatchObject({ Published: '2024-03-05 15:46', Author: 'Анна Орлова' });
    expect(columnsOf('/2').Published).toBe('2024-09-05 05:00');
    expect(columnsOf('/3').Published).toBeUndefined();
  });

  test('lend their text to a page that has none', async () => {
    const site = await siteWith(() => ({
      '/rss': rss('<title>Мост</title><link>/1</link><yandex:full-text>Мост открыт.</yandex:full-text>'),
      '/1': page('', ''),
    }));
    expect((await run(`${site.url}/rss`)).pages).toMatchObject([{ title: 'Мост', text: 'Мост открыт.' }]);
  });

  test('are discovered on the typed page, and their items may redirect anywhere', async () => {
    const other = await serveAs('b.test', ({ url }) => page(url));
    const site = await siteWith(() => ({
      '/': page('Home', links('/about'), '<link rel="alternate" type="application/rss+xml" href="/rss">'),
      '/rss': rss('<link>/go</link>'),
      '/go': redirect(`${other.url}/1`),
    }));
    expect((await run(site.url, 'discover = feeds')).paths).toEqual(['/', '/1']);
  });

  test('that are empty are a success with no rows', async () => {
    const site = await serve({ '/': rss() });
    expect(await run(site.url)).toMatchObject({ code: 0, rows: [] });
  });

  test('in the wrong encoding are reported', async () => {
    const site = await siteWith(() => ({
      '/rss': encoded(rss('<link>/новости/1</link><title>Мост открыт</title>'), 'windows-1251'),
    }));
    expect((await run(`${site.url}/rss`)).failures).toEqual({ '/rss': 'garbled' });
  });
});

describe('since', () => {
  test('leaves old entries unfetched, and keeps those of unknown age', async () => {
    const site = await siteWith((url) => ({
      '/rss': rss(
        `<link>/old</link><pubDate>${daysAgo(30).toUTCString()}</pubDate>`,
        `<link>/new</link><pubDate>${daysAgo(1).toUTCString()}</pubDate>`,
        '<link>/undated</link>',
      ),
      '/map': `<urlset><url><loc>${url}/stale</loc><lastmod>2001-01-01</lastmod></url>
        <url><loc>${url}/touched</loc><lastmod>${daysAgo(0).toISOString()}</lastmod></url></urlset>`,
      '/touched': dated('Touched', daysAgo(400)),
    }));
    const { paths, log } = await run(`${site.url}/rss ${site.url}/map`, 'since = 7d');
    expect(paths).toEqual(['/new', '/undated']);
    expect([...requestsFor(site, '/old'), ...requestsFor(site, '/stale')]).toEqual([]);
    expect(log).toContain('old: 3');
  });

  test('walks on through an old page', async () => {
    const site = await siteWith(() => ({
      '/': page('Home', links('/pinned')),
      '/pinned': dated('Pinned', daysAgo(900), links('/fresh')),
      '/fresh': dated('Fresh', daysAgo(1)),
    }));
    expect((await run(site.url, 'since = 7d\ndepth = 2')).paths).toEqual(['/', '/fresh']);
  });
});
