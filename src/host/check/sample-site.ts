// A page on loopback, for trying a scraper when nobody has named a site.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface SampleSite {
  url: string;
  close(): void;
}

export const sampleHost = '127.0.0.1';
export const sampleTitle = 'Пробная страница for a scraper';

const page = `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>${sampleTitle}</title></head>
<body><article><h1>${sampleTitle}</h1>
<p>This page is served from your own machine, so that a scraper can be tried without any access to the network.</p>
<p>Эта страница открыта на вашем компьютере, чтобы скрапер можно было проверить без доступа к сети.</p>
</article></body></html>`;

export async function serveSample(): Promise<SampleSite> {
  const server = createServer((request, response) => {
    if (request.url === '/robots.txt') response.writeHead(404).end();
    else response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(page);
  }).listen(0, sampleHost);
  await once(server, 'listening');
  return {
    url: `http://${sampleHost}:${(server.address() as AddressInfo).port}/`,
    close: () => server.close().closeAllConnections(),
  };
}
