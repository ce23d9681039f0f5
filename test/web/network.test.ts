import { describe, expect, test } from 'vitest';
import { png } from '../support/bytes.ts';
import { startDante, startMicrosocks, startNginx, startTinyproxy } from '../support/servers.ts';
import { page, serve } from '../support/site.ts';
import { redirect, run, serveAs } from './web.ts';

describe('certificates', () => {
  test('a private root and a missing intermediate are refused, naming --ca, and trusted with it', async () => {
    const nginx = await startNginx((await serve({ '/': page('Home') })).url, { chain: false });
    const trusting = (...certificates) =>
      run(nginx.url, '', { flags: certificates.flatMap(({ file }) => ['--ca', file]) });
    for (const refused of [await trusting(), await trusting(nginx.root)]) {
      expect([refused.code, refused.failures]).toEqual([1, { '/': 'certificate' }]);
      expect(refused.stderr).toContain('--ca');
    }
    expect((await trusting(nginx.root, nginx.intermediate)).paths).toEqual(['/']);
  });
});

describe('proxies', () => {
  const account = { user: 'ivan', password: 'pr0xy-pass' };

  test.each([
    [0, startTinyproxy],
    [1, startDante],
    [2, startMicrosocks],
    [4, startTinyproxy],
    [5, startMicrosocks],
  ])('type %i carries https', async (type, startProxy) => {
    const nginx = await startNginx((await serve({ '/': page('Home') })).url);
    const { host, port, log } = await startProxy(account);
    const config = { proxy: { type, host, port, ...(type === 1 ? {} : account) } };
    expect((await run(nginx.url, '', { config, flags: ['--ca', nginx.root.file] })).paths).toEqual(['/']);
    await expect.poll(log).toContain(String(nginx.port));
  });

  test('a bad password is named, sent once and never shown', async () => {
    const site = await serve({ '/': page('Home') });
    const proxy = await serve((_, response) => void response.writeHead(407).end());
    const config = {
      proxy: { type: 0, host: '127.0.0.1', port: proxy.server.address().port, ...account },
      debug_mode: true,
    };
    const { failures, log, stderr } = await run(`${site.url}/{1..10}`, '', { config });
    expect(Object.values(failures)).toEqual(Array(10).fill('proxy-login'));
    expect([proxy.requests.length, site.requests.length]).toEqual([1, 0]);
    expect(log + stderr).not.toContain(account.password);
  });

  test('the environment names a proxy, and no_proxy goes around it', async () => {
    const proxy = await serve(({ url }) => page(`Proxied ${url}`));
    const direct = await serveAs('direct.test', { '/': page('Direct') });
    const env = { HTTP_PROXY: proxy.url, NO_PROXY: 'direct.test' };
    const { pages } = await run(`http://far.test/ ${direct.url}`, 'robots = no', { env });
    expect(pages.map((row) => row.title).sort()).toEqual(['Direct', 'Proxied http://far.test/']);
  });
});

describe('the address guard', () => {
  test('refuses loopback by default, naming the flags', async () => {
    const site = await serve({ '/': page('Home') });
    const { code, stderr } = await run(site.url, '', { guarded: true });
    expect([code, site.requests]).toEqual([1, []]);
    expect(stderr).toMatch(/--allow-host.*--allow-private/);
  });

  test("checks redirects, a feed's items and a snapshot's files", async () => {
    const inner = await serveAs('inner.test', () => png());
    const site = await serveAs('open.test', {
      '/hop': redirect(`${inner.url}/1`),
      '/feed': `<rss><channel><item><link>${inner.url}/2</link></item></channel></rss>`,
      '/page': page('Page', `<p>Text</p><img src="${inner.url}/3"><link rel="stylesheet" href="/css">`),
      '/css': `a { background: url(${inner.url}/4) }`,
    });
    const urls = ['/hop', '/feed', '/page'].map((path) => site.url + path).join(' ');
    const { paths, failures } = await run(urls, 'content = snapshot', {
      guarded: true,
      flags: ['--allow-host', 'open.test'],
    });
    expect([paths, inner.requests]).toEqual([['/page'], []]);
    expect(failures).toMatchObject({ '/hop': 'private-address', '/2': 'private-address' });
  });
});
