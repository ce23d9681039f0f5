import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseRobots } from '../../src/frontier/robots.ts';

const allows = (text, path) => parseRobots(text, 'polyscrape').allows(`http://a.test${path}`);

test.each([
  ['Disallow: /a', '/ab', '/A'],
  ['Disallow: /\nAllow: /a/', '/b', '/a/b'],
  ['Disallow: /\nDisallow: /a\nAllow: /a', '/b', '/a'],
  ['Disallow: /', '/', '/robots.txt'],
  ['Disallow: /*.pdf$', '/a.pdf.pdf', '/a.pdf?x'],
  ['Disallow: /*?', '/a?', '/a'],
  ['Disallow: *page=', '/a?page=2', '/page'],
  ['Disallow: /новости', '/%d0%bd%d0%be%d0%b2%d0%be%d1%81%d1%82%d0%b8/1', '/нов'],
  ['Disallow: /%D1%8F', '/я', '/ю'],
  ['Disallow: /a%2Fb', '/a%2fb', '/a/b'],
  ['Disallow: /%62%61', '/ba', '/ab'],
  ['Disallow: /a%2A', '/a*', '/ab'],
  ['Disallow: /a$b', '/a%24b', '/a'],
  ['Disallow: /a b', '/a%20b', '/a'],
  ['Disallow: /a?u=https://b.test', '/a?u=https%3A%2F%2Fb.test', '/a?u=http'],
  ['Disallow:\n  DISALLOW : /a # not /b', '/a', '/b'],
])('%j forbids %s and allows %s', (rules, forbidden, allowed) => {
  const text = `\ufeffUser-agent: *\r\n${rules}`;
  expect([allows(text, forbidden), allows(text, allowed)]).toEqual([false, true]);
});

test.each([
  ['User-agent: *\nDisallow: /\nUser-agent: PolyScrape/1.0\nDisallow:', true],
  ['User-agent: poly\nDisallow: /', true],
  ['User-agent: polyscrape\nDisallow: /x\n\nUser-agent: polyscrape\nDisallow: /a', false],
  ['User-agent: polyscrape\nClean-param: ref /\nHost: a.test\nSitemap: /s\nUser-agent: other\nDisallow: /', false],
  ['User-agent: *\nCrawl-delay: 1\n\nUser-agent: other\nDisallow: /', true],
  ['User-agent: *\r\rDisallow: /', false],
  ['Disallow: /', true],
  ['<!DOCTYPE html><pre>\nUser-agent: *\nDisallow: /\n</pre>', true],
])('groups: %j', (text, expected) => expect(allows(text, '/a')).toBe(expected));

test('reads our delay and every sitemap', () => {
  const text = 'Sitemap: http://a.test/1\nUser-agent: x\nCrawl-delay: 9\nSitemap: /2\nUser-agent: *\nCrawl-delay: 0,5';
  expect(parseRobots(text, 'polyscrape')).toMatchObject({ crawlDelayMs: 500, sitemaps: ['http://a.test/1', '/2'] });
});

test('a pattern of many wildcards does not stall', () => {
  expect(allows(`User-agent: *\nDisallow: /${'*a'.repeat(200)}b`, `/${'a'.repeat(2000)}`)).toBe(true);
});

test('a pattern matches as its regular expression does', () => {
  const from = (chars) => fc.string({ unit: fc.constantFrom(...chars), maxLength: 6 });
  fc.assert(
    fc.property(from('ab/*'), fc.constantFrom('', '$'), from('ab/'), (pattern, end, path) => {
      const matches = new RegExp(`^/${pattern.replaceAll('*', '.*')}${end}`).test(`/${path}`);
      expect(allows(`User-agent: *\nDisallow: /${pattern}${end}`, `/${path}`)).toBe(!matches);
    }),
    { seed: 1, numRuns: 3000 },
  );
});
