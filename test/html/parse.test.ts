import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseHtml } from '../../src/html/parse.ts';
import { parseExact } from '../../src/html/parse-exact.ts';
import { fullText } from '../../src/html/text.ts';
import { find, findAll, rawText, walk } from '../../src/html/tree.ts';

/** The tree as `name(children)`. */
function shape(html: string) {
  let out = '';
  walk(parseHtml(html), {
    enter: (element) => Boolean((out += `${element.name}(`)),
    leave: () => (out += ')'),
    text: (node) => (out += node.data),
  });
  return out;
}

describe('elements end where a browser ends them', () => {
  test.each([
    ['<p>a<p>b<div>c</div>', 'p(a)p(b)div(c)'],
    ['<ul><li>a<ul><li>b</ul><li><div>c<li>d</ul>', 'ul(li(aul(li(b)))li(div(c))li(d))'],
    ['<dl><dt>a<dd>b<dt>c</dl>', 'dl(dt(a)dd(b)dt(c))'],
    ['<table><td><b>a<td>b<tr><th>c</table>d', 'table(tr(td(b(a))td(b))tr(th(c)))d'],
    ['<div><table><tr><td>a</div>b</table>c</div>d', 'div(table(tr(td(ab)))c)d'],
    ['<a>a<a>b</a>c', 'a(a)a(b)c'],
    ['<b><p>a</b>b</p>c', 'b(p(ab))c'],
    ['<h2>a</h3>b', 'h2(a)b'],
    ['<head><title>t</title><p>a', 'head(title(t))p(a)'],
    ['<body>a</body></html><body>b', 'body(ab)'],
    ['a</p>b</br>c</span>', 'ap()bbr()c'],
    ['<div/>a<svg><path/><title>t</title></svg>', 'div(asvg(path()title(t)))'],
    ['<svg><g><p>a', 'svg(g())p(a)'],
    ['<select><option>a<option>b</select>c', 'select(option(a)option(b))c'],
    ['<![CDATA[ never ended <i>a<p>b', 'ap(b)'],
    ['<P>a<BR>b</P>', 'p(abr()b)'],
  ])('%s', (html, expected) => expect(shape(html)).toBe(expected));
});

test('entities are decoded in text, titles and attributes, but not in scripts', () => {
  const root = parseHtml(
    '<title>a&amp;b</title><a HREF="?a=1&amp;b&copy=2" hidden>&laquo;&#1103;&copy</a><script>&lt;',
  );
  expect(find(root, ({ name }) => name === 'a')?.attrs).toEqual(['href', '?a=1&b&copy=2', 'hidden', '']);
  expect(rawText(root)).toBe('a&b«я©&lt;');
});

test('a page that is cut off anywhere gives the start of its text', () => {
  const html = '<p class="a" id=b>one</p ><br /><!-- c --><script>d</script><p>two';
  for (let end = html.indexOf('one') + 3; end <= html.length; end++) {
    expect(fullText(parseHtml(html.slice(0, end)))).toMatch(/^one(\nt|\ntw|\ntwo)?$/);
  }
});

test('tag soup loses no letter and no link that the exact parse finds', () => {
  const names = fc.constantFrom(...'p div span b li ul dd h2 table tr td form body pre button center'.split(' '));
  const piece = fc.oneof(
    names.map((name) => `<${name}>`),
    names.map((name) => `</${name}>`),
    fc.nat(99).map((n) => `<a href="/${n}">`),
    fc.constantFrom('x', 'y ', '&amp;', '</a>', '<br>', '<!-- z -->', '<script>"<p>"</script>'),
  );
  const contents = (root) => ({
    letters: [...fullText(root).replace(/\s/g, '')].sort(),
    links: new Set(findAll(root, ({ name }) => name === 'a').map((link) => link.attr('href'))),
  });
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40, size: 'max' }), (pieces) => {
      const html = pieces.join('');
      expect(contents(parseHtml(html))).toEqual(contents(parseExact(html)));
    }),
    { seed: 1, numRuns: 500 },
  );
});
