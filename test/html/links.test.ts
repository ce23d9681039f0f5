import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findFeeds, findLinks, refreshTarget, resolveUrl } from '../../src/html/links.ts';
import { parseHtml } from '../../src/html/parse.ts';

const url = 'http://a.test/a/b/?x=1';
const linksOf = (html, page = {}) => findLinks(parseHtml(html), { url, ...page });

describe('resolveUrl', () => {
  test.each([
    ['/я?q=я', 'windows-1251', 'http://a.test/%D1%8F?q=%FF'],
    ['/я?q=я', 'KOI8-R', 'http://a.test/%D1%8F?q=%D1'],
    ['/?q=я', 'UTF-16LE', 'http://a.test/?q=%D1%8F'],
    ['/?q=中#я', 'windows-1251', 'http://a.test/?q=%26%2320013%3B'],
    ['/?q=%EF%F0&r=90%+off', 'windows-1251', 'http://a.test/?q=%EF%F0&r=90%+off'],
    ['\n ../c\td \n', undefined, 'http://a.test/a/cd'],
    ['//пример.рф', undefined, 'http://xn--e1afmkfd.xn--p1ai/'],
    ['mailto:a@a.test', undefined, undefined],
    ['javascript:go()', undefined, undefined],
    ['http://[', undefined, undefined],
  ])('%j in %s', (href, encoding, expected) => expect(resolveUrl(href, url, encoding)).toBe(expected));
});

describe('findLinks', () => {
  test('gives each address once, from links, maps and frames', () => {
    const html = '<a href="c#1"></a><a href="./c#2"></a><a href="#top"></a><area href="/m"><iframe src="/f"></iframe>';
    expect(linksOf(html)).toEqual(['http://a.test/a/b/c', 'http://a.test/m', 'http://a.test/f']);
  });

  test('obeys the first base, wherever it stands', () => {
    expect(linksOf('<a href="news/1"></a><base href="/"><base href="/no/">')).toEqual(['http://a.test/news/1']);
  });

  test.each([
    '<a href="/logout">x</a>',
    '<a href="/users/sign_out">x</a>',
    '<a href="/Account/LogOff.aspx?to=/">x</a>',
    '<a href="/?logout=yes">x</a>',
    '<a href="/ucp.php?mode=logout&sid=1">x</a>',
    '<a href="/index.php?r=site/logout">x</a>',
    '<a href="/bye"><i class="icon"></i> Выйти</a>',
    '<a href="/bye">Выход [ anna ]</a>',
    '<a href="/bye" title="Log out"><img src="door.png"></a>',
  ])('leaves out %s', (html) => expect(linksOf(html)).toEqual([]));

  test.each([
    '<a href="/blog/how-to-logout-of-mail">How to log out of mail</a>',
    '<a href="/search?q=logout">x</a>',
    '<a href="/news/1"><b>Выход</b> из кризиса</a>',
    '<a href="/catalog-outlet">x</a>',
  ])('keeps %s', (html) => expect(linksOf(html)).toHaveLength(1));

  test('what it remembers from one page never misleads it on another', () => {
    const parts = fc.constantFrom('a', '/', '//', '..', '.', '?', 'я', ' ', '\\', 'http:', 'https:', 'b.test');
    const bases = fc.constantFrom(
      url,
      'http://a.test/a/b/c',
      'http://a.test/a/b/d?y',
      'https://a.test/',
      'http://b.test/a/',
    );
    const hrefs = fc.array(parts, { minLength: 1, maxLength: 4 }).map((list) => list.join(''));
    fc.assert(
      fc.property(hrefs, bases, fc.constantFrom('UTF-8', 'windows-1251'), (href, base, encoding) => {
        expect(linksOf(`<a href="${href}">x</a>`, { url: base, encoding })[0]).toBe(resolveUrl(href, base, encoding));
      }),
      { seed: 1, numRuns: 3000 },
    );
  });
});

test('findFeeds prefers declared feeds, and passes over those of comments', () => {
  const declare = (href) => `<link rel="alternate" type="application/rss+xml" href="${href}">`;
  const linked = '<a href="/news/rss.xml">RSS</a><a href="/feedback">Write to us</a>';
  const feedsOf = (html) => findFeeds(parseHtml(html), { url });
  expect(feedsOf(declare('/feed/') + declare('/comments/feed/') + linked)).toEqual(['http://a.test/feed/']);
  expect(feedsOf(linked)).toEqual(['http://a.test/news/rss.xml']);
});

describe('refreshTarget', () => {
  const meta = (content) => `<meta http-equiv="Refresh" content="${content}">`;
  const article = `<p>${'A long and whole article. '.repeat(30)}</p>`;
  test.each([
    [meta('0; URL=/new'), true],
    [`${meta("5;url='/new'")}<p>We have moved.</p>`, true],
    [meta('0,/new') + article, true],
    [`<script>location.replace("/new")</script><noscript>${meta('0;url=/new')}</noscript>`, true],
    [`<noscript>${meta('0;url=/new')}</noscript><p>A short page.</p>`, false],
    [meta('10;url=/new') + article, false],
    [meta('300;url=/new'), false],
    [meta('0'), false],
    [meta('0;url=?x=1'), false],
  ])('case %#', (html, follows) => {
    expect(refreshTarget(parseHtml(html), { url })).toBe(follows ? 'http://a.test/new' : undefined);
  });
});
