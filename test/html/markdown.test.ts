import { escapeText } from 'entities/escape';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { toMarkdown } from '../../src/html/markdown.ts';
import { parseHtml } from '../../src/html/parse.ts';
import { fullText } from '../../src/html/text.ts';
import { findAll } from '../../src/html/tree.ts';

const markdown = (html, options) => toMarkdown(parseHtml(html), { base: 'http://a.test/b/', ...options });

test.each([
  ['<h2>One <i>two</i></h2><p>a<b> b </b>c<br>d</p><hr>', '## One *two*\n\na **b** c  \nd\n\n___'],
  ['<p>snake_case, R&amp;D, 2 - 1<script>no</script></p>', 'snake_case, R&D, 2 - 1'],
  ['<a href="c(1)">c</a> <a href="javascript:x()">d</a><a href="/e"></a>', '[c](http://a.test/b/c%281%29) d'],
  ['<a href="/"><img src="dot.gif" data-src="/1.png" alt="A"></a>', '[![A](http://a.test/1.png)](http://a.test/)'],
  ['<a href="/"><h3>A</h3><p>B</p></a>', '### [A](http://a.test/)\n\n[B](http://a.test/)'],
  ['<ul><li>a<ol start="9"><li>b<li>c</ol><li><p>d<p>e</ul>f', '- a\n  9. b\n  10. c\n- d\n\n  e\n\nf'],
  ['<blockquote><p>a<p>b</blockquote>', '> a\n>\n> b'],
  ['<pre><code class="language-js">if (a)\n\n  b(```);\n</code></pre>', '````js\nif (a)\n\n  b(```);\n````'],
  ['Run <code>a `b` *c*</code>.', 'Run `` a `b` *c* ``.'],
  [
    '<table><tr><th colspan="2">A<th>B<tr><td rowspan="2">1|2<td><p>x<p>y<td>3<tr><td>z<td>4</table>',
    '| A |  | B |\n| --- | --- | --- |\n| 1\\|2 | x y | 3 |\n|  | z | 4 |',
  ],
  ['<table><tr><td>Menu<td><h1>Title</h1><p>Text</table>', 'Menu\n\n# Title\n\nText'],
])('%s', (html, expected) => expect(markdown(html)).toBe(expected));

test('writes only what is kept', () => {
  const keeps = (node) => (node.isText ? node.data !== 'no' : node.name !== 'nav');
  expect(markdown('<div>a<nav>menu</nav>b<p>no</p></div>', { keeps })).toBe('a\n\nb');
});

test('depth costs neither stack nor size', () => {
  expect(markdown('<blockquote><b>x'.repeat(20_000)).length).toBeLessThan(2_000_000);
});

test("a site's text stays text when the Markdown is read", () => {
  const pieces = fc.constantFrom(...'*_`[]()<>#-+=|~!\\&;.:1a ', '<b>', '&amp;', '---', '1. ', 'я');
  const text = fc.array(pieces, { minLength: 1, maxLength: 8 }).map((list) => escapeText(list.join('')));
  const shape = fc.constantFrom(
    '<p>A</p><p>B</p>',
    '<p>A<br>B</p>',
    '<h1>A</h1>B',
    '<ul><li>A<li>B</ul>',
    '<p>A<span>B</span>',
  );
  const reader = new MarkdownIt({ html: true });
  const words = (root) => fullText(root).replace(/\s/g, '');
  fc.assert(
    fc.property(shape, text, text, (template, a, b) => {
      const html = template.replace(/A|B/g, (slot) => (slot === 'A' ? a : b));
      const read = parseHtml(reader.render(markdown(html)));
      expect(words(read)).toBe(words(parseHtml(html)));
      expect(findAll(read, ({ name }) => !html.includes(`<${name}`) && name !== 'p')).toEqual([]);
    }),
    { seed: 1, numRuns: 4000 },
  );
});
