import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { encoded, pdf, png, zip } from '../support/bytes.ts';
import { startNginx } from '../support/servers.ts';
import { links, page, serve } from '../support/site.ts';
import { answer, redirect, run, serveAs, typed, typedUrls } from './web.ts';

const russian = 'Правительство утвердило новые правила закупок.';
const russianPage = (head = '') => page('Новости', `<p>${russian}</p>`, head);
const join = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));

describe('encodings', () => {
  const labelled = (encoding) => ({
    [`/${encoding}/header`]: typed(`text/html; charset=${encoding}`, encoded(russianPage(), encoding)),
    [`/${encoding}/meta`]: encoded(russianPage(`<meta charset="${encoding}">`), encoding),
    [`/${encoding}/xml`]: encoded(`<?xml version="1.0" encoding="${encoding}"?>${russianPage()}`, encoding),
  });
  const routes = {
    ...labelled('windows-1251'),
    ...labelled('koi8-r'),
    '/alias': typed('text/html; charset="CP1251"', encoded(russianPage('<meta charset="utf-8">'), 'windows-1251')),
    '/bom': typed('text/html; charset=windows-1251', `\ufeff${russianPage()}`),
    '/utf-16': Buffer.from(`\ufeff${russianPage()}`, 'utf16le'),
  };

  test.each(['text', 'html'])('any one label gives readable Cyrillic as %s', async (content) => {
    const site = await serve(routes);
    const { pages } = await run(typedUrls(site, ...Object.keys(routes)), `content = ${content}`);
    expect(pages).toHaveLength(Object.keys(routes).length);
    for (const { title, text } of pages) {
      expect(title).toBe('Новости');
      expect(text).toContain(russian);
      expect(text).not.toMatch(/1251|koi8|\ufeff/);
      expect(text.includes('<meta charset="utf-8">')).toBe(content === 'html');
    }
  });

  test('ISO-8859-1 means windows-1252', async () => {
    const site = await serve({ '/': typed('text/html; charset=ISO-8859-1', join('<p>a', [0x93, 0x96, 0x80])) });
    expect((await run(site.url)).pages[0].text).toBe('a“–€');
  });

  test('legacy bytes with no true label are reported, and readable once `encoding` is set', async () => {
    const bytes = encoded(russianPage(), 'windows-1251');
    const site = await serve({
      '/none': bytes,
      '/utf-8': typed('text/html; charset=utf-8', bytes),
      '/latin': typed(
        'text/html; charset=iso-8859-1',
        encoded(russianPage(`<style>${'a{}'.repeat(500)}</style>`), 'windows-1251'),
      ),
      '/plain': typed('text/plain', encoded(russian, 'windows-1251')),
    });
    const urls = typedUrls(site, '/none', '/utf-8', '/latin', '/plain');
    const { rows, code } = await run(urls);
    expect(rows.map((row) => row.columns.Error)).toEqual(Array(4).fill(expect.stringContaining('encoding')));
    expect(code).not.toBe(0);
    expect((await run(urls, 'encoding = windows-1251')).pages.map((row) => row.text)).toEqual(Array(4).fill(russian));
  });

  test('stray bytes in a good page lose nothing', async () => {
    const site = await serve({
      '/text': join(`<p>${russian} `, [0xff], ` ${russian}</p>`),
      '/comment': join('<!-- ', encoded(russian, 'windows-1251'), ' --><p>An English page.</p>'),
      '/quoted': '<p>Unknown bytes are shown as \ufffd, so three of them are \ufffd\ufffd\ufffd.</p>',
    });
    const { paths } = await run(typedUrls(site, '/text', '/comment', '/quoted'));
    expect(paths).toEqual(['/comment', '/quoted', '/text']);
  });

  test('words come whole and composed', async () => {
    const site = await serve({ '/': page('Но&shy;выи\u0306', '<p>за&shy;куп\u200bки, новыи\u0306 край</p>') });
    expect((await run(site.url)).pages[0]).toMatchObject({ title: 'Новый', text: 'закупки, новый край' });
  });
});

