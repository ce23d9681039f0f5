import { X509Certificate } from 'node:crypto';
import tls from 'node:tls';
import { expect, onTestFinished, test } from 'vitest';
import { readCertificates } from '../../src/net/certificates.ts';
import { serveRaw, testClient } from '../support/client.ts';
import { makeCertificates, startNginx } from '../support/servers.ts';
import { serve } from '../support/site.ts';

async function secureSite(options) {
  const site = await serve({ '/': 'Привет' });
  return { ...(await startNginx(site.url, options)), requests: site.requests };
}

test('a private root is refused with the fix named, and trusted once added', async () => {
  const site = await secureSite();
  expect(await testClient().failure(site.url)).toMatchObject({
    reason: 'certificate',
    message: expect.stringMatching(/--ca/),
  });

  const { text } = testClient({ ca: [site.root.pem] });
  const named = `https://localhost:${site.port}`;
  expect([await text(site.url), await text(named), await text(named)]).toEqual(['Привет', 'Привет', 'Привет']);
  const [, second, third] = site.requests.map(({ headers }) => headers);
  expect(third).toMatchObject({ 'x-server-name': 'localhost', 'x-connection': second['x-connection'] });
});

test("the system's store is trusted where Node offers it", async () => {
  const site = await secureSite();
  const original = tls.getCACertificates;
  onTestFinished(() => void (tls.getCACertificates = original));
  tls.getCACertificates = (store) => (store === 'system' ? [site.root.pem] : []);
  expect(await testClient().text(site.url)).toBe('Привет');
});

test('a missing intermediate is named, and adding it is enough', async () => {
  const site = await secureSite({ chain: false });
  expect((await testClient({ ca: [site.root.pem] }).failure(site.url)).message).toMatch(
    /intermediate certificate is missing/,
  );
  expect(await testClient({ ca: [site.intermediate.pem] }).text(site.url)).toBe('Привет');
});

test('a trusted root does not excuse another name or an expired certificate', async () => {
  const site = await secureSite();
  const { failure } = testClient({ ca: [site.root.pem] }, { names: { 'other.test': '127.0.0.1' } });
  expect((await failure(`https://other.test:${site.port}`)).message).toMatch(/another name/);

  const old = await secureSite({ certificates: makeCertificates({ days: -1 }) });
  expect((await testClient({ ca: [old.root.pem] }).failure(old.url)).message).toMatch(/expired/);
});

test('https to a plain port suggests http, and a stalled handshake times out', async () => {
  const { failure } = testClient({}, { limits: { connectMs: 1500 } });
  const [plain, silent] = [await serve({}), await serveRaw(() => {})].map(({ url }) => url.replace('http', 'https'));
  expect((await failure(plain)).message).toMatch(/try http:/);
  expect(await failure(silent)).toMatchObject({ reason: 'timeout' });
});

test('a certificate file is read however it was saved', () => {
  const { root, intermediate } = makeCertificates();
  const windows = `\ufeff${root.pem.replaceAll('\n', '\r\n')}`;
  for (const bytes of [Buffer.from(windows), Buffer.from(windows, 'utf16le'), new X509Certificate(root.pem).raw])
    expect(readCertificates(bytes, 'a.cer')).toEqual([root.pem]);
  const glued = Buffer.from(root.pem.trim() + intermediate.pem);
  expect(readCertificates(glued, 'a.pem')).toEqual([root.pem, intermediate.pem]);
  expect(() => readCertificates(Buffer.from('hello'), 'a.txt')).toThrow(/a\.txt is not a certificate/);
});
