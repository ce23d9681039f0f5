import { expect, test } from 'vitest';
import { paramsFrom } from '../../src/cli/params.ts';
import { allowTypedHosts, columnDeclarations } from '../../src/cli/ready-scraper.ts';

test.each([
  ['', ['depth=1', 'depth=2'], '[DEFAULT]\ndepth = 2'],
  ['', ['include=/a', 'include=/b?c=1'], '[DEFAULT]\ninclude = /a\n    /b?c=1'],
  ['Days = 1\n  2\nx = y', ['days=7'], 'Days = 7\n\nx = y'],
  ['[headers]\nA = 1', ['depth=1'], '[headers]\nA = 1\n[DEFAULT]\ndepth = 1'],
  ['[rows]\n  next = a', ['rows.each=div.item'], '[rows]\n  each = div.item\n  next = a'],
  ['', ['site a.example.delay=2'], '[site a.example]\ndelay = 2'],
])('%j with --set %j', (prefilled, set, text) => expect(paramsFrom({ set })(prefilled)).toBe(text));

test('typed hosts are allowed, and no others', () => {
  const box =
    'http://u:p@Intra:8080/?page={1..3}\nlocalhost:81/a,http://[::1]/ http://intra/b http://*.corp/ http://сайт.рф n{1..2}/';
  const hosts = allowTypedHosts(box).filter((word) => word !== '--allow-host');
  expect(hosts).toEqual(['intra', 'localhost', '[::1]', 'xn--80aswg.xn--p1ai', 'n1', 'n2']);
});

test('columns are declared on their own lines, and the password stays behind', () => {
  const params = '[login]\npassword = x\n[column Цена]\nselect = b\ntype = number\n[column Note]';
  expect(columnDeclarations(params)).toBe('\n\n[column Цена]\n\ntype = number\n[column Note]');
});
