import { expect, test } from 'vitest';
import { parseExact } from '../../src/html/parse-exact.ts';
import { readTable } from '../../src/html/table.ts';
import { lineText } from '../../src/html/text.ts';
import { find } from '../../src/html/tree.ts';

function read(html, known = []) {
  const table = find(parseExact(`<table>${html}</table>`), (element) => element.name === 'table');
  const { headings, lines } = readTable(table, (text) => known.includes(text));
  const cells = lines.map((line) => line.cells.map((cell) => (cell ? lineText(cell) : '')).join('|'));
  return [headings.map((path) => path.join('/')).join('|'), ...cells];
}

test('lines up merged cells under a two-row heading', () => {
  const html = `<tr><th rowspan=2>Item<th colspan=2>Price<tr><th>Retail<th>Bulk
    <tr><td rowspan=2>Tea<td>5<td>4<tr><td colspan=2>3`;
  expect(read(html)).toEqual(['Item|Price/Retail|Price/Bulk', 'Tea|5|4', 'Tea|3|3']);
});

test('leaves out captions, empty lines and repeated headings', () => {
  const html = `<tr><th colspan=2>Prices<tr><td><th>B<tr><td colspan=2>Drinks<tr><th>1<td>2<tr><td><td>
    <tr><td><th>B<tr><td>3<td>4`;
  expect(read(html)).toEqual(['|B', '1|2', '3|4']);
});

test('knows a heading in plain cells by its words, and otherwise keeps every line', () => {
  const html = '<tr><td rowspan=2>A<td colspan=2>B<tr><td>x<td>y<tr><td>1<td>2<td>3';
  expect(read(html, ['A'])).toEqual(['A|B/x|B/y', '1|2|3']);
  expect(read(html)).toEqual(['||', 'A|B|B', 'A|x|y', '1|2|3']);
});

test('ends a span with its group, shows the foot last and keeps an inner table in its cell', () => {
  const html = `<thead><tr><td rowspan=9>A<td>B<tfoot><tr><td>sum<td>9
    <tbody><tr><td rowspan=0>1<td><table><tr><td>x<tr><td>y</table><tr><td>z`;
  expect(read(html)).toEqual(['A|B', '1|x y', '1|z', 'sum|9']);
});