describe('addresses', () => {
  test('escapes are sent unchanged', async () => {
    const site = await serve(({ url }) => page(url, links('/l?q=%EF%F0&amp;b=a+b%20c', '/5%+off')));
    const { paths } = await run(typedUrls(site, '/?q=%EF%F0&utm_source=x', '/90%+off'), 'depth = 1');
    expect(paths).toEqual(['/5%+off', '/90%+off', '/?q=%EF%F0', '/l?q=%EF%F0&b=a+b%20c']);
    expect(site.paths()).toContainEqual(expect.stringContaining('/?q=%EF%F0'));
  });

  test("a link's query is in its page's encoding, and its path in UTF-8", async () => {
    const site = await serve({
      '/': encoded(page('a', links('/я?q=я'), '<meta charset=windows-1251>'), 'windows-1251'),
    });
    await run(site.url, 'depth = 1');
    expect(site.paths()).toEqual(['/', '/%D1%8F?q=%FF']);
  });

  test('a Cyrillic name, its punycode and a Cyrillic filter agree', async () => {
    const site = await serveAs('пример.test', ({ url, headers }) =>
      page(
        url,
        links(`http://${headers.host}/%D0%BD%D0%BE%D0%B2%D0%BE%D1%81%D1%82%D0%B8/1`, '/новости/архив', '/о-нас'),
      ),
    );
    const { paths } = await run(site.url, 'depth = 1\ninclude = пример.test*/Новости/\nexclude = архив');
    expect(paths.map(decodeURI)).toEqual(['/новости/1']);
  });

  test('an address with no scheme means https', async () => {
    const nginx = await startNginx((await serve({ '/a': page('A') })).url);
    const { pages } = await run(`localhost:${nginx.port}/a`, '', { flags: ['--ca', nginx.root.file] });
    expect(pages.map((row) => row.docurl)).toEqual([`https://localhost:${nginx.port}/a`]);
  });

  test('links are resolved against the base, or else the final address', async () => {
    const site = await serve({
      '/a/b/': page('Based', links('news/1'), '<base href="/">'),
      '/old': redirect('/new/dir/'),
      '/new/dir/': page('Moved', links('news/2')),
    });
    await run(typedUrls(site, '/a/b/', '/old'), 'depth = 1');
    expect(site.paths()).toEqual(expect.arrayContaining(['/news/1', '/new/dir/news/2']));
  });

  test('ranges give each address, and a bad one stops the run before any request', async () => {
    const site = await serve(({ url }) => page(url));
    const bad = await run(typedUrls(site, '/ok', '/{1..x}'));
    expect([bad.code, site.requests.length]).toEqual([1, 0]);
    expect(bad.stderr).toContain('{1..x}');
    const { paths } = await run(typedUrls(site, '/?page={09..11}', '/{2024-02-28..2024-03-01|yyyy/MM/dd}/'));
    expect(paths).toEqual(['/2024/02/28/', '/2024/02/29/', '/2024/03/01/', '/?page=09', '/?page=10', '/?page=11']);
  });
});

describe('documents', () => {
  const docx = zip({ 'word/document.xml': '<w:document/>' });

  test.each(['text', 'markdown', 'snapshot'])('arrive byte for byte with content = %s', async (content) => {
    const disposition = `attachment; filename="${Buffer.from('Приказ.pdf').toString('latin1')}"`;
    const site = await serve({
      '/get': answer(200, { 'content-type': 'text/html; charset=utf-8', 'content-disposition': disposition }, pdf()),
      '/%D0%AF.docx': answer(200, { 'content-encoding': 'gzip' }, gzipSync(docx)),
    });
    const { pages } = await run(typedUrls(site, '/get?id=1', '/Я.docx'), `content = ${content}`);
    expect(Object.fromEntries(pages.map((row) => [row.title, row.bytes]))).toEqual({
      'Приказ.pdf': pdf(),
      'Я.docx': docx,
    });
  });

  test('a page is a page whatever its address and header say', async () => {
    const site = await serve({ '/a.pdf': typed('application/pdf', page('Gone', '<p>The file was withdrawn.</p>')) });
    const [row] = (await run(`${site.url}/a.pdf`)).pages;
    expect(row).toMatchObject({ title: 'Gone', text: 'The file was withdrawn.', mime: 'text/plain' });
  });

  test('an image is a named reason when typed, and no row when linked', async () => {
    const site = await serve({ '/': page('Home', links('/photo', '/b.png')), '/photo': png(), '/a.png': png() });
    const { paths, failures, log } = await run(typedUrls(site, '/', '/a.png'), 'depth = 1');
    expect([paths, failures]).toEqual([['/'], { '/a.png': 'not-text' }]);
    expect(log).toContain('not-text: 3');
  });
});
