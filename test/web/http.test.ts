import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { serveRaw } from '../support/client.ts';
import { freePort } from '../support/servers.ts';
import { links, page, serve } from '../support/site.ts';
import { answer, inTurn, redirect, requestsFor, run, serveAs, start, typed, typedUrls } from './web.ts';

const text = Array.from({ length: 300 }, (_, i) => `Sentence number ${i} of the page.`).join(' ');
const whole = page('Whole', `<p>${text}</p>`);
const gzipped = (bytes) => answer(200, { 'content-encoding': 'gzip', 'content-type': 'text/html' }, bytes);

describe('odd servers', () => {
  test('loose headers are read', async () => {
    const heads = {
      '/cookie': 'Set-Cookie: a=\x01b\r\n',
      '/folded': 'X-Note: one\r\n two\r\n',
      '/long': `X-Note: ${'a'.repeat(20_000)}\r\n`,
      '/lf': '',
      '/last': '',
    };
    const site = await serveRaw((socket, request) => {
      const path = request.split(' ')[1];
      const head = `HTTP/1.1 200 OK\r\n${heads[path] ?? ''}Content-Length: ${whole.length}\r\n\r\n`;
      socket.write((path === '/lf' ? head.replaceAll('\r', '') : head) + whole);
    });
    const { pages } = await run(typedUrls(site, ...Object.keys(heads)), 'concurrency = 1');
    expect(pages.map((row) => row.text)).toEqual(Array(5).fill(text));
  });

  test('gzip without its trailer, or with junk after it, gives the full text', async () => {
    const site = await serve({
      '/short': gzipped(gzipSync(whole).subarray(0, -8)),
      '/junk': gzipped(Buffer.concat([gzipSync(whole), Buffer.from('<!-- 0.2 s -->')])),
    });
    expect((await run(typedUrls(site, '/short', '/junk'))).pages.map((row) => row.text)).toEqual([text, text]);
  });

  test('half a page is tried again, then reported, and never handed over', async () => {
    const cut = (headers) => (_, response) =>
      void response.writeHead(200, headers).write(whole.slice(0, 3000), () => response.socket.end());
    const site = await serve({
      '/gzip': gzipped(gzipSync(whole).subarray(0, 400)),
      '/chunked': cut({}),
      '/length': cut({ 'content-length': whole.length }),
      '/once': inTurn(cut({}), whole),
    });
    const { pages, failures } = await run(typedUrls(site, '/gzip', '/chunked', '/length', '/once'));
    expect(failures).toEqual({ '/gzip': 'incomplete', '/chunked': 'incomplete', '/length': 'incomplete' });
    expect(pages.map((row) => row.text)).toEqual([text]);
    expect(requestsFor(site, '/gzip').length).toBeGreaterThan(1);
  });

  test('a kept connection that the server has closed costs nothing', async () => {
    const site = await serveRaw((socket) =>
      socket.bytesWritten
        ? socket.destroy()
        : socket.write(`HTTP/1.1 200 OK\r\nContent-Length: ${whole.length}\r\n\r\n${whole}`),
    );
    const { pages, log } = await run(`${site.url}/{1..10}`, 'concurrency = 1');
    expect(pages).toHaveLength(10);
    expect(log).not.toContain('WARN');
  });

  test('an endless stream and a bomb are cut off, and the run goes on', async () => {
    const endless = (type) => (_, response) => {
      const chunk = Buffer.alloc(1 << 20, 'a');
      response.writeHead(200, { 'content-type': type }).on('drain', () => response.write(chunk));
      response.write(chunk);
    };
    const bomb = Buffer.concat(Array(300).fill(gzipSync(Buffer.alloc(1 << 20, 'a'))));
    const site = await serve({
      '/radio': endless('audio/mpeg'),
      '/stream': endless('text/html'),
      '/bomb': gzipped(bomb),
      '/bomb.gz': typed('application/gzip', bomb),
      '/ok': whole,
    });
    const { paths, failures } = await run(typedUrls(site, '/radio', '/stream', '/bomb', '/bomb.gz', '/ok'));
    expect(paths).toEqual(['/ok']);
    expect(failures).toEqual({
      '/radio': 'not-text',
      '/stream': 'too-large',
      '/bomb': 'too-large',
      '/bomb.gz': 'too-large',
    });
  });

  test('a byte a second is cut off by time', async () => {
    const site = await serve({
      '/': (_, response) => {
        const timer = setInterval(() => response.write('a'), 10);
        response.on('close', () => clearInterval(timer));
      },
    });
    const { failures } = await run(site.url, 'robots = no', { timeFactor: 100 });
    expect(failures).toEqual({ '/': 'timeout' });
  });

  test('each way of failing has its reason, and a run with no page fails with the cause', async () => {
    const site = await serve({ '/500': answer(500), '/loop': redirect('/loop'), '/ftp': redirect('ftp://a.test/') });
    const others = [`http://127.0.0.1:${await freePort()}/closed`, 'http://no.invalid/dns'];
    const urls = [typedUrls(site, '/404', '/500', '/loop', '/ftp', `/${'a'.repeat(9000)}`), ...others].join('\n');
    const { rows, pages, failures, code, stderr } = await run(urls);
    expect(Object.values(failures).sort()).toEqual([
      'bad-url',
      'connection',
      'dns',
      'http',
      'http',
      'long-url',
      'redirects',
    ]);
    expect([rows.length, pages.length, code]).toEqual([7, 0, 1]);
    expect(stderr).toMatch(/https?:\/\//);
    expect(requestsFor(site, '/404')).toHaveLength(1);
  });

  test('NTLM is named as the cause', async () => {
    const site = await serve({ '/': answer(401, { 'www-authenticate': 'NTLM' }) });
    expect((await run(site.url)).rows[0].columns.Error).toContain('NTLM');
  });
});

describe('Retry-After', () => {
  const inTwoSeconds = (request, response) =>
    answer(503, { 'retry-after': new Date(Date.now() + 2000).toUTCString() })(request, response);

  test.each([
    ['seconds', answer(429, { 'retry-after': '2' }), 2000],
    ['a date', inTwoSeconds, 1000],
  ])('in %s rests that site alone', async (_, refusal, restMs) => {
    const busy = await serveAs('busy.test', inTurn(refusal, whole));
    const other = await serveAs('other.test', () => whole);
    const { pages } = await run(`${busy.url}/{1..3} ${other.url}/{1..20}`, 'concurrency = 1\nrobots = no');
    expect(pages).toHaveLength(23);
    expect(busy.requests[1].at - busy.requests[0].at).toBeGreaterThanOrEqual(restMs - 5);
    expect(other.requests.at(-1).at).toBeLessThan(busy.requests[1].at);
  });

  test('of a day drops the site, and says so for each of its addresses', async () => {
    const busy = await serveAs('busy.test', answer(429, { 'retry-after': '86400' }));
    const other = await serveAs('other.test', () => whole);
    const { paths, failures, code } = await run(`${busy.url}/{1..2} ${other.url}/ok`, 'concurrency = 1');
    expect([code, paths, failures]).toEqual([0, ['/ok'], { '/1': 'long-wait', '/2': 'long-wait' }]);
    expect(busy.paths()).toEqual(['/1']);
  });

  test('does not hold up a stop', async () => {
    const site = await serve(answer(429, { 'retry-after': '200' }));
    const scraper = start(site.url);
    await expect.poll(site.paths, { timeout: 20_000 }).toHaveLength(1);
    await sleep(50);
    scraper.stop();
    expect((await scraper.finish()).code).toBe(0);
  });
});

describe('redirects', () => {
  test.each(['www.a.test', 'b.test'])('a typed address may move to %s, and the crawl goes on there', async (name) => {
    const moved = await serveAs(name, { '/home': page('Home', links('/1')), '/1': page('One') });
    const site = await serveAs('a.test', { '/': redirect(`${moved.url}/home`, 301) });
    const { pages } = await run(site.url, 'depth = 1');
    expect(pages.map((row) => row.docurl)).toEqual([`${moved.url}/home`, `${moved.url}/1`]);
  });

  test('a link that redirects off the site, or into `exclude`, is not followed', async () => {
    const other = await serveAs('b.test', () => whole);
    const site = await serveAs('a.test', {
      '/': page('Home', links('/out', '/in')),
      '/out': redirect(other.url),
      '/in': redirect('/private'),
    });
    const { paths, log } = await run(site.url, 'depth = 1\nexclude = /private');
    expect([paths, other.requests, requestsFor(site, '/private')]).toEqual([['/'], [], []]);
    expect(log).toContain('off-site: 1');
  });

  test('many ways to one page give one row', async () => {
    const site = await serve({
      '/': page('Home', links('/a', '/b', '/page', '/page#top')),
      '/a': redirect('/page'),
      '/b': redirect('/page?utm_source=b'),
      '/page': whole,
    });
    expect((await run(site.url, 'depth = 1')).paths).toEqual(['/', '/page']);
  });

  test('a redirect to itself that sets a cookie is followed', async () => {
    const setCookie = answer(302, { location: '/', 'set-cookie': 'seen=1' });
    const site = await serve({
      '/': (request, response) => (request.headers.cookie ? whole : setCookie(request, response)),
    });
    expect((await run(site.url)).paths).toEqual(['/']);
  });

  test('only a stub is left by its refresh', async () => {
    const refresh = (content) => `<meta http-equiv="refresh" content="${content}">`;
    const site = await serve({
      '/stub': page('Moved', '', refresh('0; url=/target')),
      '/header': answer(200, { refresh: '0; url=/second', 'content-type': 'text/html' }, page('Moved', '')),
      '/noscript': page('Full', `<p>${text}</p>`, `<noscript>${refresh('0; url=/nojs')}</noscript>`),
      '/reload': page('Live', '<p>The score is 1:0.</p>', refresh('300; url=/reload?again')),
      '/target': whole,
      '/second': whole,
    });
    const { paths } = await run(typedUrls(site, '/stub', '/header', '/noscript', '/reload'));
    expect(paths).toEqual(['/noscript', '/reload', '/second', '/target']);
  });
});
