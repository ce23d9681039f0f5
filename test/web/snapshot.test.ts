import { expect, test } from 'vitest';
import { encoded, png } from '../support/bytes.ts';
import { page, serve } from '../support/site.ts';
import { redirect, requestsFor, run, typed } from './web.ts';

const filesOf = (row) =>
  Object.entries(row.files).map(([name, data]) => ({ name, bytes: Buffer.from(data, 'base64') }));

test('a snapshot holds the real files, each named in its content', async () => {
  const body =
    '<p>Текст</p><img src="/1.gif" data-src="/lazy.png"><img srcset="/s.png 1x, /l.png 2x"><img src="/gone.png">';
  const site = await serve({
    '/page': page('Page', body, '<link rel="stylesheet" href="/style?v=1">'),
    '/lazy.png': png('lazy'),
    '/l.png': png('large'),
    '/style': redirect('/css/main.css'),
    '/css/main.css': typed(
      'text/css',
      encoded(
        '@charset "windows-1251"; @import "more.css"; a::after { content: "Я"; background: url(bg.png) }',
        'windows-1251',
      ),
    ),
    '/css/more.css': typed('text/css', 'b { color: red }'),
    '/css/bg.png': typed('image/png', png('background')),
  });
  const { pages, log } = await run(`${site.url}/page?{1..3}`, 'content = snapshot');
  expect(pages).toHaveLength(3);
  const [css, ...images] = filesOf(pages[0]);
  expect(images.map((file) => file.bytes)).toEqual([png('lazy'), png('large')]);
  for (const { name } of [css, ...images]) expect(pages[0].text).toContain(name);
  for (const part of ['@charset "utf-8"', '"Я"', btoa('b { color: red }'), png('background').toString('base64')]) {
    expect(css.bytes.toString()).toContain(part);
  }
  expect(pages[0].text).toContain(`src="${site.url}/gone.png"`);
  expect(log).toContain('/gone.png');
  expect(requestsFor(site, '/lazy.png')).toHaveLength(1);
});

test("an error page is not taken for a snapshot's image", async () => {
  const site = await serve(() => page('Page', '<p>Text</p><img src="/missing.png">'));
  expect((await run(site.url, 'content = snapshot')).pages[0].files).toEqual({});
});

test('many pages with many files all arrive, within max_pages', async () => {
  const site = await serve(({ url }) =>
    url.endsWith('.png') ? png(url) : page(url, `<p>Text</p><img src="${url}-a.png"><img src="${url}-b.png">`),
  );
  const { pages } = await run(`${site.url}/{1..300}`, 'content = snapshot\nconcurrency = 16\nmax_pages = 200');
  expect(pages.map((row) => filesOf(row).length)).toEqual(Array(200).fill(2));
});
