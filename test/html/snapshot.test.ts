import { describe, expect, test } from 'vitest';
import { decodeCss, inlineCss } from '../../src/html/css.ts';
import { parseHtml } from '../../src/html/parse.ts';
import { restoreUrl, snapshot } from '../../src/html/snapshot.ts';
import { encoded } from '../support/bytes.ts';

const url = 'http://a.test/b/';
const take = (html) => snapshot(parseHtml(html), { url });

describe('snapshot', () => {
  test.each([
    ['<img src="1.gif" data-src="real.png">', ['real.png']],
    ['<img src="s.png" srcset="m.png 480w, w_1,h_2/l.png 960w">', ['w_1,h_2/l.png']],
    ['<img srcset="a.png, b.png 2x">', ['b.png']],
    ['<picture><source srcset="a.webp"><img src="data:image/gif;base64,R0"></picture>', ['a.webp']],
    [
      '<img data-src="a.png"><noscript><img src="a.png"><img src="b.png"><img width="1" src="c"></noscript>',
      ['a.png', 'b.png'],
    ],
    ['<link rel="stylesheet" href="s?v=1"><link rel="preload" href="x.js">', ['s?v=1']],
    [
      `<style>@import "i.css"; a { background: url( 'a.png' ) }</style><p style="background:url(a.png)">`,
      ['i.css', 'a.png'],
    ],
    ['<img src="x/a.png"><img src="y/a.png"><video poster="p.jpg" src="v.mp4">', ['x/a.png', 'y/a.png', 'p.jpg']],
  ])('names the real files of %s', (page, expected) => {
    const { html, files } = take(page);
    expect(Object.values(files).map((file) => file.url.replace(url, ''))).toEqual(expected);
    for (const name of Object.keys(files)) expect(html).toContain(name);
    expect(html).not.toMatch(/srcset|data-src/);
  });

  test('is a still page in UTF-8 whose links lead to the site', () => {
    const { html } = take(`<html><head><meta charset="koi8-r"><base href="/c/"><script>go()</script></head>
      <body onload="go()"><a href="d#e" title='"'>1 &lt; 2</a><a href="javascript:go()">x</a><br></body></html>`);
    expect(html.replace(/\n */, '')).toBe(
      '<!doctype html><html><head><meta charset="utf-8"></head><body><a href="http://a.test/c/d#e" title="&quot;">1 &lt; 2</a><a>x</a><br></body></html>',
    );
  });

  test('a file that failed is pointed back at the site', () => {
    const { html, files } = take('<img src="a.png?$&">');
    const [[name, file]] = Object.entries(files);
    expect(restoreUrl(html, name, file.url)).toContain('src="http://a.test/b/a.png?$&"');
  });
});

describe('inlineCss', () => {
  const inline = async (css, files) => {
    const asked = [];
    const result = await inlineCss(css, `${url}main.css`, async (address) => {
      asked.push(address);
      const text = files[address.replace(url, '')];
      return text && { bytes: Buffer.from(text), mime: 'image/png' };
    });
    return { result, asked };
  };
  const unpack = (css) => Buffer.from(/base64,([^"]*)/.exec(css)[1], 'base64').toString();

  test('fetches a file once, and leaves a missing one its full address', async () => {
    const { result, asked } = await inline('a{b:url(a.png);c:URL("a.png");d:url(no.png)}', { 'a.png': 'A' });
    expect(result).toBe(
      `a{b:url("data:image/png;base64,QQ==");c:url("data:image/png;base64,QQ==");d:url("${url}no.png")}`,
    );
    expect(asked).toHaveLength(2);
  });

  test('follows imports from their own folder, and ends at a circle', async () => {
    const files = { 'x/i.css': '@import "../main.css";a{b:url(a.png)}', 'x/a.png': 'A' };
    const { result } = await inline('@import url(x/i.css) print;', files);
    expect(result).toMatch(/^@import url\("data:text\/css.*"\) print;$/);
    expect(unpack(result)).toBe('@import url("data:text/css,");a{b:url("data:image/png;base64,QQ==")}');
  });

  test('leaves alone what only looks like a file', async () => {
    const css = '@namespace url(http://a.test/ns);/* url(a) */a{content:"url(b)";filter:url(#c);d:url(data:x,y)}';
    expect(await inline(css, {})).toEqual({ result: css, asked: [] });
  });

  test('a sheet is read in its own encoding and declares the new one', () => {
    expect(decodeCss(encoded('@charset "koi8-r";/*я*/', 'koi8-r'))).toBe('@charset "utf-8";/*я*/');
  });
});
