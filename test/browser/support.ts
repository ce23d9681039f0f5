import { createHash } from 'node:crypto';
import { buildSync } from 'esbuild';
import { afterAll } from 'vitest';
import { createRenderer } from '../../src/browser/renderer.ts';
import { createClient } from '../../src/net/client.ts';
import { page } from '../support/site.ts';

/** Enough text for a page to count as having its content. */
export const story = 'Городской совет утвердил новый план благоустройства набережной на следующий год. '.repeat(4);

/** An empty shell that runs this script. `show(text)` adds a paragraph, and `get(url)` fetches text. */
export const shell = (script, body = '') =>
  page(
    'Shell',
    `<div id="app"></div>${body}<script>
      const app = document.getElementById('app');
      const show = (text) => app.appendChild(Object.assign(document.createElement('p'), { textContent: text }));
      const get = (url, options) => fetch(url, options).then((response) => response.text());
      const story = ${JSON.stringify(story)};
      ${script}
    </script>`,
  );

/** A Preact application, bundled as a site would ship it. */
export const preactApp = (jsx) =>
  buildSync({
    stdin: {
      contents: `import { render } from 'preact'; import { useEffect, useRef, useState } from 'preact/hooks'; ${jsx}`,
      loader: 'jsx',
      resolveDir: import.meta.dirname,
    },
    jsx: 'automatic',
    jsxImportSource: 'preact',
    bundle: true,
    minify: true,
    write: false,
  }).outputFiles[0].text;

/** One browser for a file's tests. The function that it returns fetches a page and renders it, as the engine does. */
export function sharedBrowser(settings = {}, { limits, ...parts } = {}) {
  const net = { allowPrivate: false, allowHosts: ['127.0.0.1'], ca: [], noProxy: [], ...settings };
  const client = createClient(net, { env: {}, resolver: async () => ['127.0.0.1'], ...parts });
  const renderer = createRenderer({ client, limits });
  afterAll(() => {
    renderer.close();
    client.close();
  });
  return async (url, job = {}) => {
    const response = await client.send({ url });
    const rendered = await renderer.render({
      response,
      encodingOf: () => 'utf-8',
      headers: {},
      headerOrigins: [],
      cookies: [],
      scroll: 0,
      ...job,
    });
    return {
      ...rendered,
      text: rendered.html
        .replace(/<(script|title|style)\b.*?<\/\1>|<[^>]*>/gs, ' ')
        .replace(/\s+/g, ' ')
        .trim(),
    };
  };
}

/** Makes a server accept WebSockets, and send each one short message. */
export function answerWebSockets(server, messageFor) {
  server.on('upgrade', (request, socket) => {
    const key = `${request.headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`;
    const accept = createHash('sha1').update(key).digest('base64');
    const message = Buffer.from(messageFor(request));
    socket.on('error', () => {}).resume();
    socket.write(
      `HTTP/1.1 101 OK\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`,
    );
    socket.write(Buffer.concat([Buffer.from([0x81, message.length]), message]));
  });
}

/** A route that serves a script. */
export const script = (source, headers) => (_, response) =>
  void response.writeHead(200, { 'content-type': 'text/javascript', ...headers }).end(source);
