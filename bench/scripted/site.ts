import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import type { Served } from '../servers.ts';

const shell = `<!doctype html><html lang="ru"><head><meta charset="utf-8"><title>Новости</title>
<link rel="stylesheet" href="/app.css"></head><body><div id="app"></div><script src="/app.js"></script></body></html>`;

const words = `город совет решение проект жители улица школа бюджет работа вопрос район комиссия дорога программа новый
  большой важный принял обсудил построил сегодня быстро для после около`.split(/\s+/);

export const firstPath = '/news/0';
const linksPerPage = 8;

/** Pages form a tree, so a crawl from the first one finds each of them only by running scripts. */
function pageData(number: number, pages: number): object {
  let seed = number + 1;
  const word = (): string | undefined => {
    seed = (seed * 48_271) % 2_147_483_647;
    return words[seed % words.length];
  };
  const children = Array.from({ length: linksPerPage }, (_, index) => number * linksPerPage + index + 1);
  return {
    title: `Новость ${number}`,
    paragraphs: Array.from({ length: 12 }, () => `${Array.from({ length: 50 }, word).join(' ')}.`),
    links: children
      .filter((child) => child < pages)
      .map((child) => ({ href: `/news/${child}`, title: `Новость ${child}` })),
  };
}

/** Serves a client-rendered Preact site on loopback. */
export async function serveScriptedSite(pages: number): Promise<Served> {
  const entryPoints = [join(import.meta.dirname, 'app.jsx')];
  const bundle = buildSync({
    entryPoints,
    bundle: true,
    minify: true,
    write: false,
    jsx: 'automatic',
    jsxImportSource: 'preact',
  });
  const files: Record<string, [string, string | undefined]> = {
    '/app.js': ['text/javascript', bundle.outputFiles[0]?.text],
    '/app.css': ['text/css', 'main { max-width: 50em; margin: auto; font: 16px/1.5 sans-serif }'],
  };

  const server = createServer(({ url = '' }, response) => {
    const [type, body] = files[url] ?? [];
    const [, api, number] = /^(\/api)?\/news\/(\d+)$/.exec(url) ?? [];
    if (type) response.writeHead(200, { 'content-type': type, 'cache-control': 'max-age=3600' }).end(body);
    else if (!number) response.writeHead(404).end();
    else if (!api) response.writeHead(200, { 'content-type': 'text/html' }).end(shell);
    else
      response
        .writeHead(200, { 'content-type': 'application/json' })
        .end(JSON.stringify(pageData(Number(number), pages)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, close: () => server.close() };
}
