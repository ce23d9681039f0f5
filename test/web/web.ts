// What the tests of the built scraper against odd sites share.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startScraper, tempFolder } from '../support/scraper.ts';
import { serve } from '../support/site.ts';

const preload = (name) => `--import=${new URL(name, import.meta.url)}`;

/**
 * Starts the ready scraper with these parameters. `flags` come on top of `--allow-private`, unless `guarded`.
 * With `timeFactor`, its clock runs that many times faster.
 */
export function start(url, params = '', { flags = [], guarded = false, timeFactor, env, ...rest } = {}) {
  const NODE_OPTIONS = [preload('local-dns.js'), timeFactor ? preload('fast-clock.js') : ''].join(' ');
  return startScraper(url, {
    params,
    flags: guarded ? flags : ['--allow-private', ...flags],
    env: { NODE_OPTIONS, TIME_FACTOR: timeFactor, ...env },
    ...rest,
  });
}

/** Runs it to its end. `paths` are those of the rows with content, sorted; `failures` maps a path to its reason. */
export async function run(url, params, options) {
  const result = await start(url, params, options).finish();
  const pages = result.rows.filter((row) => !row.columns.Error);
  const warnings = [...result.log.matchAll(/ WARN (\S+) \[([\w-]+)\]/g)];
  const failures = Object.fromEntries(warnings.map(([, url, reason]) => [pathOf(url), reason]));
  return { ...result, pages, failures, paths: pages.map((row) => pathOf(row.docurl)).sort() };
}

export const pathOf = (url) => url.replace(/^https?:\/\/[^/]+/, '');

/** A site under a name of its own, such as `a.test`. */
export async function serveAs(name, routes) {
  const site = await serve(routes);
  return { ...site, url: site.url.replace('127.0.0.1', name), host: `${name}:${site.server.address().port}` };
}

/** A route that answers with this status, headers and body. */
export const answer = (status, headers, body) => (_, response) => void response.writeHead(status, headers).end(body);
export const redirect = (location, status = 302) => answer(status, { location });
export const typed = (type, body) => answer(200, { 'content-type': type }, body);

/** A route that takes these in turn, and then stays with the last. */
export function inTurn(...routes) {
  return (request, response) => {
    const route = routes.length > 1 ? routes.shift() : routes[0];
    return typeof route === 'function' ? route(request, response) : route;
  };
}

/** Addresses of one site, as typed into the URL box. */
export const typedUrls = (site, ...paths) => paths.map((path) => site.url + path).join('\n');

export const requestsFor = (site, path) => site.requests.filter((request) => request.url === path);

export function tempFile(text) {
  const file = join(tempFolder(), 'файл.txt');
  writeFileSync(file, text);
  return file;
}

export const sitemap = (urls, root = 'urlset', entry = 'url') =>
  `<?xml version="1.0"?><${root}>${urls.map((url) => `<${entry}><loc>${url}</loc></${entry}>`).join('')}</${root}>`;

export const rss = (...items) =>
  `<rss version="2.0"><channel><title>Feed</title>${items.map((item) => `<item>${item}</item>`).join('')}</channel></rss>`;
