// What a page can reach from inside the browser. Every address here is one of this file's own loopback servers.
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { serveRaw } from '../support/client.ts';
import { tempFolder } from '../support/scraper.ts';
import { page, serve } from '../support/site.ts';
import { answerWebSockets, script, sharedBrowser, shell, story } from './support.ts';

// Names are allowed, and all resolve to 127.0.0.1. The bare address is not allowed.
const render = sharedBrowser({ allowHosts: ['*.test', 'site.localhost'] });
const named = async (name, routes) => {
  const site = await serve(routes);
  return { ...site, url: site.url.replace('127.0.0.1', name) };
};

test('nothing that a page does reaches a refused address', async () => {
  const refused = await serveRaw(() => {});
  const udp = createSocket('udp4').bind(0, '127.0.0.1');
  onTestFinished(() => void udp.close());
  await once(udp, 'listening');
  const datagrams = [];
  udp.on('message', (message) => datagrams.push(message));

  const attempts = `
    const url = '${refused.url}/', udp = '127.0.0.1:${udp.address().port}';
    for (const attempt of [
      () => fetch(url), () => fetch('/redirect'), () => fetch(url, { keepalive: true }), () => import(url),
      () => new WebSocket(url.replace('http', 'ws')), () => new WebSocket(url.replace('http', 'wss')),
      () => new EventSource(url), () => navigator.sendBeacon(url), () => open(url),
      () => new WebTransport('https://' + udp).ready,
      () => ServiceWorkerContainer.prototype.register.call(navigator.serviceWorker, '/inner.js'),
      () => {
        const iceServers = [{ urls: 'stun:' + udp }, { urls: 'turn:127.0.0.1:${refused.port}?transport=tcp', username: 'a', credential: 'b' }];
        globalThis.peer = new RTCPeerConnection({ iceServers });
        peer.createDataChannel('');
        return peer.setLocalDescription();
      },
    ]) Promise.resolve().then(attempt).catch(() => {});`;
  const tags = ['preconnect', 'prefetch', 'stylesheet', 'icon'].map(
    (rel) => `<link rel="${rel}" href="${refused.url}">`,
  );
  const rules = JSON.stringify({ prefetch: [{ urls: [refused.url] }], prerender: [{ urls: [refused.url] }] });
  const other = await named('other.test', { '/': page('', `<script>${attempts}</script>`) });
  const site = await named('site.localhost', {
    '/': shell(
      `show(story); new Worker('/inner.js'); new SharedWorker('/inner.js'); setTimeout(() => {}, 2000); ${attempts}`,
      `${tags.join('')}<script type="speculationrules">${rules}</script><img src="${refused.url}">
      <iframe src="${refused.url}"></iframe><iframe src="${other.url}"></iframe><object data="${refused.url}"></object>`,
    ),
    '/inner.js': script(attempts),
    '/redirect': (_, response) => void response.writeHead(307, { location: refused.url }).end(),
  });

  expect(await render(site.url)).toMatchObject({ text: story.trim(), warning: undefined });
  expect(site.paths()).toEqual(expect.arrayContaining(['/redirect', '/inner.js']));
  expect(other.paths()).toContain('/redirect');
  expect([refused.sockets.length, datagrams.length]).toEqual([0, 0]);
});

test('a script that moves the page to a refused address is reported', async () => {
  const refused = await serveRaw(() => {});
  const site = await named('site.test', { '/': shell(`location = '${refused.url}'`) });
  await expect(render(site.url)).rejects.toThrow(/--allow-host/);
  expect(refused.sockets).toEqual([]);
});

test('a page can read no local file, and a download changes nothing', async () => {
  const file = join(tempFolder(), 'local.js');
  writeFileSync(file, "show('local file')");
  const url = pathToFileURL(file);
  const site = await named('site.test', {
    '/': shell(
      `show(story); get('${url}').then(show, () => {}); onload = () => { location = '${url}'; location = '/file' }`,
      `<iframe src="${url}"></iframe><script src="${url}" defer></script>`,
    ),
    '/file': (_, response) => void response.writeHead(200, { 'content-disposition': 'attachment' }).end('x'),
  });
  expect(await render(site.url)).toMatchObject({ url: `${site.url}/`, text: story.trim() });
});

