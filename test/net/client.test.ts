import { randomBytes } from 'node:crypto';
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { createClient, userAgent } from '../../src/net/client.ts';
import { inflate } from '../../src/net/inflate.ts';
import { serveRaw, testClient } from '../support/client.ts';
import { freePort } from '../support/servers.ts';
import { serve } from '../support/site.ts';

const answering = (...parts) =>
  serveRaw((socket) => socket.end(Buffer.concat(parts.map((part) => Buffer.from(part, 'latin1')))));
const ok = (headers) => `HTTP/1.1 200 OK\r\n${headers}\r\n\r\n`;

describe('a request', () => {
  test('goes out as given, on one kept connection', async () => {
    const site = await serve((_, response) => void response.writeHead(302, { location: '/b' }).end());
    const { client, dialled } = testClient();
    const headers = { accept: 'x/y', 'x-name': 'Иван', 'x-split': 'a\r\nInjected: 1' };
    await client.send({ url: `${site.url}/90%+off?q=%EF%F0#top`, method: 'POST', headers, body: 'я=1' });
    const response = await client.send({ url: `${site.url.replace('//', '//ivan:p%40ss@')}/a?` });

    expect(response).toMatchObject({ status: 302, headers: { location: '/b' } });
    expect(site.requests).toMatchObject([
      { url: '/90%+off?q=%EF%F0', body: 'я=1', headers: { accept: 'x/y', 'user-agent': userAgent } },
      { url: '/a?', headers: { authorization: `Basic ${btoa('ivan:p@ss')}` } },
    ]);
    expect(Buffer.from(site.requests[0].headers['x-name'], 'latin1').toString()).toBe('Иван');
    expect(site.requests[0].headers.injected).toBeUndefined();
    expect(dialled).toHaveLength(1);
  });

  test.each([
    ['file:///etc/passwd', 'bad-url'],
    ['http://', 'bad-url'],
    [`http://site.test/${'a'.repeat(9000)}`, 'long-url'],
    ['http://unknown.test/', 'dns'],
  ])('to %.30s fails as %s', async (url, reason) => {
    expect(await testClient().failure(url)).toMatchObject({ reason });
  });

  test('to a closed port names the cause in both languages', async () => {
    const { reason, message, ru } = await testClient().failure(`http://127.0.0.1:${await freePort()}/`);
    expect([reason, message, ru]).toEqual([
      'connection',
      expect.stringMatching(/refused/),
      expect.stringMatching(/отказано/),
    ]);
  });

  test("reaches a name with several addresses through the system's dialler", async () => {
    const site = await serve({ '/': 'here' });
    const settings = { allowPrivate: true, allowHosts: [], ca: [], noProxy: [] };
    const client = createClient(settings, { env: {} });
    const { body } = await client.send({ url: site.url.replace('127.0.0.1', 'localhost') });
    expect(`${body}`).toBe('here');
    client.close();
  });

  test('is quietly repeated when the kept connection has just been closed', async () => {
    const used = new Set();
    const site = await serveRaw((socket) => {
      if (used.has(socket)) return socket.resetAndDestroy();
      used.add(socket);
      socket.write(`${ok('Content-Length: 2')}ok`);
    });
    const { text } = testClient();
    expect([await text(site.url), await text(site.url), await text(site.url)]).toEqual(['ok', 'ok', 'ok']);
  });

  test('is not repeated when a new connection is reset', async () => {
    const site = await serveRaw((socket) => socket.resetAndDestroy());
    expect(await testClient().failure(site.url)).toMatchObject({ reason: 'connection' });
    expect(site.sockets).toHaveLength(1);
  });

  test.each(['close', 'signal'])('ends at once on %s', async (how) => {
    let asked = false;
    const site = await serveRaw(() => (asked = true));
    const { client } = testClient();
    const controller = new AbortController();
    const sent = client.send({ url: site.url, signal: controller.signal });
    await vi.waitFor(() => expect(asked).toBe(true));
    if (how === 'close') client.close();
    else controller.abort();
    await expect(sent).rejects.toHaveProperty('failure');
    await vi.waitFor(() => expect(site.sockets[0].destroyed).toBe(true));
  });
});

