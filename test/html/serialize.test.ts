import { expect, test } from 'vitest';
import { decode } from '../../src/html/decode.ts';
import { parseHtml } from '../../src/html/parse.ts';
import { outerHtml, utf8Html } from '../../src/html/serialize.ts';

test.each([
  '<!doctype html><html><head><meta charset=windows-1251></head>',
  `<HEAD><META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=koi8-r">`,
  '<?xml version="1.0" encoding="windows-1251"?><html>',
  `<!-- ${'я'.repeat(900)} --><html><head><meta charset="koi8-r">`,
  '<header>',
  '',
])('declares UTF-8 early and nothing else: case %#', (start) => {
  const html = utf8Html(`${start}<p>Привет</p>`);
  expect(Buffer.from(html).subarray(0, 1024).toString()).toContain('<meta charset="utf-8">');
  expect(html).not.toMatch(/1251|koi8/);
  expect(decode(Buffer.from(html)).text).toContain('<p>Привет</p>');
});

test('changes nothing else', () => {
  const rest = '<meta name="description" content="On charset=koi8-r"></head><p>charset=koi8-r</p>';
  expect(utf8Html(`<!DOCTYPE html>\n<html><head>${rest}`)).toBe(
    `<!DOCTYPE html>\n<html><head><meta charset="utf-8">${rest}`,
  );
});

test('outerHtml writes an element so that it reads back the same', () => {
  const html = '<div title="&quot;&amp;">1 &lt; 2<br><style>a > b {}</style><script>a < b && c</script></div>';
  expect(outerHtml(parseHtml(`${html}<p>`).first)).toBe(html);
});
