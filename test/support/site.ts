import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';

/** A small whole page. */
export const page = (title, body = `<p>The text of ${title}.</p>`, head = '') =>
  `<!doctype html><html><head><title>${title}</title>${head}</head><body>${body}</body></html>`;

/** Links to these addresses. */
export const links = (...hrefs) => hrefs.map((href) => `<a href="${href}">${href}</a>`).join(' ');

/**
 * Serves a site on loopback until the test ends. `routes` is a handler, or a map from a path (with or without
 * its query) to a handler or a body. A handler answers by itself or returns a body. Anything else is a 404.
 */
export async function serve(routes, { host = '127.0.0.1' } = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const chunks = await request.toArray().catch(() => []);
    const { url, method, headers } = request;
    const seen = { url, method, headers, body: Buffer.concat(chunks).toString(), at: performance.now() };
    requests.push(seen);
    const route =
      typeof routes === 'function' && url !== '/robots.txt' ? routes : (routes[url] ?? routes[url.split('?')[0]]);
    if (route === undefined) return response.writeHead(404).end('Not found');
    const body = typeof route === 'function' ? await route(seen, response) : route;
    if (typeof body !== 'string' && !(body instanceof Uint8Array)) return;
    if (!response.headersSent && !response.hasHeader('content-type')) response.setHeader('content-type', 'text/html');
    response.end(body);
  });
  await new Promise((resolve) => server.listen(0, host, resolve));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const url = `http://${host}:${server.address().port}`;
  const paths = () => requests.map((request) => request.url).filter((path) => path !== '/robots.txt');
  return { url, requests, paths, server };
}