describe('an odd answer', () => {
  test.each(
    Object.entries({
      'a control byte in a cookie': `${ok('Set-Cookie: a=\x01b\r\nContent-Length: 4')}page`,
      'bare LF line ends': 'HTTP/1.1 200 OK\nContent-Length: 4\n\npage',
      'a folded header': `${ok('X-Long: a\r\n  b\r\nContent-Length: 4')}page`,
      'a 100 KB header': `${ok(`X-Long: ${'a'.repeat(100_000)}\r\nContent-Length: 4`)}page`,
      '3,000 headers': `${ok(`${'X: a\r\n'.repeat(3000)}Content-Length: 4`)}page`,
      'a space before the colon': `${ok('X-A : a\r\nContent-Length : 4')}page`,
      'a space before the colon of chunks': `${ok('Transfer-Encoding : chunked')}4\r\npage\r\n0\r\n\r\n`,
      'a space in a name': `${ok('X Powered By: a\r\nContent-Length: 4')}page`,
      'both a length and chunks': `${ok('Content-Length: 9\r\nTransfer-Encoding: chunked')}4\r\npage\r\n0\r\n\r\n`,
      'chunked twice over': `${ok('Transfer-Encoding: chunked\r\nTransfer-Encoding: chunked')}4\r\npage\r\n0\r\n\r\n`,
      'Cyrillic in a name': `${ok('\xc8\xec\xff: a\r\nContent-Length: 4')}page`,
      'a line with no colon': `${ok('Oops\r\nContent-Length: 4')}page`,
      'a doubled length': `${ok('Content-Length: 4\r\nContent-Length: 4')}page`,
      'a length that is no number': `${ok('Content-Length: unknown')}page`,
      'a list for a length': `${ok('Content-Length: 4, 4')}page`,
      'no status text': 'HTTP/1.1 200\r\nContent-Length: 4\r\n\r\npage',
      'a blank line first': `\r\n${ok('Content-Length: 4')}page`,
      'no length at all': 'HTTP/1.0 200 OK\r\n\r\npage',
      'early hints': `HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\n${ok('Content-Length: 4')}page`,
      'junk after the body': `${ok('Content-Length: 4')}page<!-- 0.1 s -->`,
      'a charset for an encoding': `${ok('Content-Encoding: UTF-8')}page`,
      'gzip in name only': `${ok('Content-Encoding: gzip')}page`,
    }),
  )('is read despite %s', async (_, answer) => {
    expect(await testClient().text((await answering(answer)).url)).toBe('page');
  });

  test('with lengths that disagree is reported as such', async () => {
    const site = await answering(`${ok('Content-Length: 2\r\nContent-Length: 4')}page`);
    expect((await testClient().failure(site.url)).message).toMatch(/not valid HTTP/);
  });

  // Which of the two depends on the version of Node.
  test.each([
    ['bare LF in chunks', 'HTTP/1.1 200 OK\nTransfer-Encoding: chunked\n\n4\npage\n0\n\n'],
    ['a space after a chunk size', `${ok('Transfer-Encoding: chunked')}4 \r\npage\r\n0\r\n\r\n`],
  ])('is read whole or reported, with %s', async (_, answer) => {
    const reading = testClient().text((await answering(answer)).url);
    expect(['page', 'connection', 'incomplete']).toContain(await reading.catch((error) => error.failure.reason));
  });

  test('that has to be tidied arrives whole however long, and its connection is closed', async () => {
    const site = await serveRaw((socket) =>
      socket.write(ok('Content-Length: 3000000\r\nContent-Length: 3000000') + 'x'.repeat(3e6)),
    );
    expect(await testClient().text(site.url)).toHaveLength(3e6);
    await vi.waitFor(() => expect(site.sockets.map(({ destroyed }) => destroyed)).toEqual([true, true]));
  });

  test('that redirects is not lost for its broken body', async () => {
    const site = await answering(
      'HTTP/1.1 302 Found\r\nLocation: /b\r\nContent-Encoding: br\r\nContent-Length: 99\r\n\r\nMoved',
    );
    expect(await testClient().client.send({ url: site.url })).toMatchObject({
      status: 302,
      headers: { location: '/b' },
    });
  });

  test('keeps cookies apart, and joins other repeats', async () => {
    const site = await answering(
      ok('Set-Cookie: a=1\r\nSet-Cookie: b=2\r\nVary: a\r\nVary: b\r\nLocation: /\r\nLocation: /'),
    );
    expect(await testClient().client.send({ url: site.url })).toMatchObject({
      setCookies: ['a=1', 'b=2'],
      headers: { vary: 'a, b', location: '/' },
    });
  });

  test.each([
    ['a short body', `${ok('Content-Length: 100')}half`, 'incomplete'],
    ['a short body under a doubled length', `${ok('Content-Length: 9\r\nContent-Length: 9')}half`, 'incomplete'],
    ['chunks closed early', `${ok('Transfer-Encoding: chunked')}4\r\nhalf\r\n`, 'incomplete'],
    ['a broken chunk', `${ok('Transfer-Encoding: chunked')}4\r\nhalf\r\nzz\r\n`, 'incomplete'],
    ['another protocol', 'SSH-2.0-OpenSSH\r\n', 'connection'],
    ['an unasked upgrade', 'HTTP/1.1 101 Switching\r\nConnection: upgrade\r\nUpgrade: x\r\n\r\n', 'connection'],
    ['endless headers', ok(`X: ${'a'.repeat(300_000)}`), 'too-large'],
  ])('fails on %s', async (_, answer, reason) => {
    expect(await testClient().failure((await answering(answer)).url)).toMatchObject({ reason });
  });

  test('is incomplete when a body with no length ends in a reset', async () => {
    const site = await serveRaw((socket) => {
      socket.write('HTTP/1.0 200 OK\r\n\r\nhalf');
      setTimeout(() => socket.resetAndDestroy(), 200);
    });
    expect(await testClient().failure(site.url)).toMatchObject({ reason: 'incomplete' });
  });
});

