import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { createServer } from 'node:tls';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { UserError } from '../../src/messages/text.ts';
import { readProxy } from '../../src/net/proxy-settings.ts';
import { serveRaw, testClient } from '../support/client.ts';
import { freePort, startDante, startMicrosocks, startNginx, startTinyproxy } from '../support/servers.ts';
import { serve } from '../support/site.ts';

const login = { user: 'ivan', password: 'secret' };
const through = (kind, { port }, more) => ({ kind, host: '127.0.0.1', port, ...more });

async function sites() {
  const plain = await serve({ '/': 'Привет' });
  return { plain, secure: await startNginx(plain.url) };
}

describe('a real proxy', () => {
  test.each([
    ['http', startTinyproxy, login],
    ['http1.0', startTinyproxy, login],
    ['socks4', startDante, {}],
    ['socks5', startMicrosocks, login],
    ['socks5h', startMicrosocks, login],
  ])('of type %s carries http and https', async (kind, startProxy, login) => {
    const { plain, secure } = await sites();
    const proxy = await startProxy(login);
    const { text } = testClient({ proxy: through(kind, proxy, login), ca: [secure.root.pem] });
    for (const url of [plain.url, secure.url]) {
      expect([await text(url), await text(url)]).toEqual(['Привет', 'Привет']);
      await vi.waitFor(() => expect(proxy.log()).toContain(new URL(url).port));
    }
    expect(JSON.stringify(plain.requests)).not.toMatch(/proxy-authorization/);
  });

  test('may itself be behind TLS', async () => {
    const { plain, secure } = await sites();
    const proxy = await startTinyproxy();
    const identity = { key: readFileSync(secure.site.keyFile), cert: secure.site.pem + secure.intermediate.pem };
    const front = createServer(identity, (socket) => {
      const inner = connect(proxy.port, '127.0.0.1').on('error', () => {});
      socket
        .on('error', () => {})
        .pipe(inner)
        .pipe(socket);
    });
    await new Promise((resolve) => front.listen(0, '127.0.0.1', resolve));
    onTestFinished(() => void front.close());
    const { text } = testClient({ proxy: through('https', front.address()), ca: [secure.root.pem] });
    expect([await text(plain.url), await text(secure.url)]).toEqual(['Привет', 'Привет']);
  });

  test.each([
    ['http', 'http', startTinyproxy],
    ['http', 'https', startTinyproxy],
    ['socks5', 'http', startMicrosocks],
  ])('of type %s is shown a wrong password once, for %s', async (kind, scheme, startProxy) => {
    const url = (await serve({})).url.replace('http', scheme);
    const proxy = through(kind, await startProxy(login), { ...login, password: 'wrong' });
    const { failure, dialled } = testClient({ proxy });
    const failures = [...(await Promise.all([url, url, url, url].map(failure))), await failure(url)];
    expect(failures.map(({ reason }) => reason)).toEqual(Array(5).fill('proxy-login'));
    expect(JSON.stringify(failures)).not.toMatch(/wrong/);
    expect(dialled).toHaveLength(1);
  });

  test.each([
    ['http', startTinyproxy],
    ['socks5h', startMicrosocks],
  ])('of type %s that wants a login or cannot reach the site says so', async (kind, startProxy) => {
    const url = `https://127.0.0.1:${await freePort()}`;
    const proxy = await startProxy(login);
    expect((await testClient({ proxy: through(kind, proxy) }).failure(url)).message).toMatch(/no user name is set/);
    expect(await testClient({ proxy: through(kind, proxy, login) }).failure(url)).toMatchObject({ reason: 'proxy' });
  });
});

describe('on the wire', () => {
  test.each([
    ['socks4', '\x04\x01\0P\x0a\0\0\x01\0'],
    ['socks4a', '\x04\x01\0P\0\0\0\x01\0site.test\0'],
  ])('%s asks in its own way, and then carries the request', async (kind, greeting) => {
    const heard = [];
    const proxy = await serveRaw((socket, text) => {
      if (heard.push(text) === 1) socket.write(Buffer.from([0, 90, 0, 0, 0, 0, 0, 0]));
      else socket.end('HTTP/1.0 200 OK\r\n\r\nhere');
    });
    const { text } = testClient({ proxy: through(kind, proxy) }, { names: { 'site.test': '10.0.0.1' } });
    expect(await text('http://site.test/')).toBe('here');
    expect(heard[0]).toEqual(greeting);
  });

  test('http1.0 asks for its tunnel in HTTP/1.0, and NTLM is named', async () => {
    let heard;
    const proxy = await serveRaw((socket, text) => {
      heard = text;
      socket.end('HTTP/1.0 407 Who\r\nProxy-Authenticate: NTLM\r\n\r\n');
    });
    const { message } = await testClient({ proxy: through('http1.0', proxy) }).failure('https://site.test/');
    expect(heard).toMatch(/^CONNECT site\.test:443 HTTP\/1\.0\r\n/);
    expect(message).toMatch(/407.*NTLM/);
  });

  test.each(['http', 'socks5h'])('a dead or silent %s proxy is the cause, and nothing goes around it', async (kind) => {
    const site = await serveRaw(() => {});
    for (const proxy of [{ port: await freePort() }, await serveRaw(() => {})]) {
      const { failure } = testClient({ proxy: through(kind, proxy) }, { limits: { connectMs: 500 } });
      expect(await failure(site.url.replace('http', 'https'))).toMatchObject({ reason: 'proxy' });
    }
    expect(site.sockets).toEqual([]);
  });
});