test("the analyst's headers go to their own site only", async () => {
  const other = await named('other.test', () => '');
  const site = await named('site.test', {
    '/': shell(
      `show(story); get('/data', { method: 'POST', body: 'я' }); get('${other.url}/data'); get('/redirect')`,
      `<iframe src="${other.url}/frame"></iframe>`,
    ),
    '/data': '',
    '/redirect': (_, response) => void response.writeHead(302, { location: `${other.url}/moved` }).end(),
  });
  await render(site.url, { headers: { 'x-key': 'secret' }, headerOrigins: [site.url] });

  expect(site.requests.find(({ url }) => url === '/data')).toMatchObject({ body: 'я', headers: { 'x-key': 'secret' } });
  expect(other.paths().sort()).toEqual(['/data', '/frame', '/moved']);
  expect(JSON.stringify(other.requests)).not.toContain('secret');
});

test('a WebSocket brings content, with the headers and cookies of its site', async () => {
  const site = await named('socket.test', {
    '/': shell(
      "document.cookie = 'a=1'; new WebSocket('ws://' + location.host + '/live').onmessage = ({ data }) => show(story + data)",
    ),
  });
  answerWebSockets(site.server, ({ headers }) => `${headers['x-key']} ${headers.cookie}`);
  const { text } = await render(site.url, { headers: { 'x-key': 'secret' }, headerOrigins: [site.url] });
  expect(text).toBe(`${story}secret a=1`);
});

test('cookies cross both ways, and an older one from the jar does not undo a newer one', async () => {
  const site = await named('jar.test', {
    '/': shell(
      "document.cookie = 'script=1'; document.cookie = 'old=; max-age=0'; get('/renew').then(() => show(story))",
    ),
    '/renew': (_, response) => void response.writeHead(200, { 'set-cookie': 'session=new; HttpOnly' }).end(),
  });
  const cookie = (name, value) => ({ name, value, domain: 'jar.test', path: '/', secure: false, httpOnly: false });
  const cookies = [cookie('session', 'first'), cookie('old', '1'), cookie('__Host-disliked', '1')];

  const { setCookies } = await render(site.url, { cookies });
  await render(site.url, { cookies });

  expect(
    setCookies
      .filter(({ url }) => url === 'http://jar.test/')
      .map(({ header }) => header)
      .sort(),
  ).toEqual([
    'old=1; Path=/; Expires=Thu, 01 Jan 1970 00:00:00 GMT',
    'script=1; Path=/',
    'session=new; Path=/; HttpOnly',
  ]);
  const sent = site.requests
    .filter(({ url }) => url === '/renew')
    .map(({ headers }) => headers.cookie.match(/session=\w+/)[0]);
  expect(sent).toEqual(['session=first', 'session=new']);
});

test('pages and static scripts are fetched once, data each time, and images, fonts and media never', async () => {
  const media = `<img src="/a.png"><video src="/a.mp4" autoplay></video>
    <style>@font-face { font-family: a; src: url(/a.woff) } body { font-family: a; background: url(/b.png) }</style>`;
  const site = await named('site.test', {
    '/': shell('show(story)', `${media}<script src="/app.js"></script><script src="/data.js"></script>`),
    '/app.js': script(''),
    '/data.js': script('', { 'cache-control': 'no-store' }),
  });
  await Promise.all([render(`${site.url}/?1`), render(`${site.url}/?2`)]);
  await render(`${site.url}/?3`);
  expect(site.paths().sort()).toEqual(['/?1', '/?2', '/?3', '/app.js', '/data.js', '/data.js', '/data.js']);
});
