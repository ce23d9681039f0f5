import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseJson } from '../../src/html/json.ts';
import { parseExact } from '../../src/html/parse-exact.ts';
import { compileJsonPath } from '../../src/html/select/json-path.ts';
import { compileSelector } from '../../src/html/select.ts';
import { lineText } from '../../src/html/text.ts';
import { following } from '../../src/html/tree.ts';
import { UserError } from '../../src/messages/text.ts';

const texts = (selector, scope) => compileSelector(selector).all(scope).map(lineText);

describe('the exact parse', () => {
  test.each([
    ['<table><tr><td>a<tr><td>b</table>', 'table > tbody > tr', ['a', 'b']],
    ['<table>lost<tr><td>a</table>', '//body/text()', ['lost']],
    ['<b>a<p>b</b>c</p>', 'p > b', ['b']],
    ['<noscript><img alt=a></noscript>', '//img/@alt', ['a']],
    ['<template><p>a</p></template><p>b', 'p', ['b']],
    ['<svg viewBox=v><foreignObject><p>a</p></foreignObject></svg><p>b', 'svg[viewBox] p, body > p', ['a', 'b']],
    ['<p>1<!-- -->2', '//p/text()', ['12']],
  ])('%s', (html, selector, expected) => expect(texts(selector, parseExact(html))).toEqual(expected));

  test('keeps every link of the tree right, however the tags are mixed', () => {
    const piece = fc.constantFrom(...'<b> </b> <a> </a> <p> </p> <table> </table> <td> <svg> <!----> x'.split(' '));
    const check = (pieces) => {
      const root = parseExact(pieces.join(''));
      let letters = 0;
      for (let node = root.first; node; node = following(node, root)) {
        expect(node.prev ? node.prev.next : node.parent.first).toBe(node);
        expect(node.next ? node.next.prev : node.parent.last).toBe(node);
        if (node.isText) letters += node.data.length;
      }
      expect(letters).toBe(pieces.filter((text) => text === 'x').length);
    };
    fc.assert(fc.property(fc.array(piece, { maxLength: 30, size: 'max' }), check), { seed: 1 });
  });
});

describe('selectors', () => {
  const page = parseExact(`<div id=list>
    <div class=item data-id=7><h3><a href=/1>one</a></h3><div>inner</div></div><p>after one</p>
    <div class=item data-id=8><h3><a href=/2>two</a></h3></div><p class=last>after two</p></div>`);
  const item = compileSelector('.item').first(page);

  test.each([
    [':root > body h3', ['one', 'two']],
    ['#list > :nth-child(even)', ['after one', 'after two']],
    ['p:first-of-type, .item:nth-last-of-type(1) a', ['after one', 'two']],
    ['#list > :nth-child(2 of p)', ['after two']],
    ['h3:only-child', ['two']],
    ['p ~ .item a', ['two']],
    ['.item:has(> div) ~ p:not(:last-child)', ['after one']],
    ['h3:contains("two")', ['two']],
    ['/html/body//A/@href', ['/1', '/2']],
    ['(//p)[2] | //div[@data-id=7]/h3', ['one', 'after two']],
    ['//p[2]/preceding-sibling::*[2]', ['after one']],
    ['count(//p)', ['2']],
    ['id("list")/p[1]', ['after one']],
  ])('%s on a page', (selector, expected) => expect(texts(selector, page)).toEqual(expected));

  test.each([
    ['a', ['one']],
    ['div', ['inner']],
    ['.item', ['one inner']],
    ['.item > h3', ['one']],
    ['#list a', []],
    ['> h3', ['one']],
    ['+ p:not(.last)', ['after one']],
    ['~ p', ['after one', 'after two']],
    ['./@data-id', ['7']],
    ['@data-id', ['7']],
    ['.', ['one inner']],
    ['//a', ['one']],
    ['../@id', ['list']],
    ['following-sibling::p[2]', ['after two']],
    ['normalize-space(//h3)', ['one']],
    ['string(./@none)', []],
  ])('%s in an item', (selector, expected) => expect(texts(selector, item)).toEqual(expected));

  test.each(['', 'a >', 'a[', 'a:nope', 'a::text', 'a:nth-child(x)', '//a[', '//a[nope(.)]', '//a[$x]', '//x:a'])(
    'refuses "%s"',
    (selector) => expect(() => compileSelector(selector)).toThrow(UserError),
  );

  // A quadratic search would need many minutes here.
  test('search a list of 100,000 items', () => {
    const long = parseExact(`<dl>${'<dt>a<dd>b'.repeat(50_000)}</dl>`);
    for (const selector of ['dl > :nth-child(odd)', 'dt ~ dd', 'dt:has(+ dd)', '//dl/dt'])
      expect(compileSelector(selector).all(long)).toHaveLength(50_000);
    expect(compileSelector('h1 ~ dd').all(long)).toHaveLength(0);
    const terms = compileSelector('dt').all(long);
    for (const { first } of ['+ dd', '~ dd', './following-sibling::dd[1]'].map(compileSelector))
      expect(terms.every((term) => first(term) === term.next)).toBe(true);
  });

  test("find each item's heading in a list of 100,000", () => {
    const long = parseExact(`<h2 id=a>a</h2>${'<p>b'.repeat(100_000)}`);
    const items = compileSelector('p').all(long);
    for (const { first } of ['./preceding-sibling::*[@id][1]', './preceding::h2[1]'].map(compileSelector))
      expect(items.every((item) => first(item).name === 'h2')).toBe(true);
    expect(items.some(compileSelector('./following::h2[1]').first)).toBe(false);
  });

  test('give by the shortcut for "[N]" what the whole axis gives', () => {
    const piece = fc.constantFrom('<div>', '<div id=a>', '</div>', '<i></i>', '<i id=a></i>', 'x');
    const axis = fc.constantFrom('following', 'preceding', 'following-sibling', 'preceding-sibling');
    const test = fc.constantFrom('*', 'div', 'node()', '*[@id]', '*[i][not(@id)]', '*[count(*)]', '*[1 + 1]');
    const check = (pieces, axis, test, n) => {
      const [quick, whole] = [n, `position() = ${n}`].map((place) => compileSelector(`./${axis}::${test}[${place}]`));
      for (const item of compileSelector('*').all(parseExact(pieces.join(''))))
        expect(quick.first(item) === whole.first(item)).toBe(true);
    };
    fc.assert(fc.property(fc.array(piece, { maxLength: 25, size: 'max' }), axis, test, fc.nat(3), check), {
      seed: 1,
      numRuns: 300,
    });
  });

  test('search a page that is 10,000 elements deep', () => {
    const deep = parseExact(`${'<div>'.repeat(10_000)}<p>a`);
    expect([texts('body p', deep), texts('string(//body)', deep)]).toEqual([['a'], ['a']]);
  });
});

describe('JSON', () => {
  test('keeps every digit of a long integer, and other numbers as numbers', () => {
    const json = parseJson('{"a": [12345678901234567890, 1234567890123456, 0.12345678901234567], "b": 1, "b": 2}');
    expect(json).toEqual({ a: ['12345678901234567890', 1234567890123456, 0.12345678901234566], b: 2 });
  });

  test('JSONPath filters, and reads long lists', () => {
    const items = Array.from({ length: 200_000 }, (_, id) => ({ id }));
    expect(compileJsonPath('$.items[?@.id < 2].id').all({ items })).toEqual([0, 1]);
    expect(compileJsonPath('$.items[*]').all({ items })).toHaveLength(200_000);
    expect(() => compileJsonPath('$.items[')).toThrow(UserError);
  });
});
