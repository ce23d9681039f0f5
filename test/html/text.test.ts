import { expect, test } from 'vitest';
import { parseHtml } from '../../src/html/parse.ts';
import { fullText, lineText } from '../../src/html/text.ts';
import { find } from '../../src/html/tree.ts';

test.each([
  ['items apart', '<ul><li>один</li><li>два</li></ul>', 'один\nдва'],
  ['a word across tags', '<b>П</b>ривет, <b>W</b><i>orld</i>', 'Привет, World'],
  ['elements that a style sheet sets apart', '<span>Price</span><span>$5</span><a>Buy</a>', 'Price $5 Buy'],
  ['code as it is', '<code><i>my</i><i>Name</i></code>', 'myName'],
  ['no scripts or styles', 'a<script>b</script><style>c</style><template>d</template> e', 'a e'],
  ['white space', '<p>\n a \t b&nbsp;c<br>d </p><p> </p>', 'a b c\nd'],
  ['whole words', 'пере&shy;нос\u200b и\u0306од\0', 'перенос йод'],
  ['a row on one line', '<table><tr><th>a<th>b<tr><td><p>c</p><td>d<br>e</table>', 'a\tb\nc\td e'],
  ['empty cells in their columns', '<table><tr><td>a<td><td>c<tr><td><td>b<td></table>', 'a\t\tc\n\tb'],
  ['a layout table as paragraphs', '<table><tr><td>menu<td><h1>a</h1><p>b<p>c</table>', 'menu\na\nb\nc'],
  ['the lines of pre', 'a<pre>\r\nif x:\r\n    <b>y</b>  \n\nz<br>w\n</pre>b', 'a\nif x:\n    y\n\nz\nw\nb'],
  ['code with an element for each line', '<pre><div>a</div><div> b</div></pre>', 'a\n b'],
])('fullText keeps %s', (_, html, expected) => expect(fullText(parseHtml(html))).toBe(expected));

test('lineText joins lines and cells with spaces, and reads an element that is not shown', () => {
  const root = parseHtml('<title> A  title </title><table><tr><td>a<td>b<tr><td>c</table>');
  expect(lineText(root)).toBe('a b c');
  expect(lineText(find(root, ({ name }) => name === 'title'))).toBe('A title');
});