describe('a compressed body', () => {
  const text = `Привет! ${randomBytes(3000).toString('hex')}`;
  const gzip = gzipSync(text);
  const junk = Buffer.from('\n<!-- made in 0.1 s -->');
  const named = Buffer.concat([
    Buffer.from([31, 139, 8, 8, 0, 0, 0, 0, 0, 3]),
    Buffer.from('a.html\0'),
    gzip.subarray(10),
  ]);
  const fetchAs = async (coding, body) => (await answering(ok(`Content-Encoding: ${coding}`), body)).url;

  test.each([
    ['gzip', 'whole', gzip],
    ['gzip', 'with a file name', named],
    ['gzip', 'with no trailer', gzip.subarray(0, -8)],
    ['gzip', 'with half a trailer', gzip.subarray(0, -4)],
    ['gzip', 'with junk after it', Buffer.concat([gzip, junk])],
    ['gzip', 'with junk for a trailer', Buffer.concat([gzip.subarray(0, -8), junk])],
    ['GZIP', 'in two members', Buffer.concat([gzipSync(text.slice(0, 99)), gzipSync(text.slice(99))])],
    ['gzip\r\nContent-Encoding: gzip', 'done twice', gzipSync(gzip)],
    ['gzip\r\nContent-Encoding: gzip', 'named twice', gzip],
    ['gzip, br', 'in two layers', brotliCompressSync(gzip)],
    ['deflate', 'with a header', deflateSync(text)],
    ['deflate', 'with no checksum', deflateSync(text).subarray(0, -4)],
    ['deflate', 'bare', deflateRawSync(text)],
    ['br', 'with junk after it', Buffer.concat([brotliCompressSync(text), junk])],
  ])('%j %s is read in full', async (coding, _, body) => {
    expect(await testClient().text(await fetchAs(coding, body))).toBe(text);
  });

  test('that is cut anywhere is whole or an error, never a part', async () => {
    const packers = { gzip: gzipSync, deflate: deflateSync, br: brotliCompressSync };
    const cases = [fc.constantFrom(...Object.keys(packers)), fc.string({ minLength: 1, size: 'medium' }), fc.nat()];
    const property = fc.asyncProperty(...cases, async (coding, plain, cut) => {
      const packed = packers[coding](plain);
      const result = await inflate(packed.subarray(0, 1 + (cut % packed.length)), coding, 1e6).catch((error) => error);
      expect([plain, 'incomplete']).toContain(result.failure?.reason ?? `${result}`);
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test('that is cut in half or altered is incomplete', async () => {
    const altered = gzipSync(text, { level: 0 }).fill('x', 100, 101);
    for (const body of [gzip.subarray(0, gzip.length / 2), altered])
      expect(await testClient().failure(await fetchAs('gzip', body))).toMatchObject({ reason: 'incomplete' });
  });

  test('may be large, up to the limit', async () => {
    const { client, failure } = testClient({}, { limits: { bodyBytes: 8e6 } });
    expect((await client.send({ url: await fetchAs('gzip', gzipSync(Buffer.alloc(7e6))) })).body.length).toBe(7e6);
    const bombs = [
      ['gzip', gzipSync(Buffer.alloc(9e6))],
      ['gzip', Buffer.concat(Array(9).fill(gzipSync(Buffer.alloc(1e6))))],
      ['gzip', Buffer.concat(Array(50_000).fill(gzipSync('')))],
      ['br', brotliCompressSync(Buffer.alloc(9e6))],
    ];
    for (const bomb of bombs) expect(await failure(await fetchAs(...bomb))).toMatchObject({ reason: 'too-large' });
  });
});

describe('an endless answer', () => {
  const dripping = (head, piece, everyMs) =>
    serveRaw((socket) => {
      socket.write(head);
      const timer = setInterval(() => socket.write(piece), everyMs);
      socket.on('close', () => clearInterval(timer));
    });

  test.each([
    ['radio', ok('Content-Type: audio/mpeg'), 'x', {}, 'not-text'],
    ['events', ok('Content-Type: text/event-stream'), 'x', {}, 'not-text'],
    ['a huge declared size', ok('Content-Length: 99999999999'), 'x', {}, 'too-large'],
    ['a flood', ok('A: b'), 'x'.repeat(50_000), { bodyBytes: 200_000 }, 'too-large'],
    ['a trickle', ok('A: b'), 'x', { silenceMs: 300 }, 'timeout'],
    ['a trickle of headers', 'HTTP/1.1 200 OK\r\nA: ', 'x', { silenceMs: 300 }, 'timeout'],
    ['a steady stream', ok('A: b'), 'x'.repeat(5000), { silenceMs: 300, totalMs: 600 }, 'timeout'],
    ['silence after a good start', ok('A: b') + 'x'.repeat(5e6), '', { silenceMs: 300 }, 'timeout'],
  ])('is cut off: %s', async (_, head, piece, limits, reason) => {
    const site = await dripping(head, piece, 10);
    expect(await testClient({}, { limits }).failure(site.url)).toMatchObject({ reason });
    await vi.waitFor(() => expect(site.sockets[0].destroyed).toBe(true));
  });

  test('is cut off sooner when its request says so', async () => {
    const { url } = await serveRaw(() => {});
    await expect(testClient().client.send({ url, silenceMs: 100 })).rejects.toThrow(/0 bytes in \d s/);
  });

  test('is told from a long download that keeps up', async () => {
    const site = await dripping(ok('Content-Length: 1000000'), 'x'.repeat(10_000), 15);
    expect(await testClient({}, { limits: { silenceMs: 1000 } }).text(site.url)).toHaveLength(1e6);
  });
});