describe('the choice of a proxy', () => {
  async function routeOf(host, settingsAndEnv) {
    const [site, proxy] = [await serve({ '/': 'direct' }), await serve(() => 'proxy')];
    const [settings, env] = settingsAndEnv(proxy.url);
    const { text } = testClient(settings, { env, resolver: async () => ['127.0.0.1'] });
    return text(site.url.replace('127.0.0.1', host));
  }

  test.each([
    ['corp.test', 'corp.test', 'direct'],
    ['a.test; CORP.test', 'wiki.corp.test', 'direct'],
    [['.corp.test'], 'corp.test', 'direct'],
    ['*.corp.test', 'wiki.corp.test', 'direct'],
    ['*', 'site.test', 'direct'],
    ['<local>', 'wiki', 'direct'],
    ['127.*', '127.0.0.1', 'direct'],
    ['a, 127.0.0.0/8', '127.0.0.1', 'direct'],
    ['corp.test', 'notcorp.test', 'proxy'],
    ['corp.test:1', 'corp.test', 'proxy'],
    ['<local>', 'wiki.test', 'proxy'],
    ['', '127.0.0.1', 'proxy'],
  ])('no_proxy %j and %s: %s', async (noProxy, host, route) => {
    expect(await routeOf(host, (proxy) => [readProxy(proxy, noProxy), {}])).toBe(route);
  });

  test.each([
    [(proxy) => [{}, { http_proxy: proxy }], 'proxy'],
    [(proxy) => [{}, { ALL_PROXY: proxy.replace('http://', '') }], 'proxy'],
    [(proxy) => [{}, { HTTPS_PROXY: proxy }], 'direct'],
    [(proxy) => [{}, { HTTP_PROXY: proxy, NO_PROXY: 'site.test' }], 'direct'],
    [(proxy) => [readProxy(proxy, ''), { http_proxy: 'unread://', no_proxy: '*' }], 'proxy'],
  ])('follows the environment unless the server has its own: %#', async (settingsAndEnv, route) => {
    expect(await routeOf('site.test', settingsAndEnv)).toBe(route);
  });

  test('a variable that makes no sense stops the run', () => {
    expect(() => testClient({}, { env: { HTTPS_PROXY: 'ftp://proxy:21' } })).toThrow(/HTTPS_PROXY/);
  });
});

describe("the configuration's proxy", () => {
  test('has six numbered types', () => {
    const kinds = [0, 1, 2, 3, '4', 5].map((type) => readProxy({ type, host: 'p', port: 1 }).proxy.kind);
    expect(kinds).toEqual(['http', 'socks4', 'socks5', 'socks4a', 'http1.0', 'socks5h']);
  });

  test.each([
    { type: 2, host: 'proxy.corp', port: 3128, user: 'ivan', password: 'p@ss' },
    { Type: '2', Server: ' Proxy.Corp ', Port: '3128', UserName: 'ivan', Pass: 'p@ss', extra: true },
    { proxy_type: 'SOCKS5', proxy_address: 'proxy.corp:3128', port: 0, login: 'ivan', pwd: 'p@ss' },
    { type: 2, url: 'http://ivan:p%40ss@proxy.corp:3128/' },
    'socks5://ivan:p@ss@proxy.corp:3128',
  ])('is read from %j', (proxy) => {
    expect(readProxy(proxy).proxy).toEqual({
      kind: 'socks5',
      host: 'proxy.corp',
      port: 3128,
      user: 'ivan',
      password: 'p@ss',
    });
  });

  test.each([undefined, null, '', {}, { type: 0 }, { type: 0, host: '', port: 0, user: '' }])(
    'is absent in %j',
    (proxy) => {
      expect(readProxy(proxy, null)).toEqual({ proxy: undefined, noProxy: [] });
    },
  );

  test.each([
    { type: 9, host: 'p', port: 1 },
    { type: 0, machine: 'p' },
    { type: 0, port: 3128 },
    { type: 0, host: 'p' },
    { type: 0, host: 'p', port: 'many' },
    { type: 0, host: 'a b', port: 1 },
    'http://ivan:hunter2@',
    true,
    [['p']],
  ])('stops the run, with no password shown, in %j', (proxy) => {
    expect(() => readProxy(proxy)).toThrow(/^(?!.*hunter2).*proxy setting can't be understood/);
  });

  test('is a usable server, nothing or a clear error, whatever it holds', () => {
    const keys = fc.constantFrom('type', 'host', 'port', 'user', 'url', 'x');
    const property = fc.property(
      fc.oneof(fc.jsonValue(), fc.dictionary(keys, fc.oneof(fc.jsonValue(), fc.nat(6)))),
      (value) => {
        try {
          const { proxy } = readProxy(value, value);
          expect(!proxy || (proxy.host !== '' && proxy.port > 0)).toBe(true);
        } catch (error) {
          expect(error).toBeInstanceOf(UserError);
        }
      },
    );
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});
