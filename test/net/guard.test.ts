// No test here can leave the machine: `testClient` has its own DNS, and connects only to 127.0.0.1.
import { expect, test } from 'vitest';
import { serveRaw, testClient } from '../support/client.ts';
import { serve } from '../support/site.ts';

const guarded = (settings, parts) => testClient({ allowPrivate: false, ...settings }, parts);
const sitePort = async () => new URL((await serve({ '/': 'here' })).url).port;

test.each([
  ...['127.0.0.1', '127.1', '2130706433', '0x7f.0.0.1', '0177.0.0.1', '0.0.0.0', 'localhost', 'a.localhost.'],
  ...['10.0.0.1', '172.16.0.1', '192.168.1.1', '100.64.0.1', '[::1]', '[::]', '[fd12::1]', '[fec0::1]'],
  ...['[::ffff:127.0.0.1]', '[::127.0.0.1]', '[64:ff9b::10.0.0.1]', '[2002:a00:1::]', 'inner.test'],
])('%s is refused by default, with the flags named', async (host) => {
  const { failure, dialled } = guarded({}, { names: { 'inner.test': ['fe80::1', '10.0.0.1'] } });
  const { reason, message } = await failure(`http://${host}:${await sitePort()}/`);
  expect([reason, dialled]).toEqual(['private-address', []]);
  expect(message).toMatch(/--allow-host.*--allow-private/);
});

test.each(['169.254.1.1', '[fe80::1]', '[::ffff:169.254.1.1]', '[64:ff9b::169.254.1.1]', '224.0.0.1', 'link.test'])(
  '%s is refused whatever the flags say',
  async (host) => {
    const { failure, dialled } = guarded(
      { allowPrivate: true, allowHosts: ['*'] },
      { names: { 'link.test': '169.254.1.1' } },
    );
    expect(await failure(`http://${host}:${await sitePort()}/`)).toMatchObject({ reason: 'forbidden-address' });
    expect(dialled).toEqual([]);
  },
);

test.each([
  ['wiki.corp', 'wiki.corp', true],
  ['WIKI.Corp', 'wiki.corp.', true],
  ['http://wiki.corp/start', 'wiki.corp', true],
  ['*.corp', 'a.wiki.corp', true],
  ['*.портал.рф', 'вики.портал.рф', true],
  ['10.0.0.1', 'wiki.corp', true],
  ['10.0.0.0/8', '10.0.0.1', true],
  ['::1', '[::1]', true],
  ['wiki.corp', 'a.wiki.corp', false],
  ['*.corp', 'evilcorp', false],
  ['*.corp', 'wiki.corp.test', false],
  ['wiki.corp:1', 'wiki.corp', false],
  ['wiki.corp', '10.0.0.1', false],
  ['10.0.0.0/8', '[::1]', false],
])('--allow-host %s and %s: %s', async (entry, host, allowed) => {
  const { failure } = guarded({ allowHosts: [entry] }, { resolver: async () => ['10.0.0.1'] });
  const { reason } = await failure(`http://${host}:${await sitePort()}/`);
  expect(reason).toBe(allowed ? 'none: HTTP 200' : 'private-address');
});

test('a second permission narrows the first, and never widens it', async () => {
  const url = `http://127.0.0.1:${await sitePort()}/`;
  const reasonWith = async (allowPrivate, allowHosts) =>
    (await guarded({ allowPrivate, within: { allowPrivate: false, allowHosts } }).failure(url)).reason;
  expect(await reasonWith(true, ['127.0.0.1'])).toBe('none: HTTP 200');
  expect(await reasonWith(true, [])).toBe('private-address');
  expect(await reasonWith(false, ['127.0.0.1'])).toBe('private-address');
});

test('only the addresses that passed the check are dialled, however the name changes', async () => {
  const answers = [['10.0.0.1', '93.184.216.34'], ['127.0.0.1']];
  const { text, dialled } = guarded({}, { resolver: async () => answers.shift() });
  expect(await text(`http://shifty.test:${await sitePort()}/`)).toBe('here');
  expect(dialled).toEqual(['93.184.216.34']);
});

test.each(['http', 'http1.0', 'socks4', 'socks4a', 'socks5', 'socks5h'])(
  'behind a proxy of type %s, literals and names that resolve locally are checked',
  async (kind) => {
    const proxy = await serveRaw((socket) => socket.destroy());
    const { failure } = guarded(
      { proxy: { kind, host: '127.0.0.1', port: proxy.port } },
      { names: { 'inner.test': '10.0.0.1' } },
    );
    for (const url of ['http://10.0.0.1/', 'https://10.0.0.1/', 'http://inner.test/', 'https://inner.test/'])
      expect(await failure(url)).toMatchObject({ reason: 'private-address' });
    expect(proxy.sockets).toEqual([]);
  },
);

test('the proxy itself is exempt, and gets names that only it can resolve', async () => {
  const proxy = await serveRaw((socket, text) => socket.end(`HTTP/1.0 200 OK\r\n\r\n${text.split('\r')[0]}`));
  const { text, failure } = guarded({ proxy: { kind: 'http', host: '127.0.0.1', port: proxy.port } });
  expect(await text('http://outer.test/a')).toBe('GET http://outer.test/a HTTP/1.1');
  expect(await failure(proxy.url)).toMatchObject({ reason: 'private-address' });
});
