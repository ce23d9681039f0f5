// A small site with one section for each of the recipes in recipes/. `npm start` and the tests scrape it.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { each, page, type Resource } from './page.ts';
import { api } from './sections/api.ts';
import { channel } from './sections/channel.ts';
import { forum } from './sections/forum.ts';
import { library } from './sections/library.ts';
import { news } from './sections/news.ts';
import { prices } from './sections/prices.ts';
import { reviews } from './sections/reviews.ts';
import { tenders } from './sections/tenders.ts';

export interface Demo {
  /** The site's origin, with no final slash. */
  url: string;
  close(): Promise<void>;
}

const sections = [news, reviews, forum, channel, tenders, prices, api, library];

/** Serves the demo site on loopback, on a free port unless one is given. */
export async function serveDemo(port = 0): Promise<Demo> {
  const server = createServer().listen(port, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const resources = new Map([['/', home()], ...sections.flatMap((section) => section.resources(url))]);

  server.on('request', (request, response) => {
    const found = resources.get((request.url ?? '/').replace(/\?page=1$/, ''));
    const { type, body, filename } = found ?? page('en', 'Not found', '<h1>Not found</h1>');
    if (filename) response.setHeader('content-disposition', `inline; filename*=UTF-8''${encodeURIComponent(filename)}`);
    response.writeHead(found ? 200 : 404, { 'content-type': type }).end(body);
  });
  return {
    url,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

function home(): Resource {
  const cards = each(
    sections,
    ({ path, name, about }) => `<div class="card"><h3><a href="${path}">${name}</a></h3><p>${about}</p></div>`,
  );
  return page('en', 'The polyscrape demo site', `<h1>The polyscrape demo site</h1>${cards}`);
}
