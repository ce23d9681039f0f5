import { expect, test } from 'vitest';
import { decode } from '../../src/html/decode.ts';

const bytes = (latin1: string) => Buffer.from(latin1, 'latin1');
const daIn1251 = '\xe4\xe0';
const daInUtf8 = '\xd0\xb4\xd0\xb0';

test.each([
  ['no label', daInUtf8, {}],
  ['the header', daIn1251, { charset: 'windows-1251' }],
  ['a meta', '<meta charset=koi8-r>\xc4\xc1', {}],
  ['a meta after a long comment', `<!--${' '.repeat(5100)}--><meta charset="windows-1251">${daIn1251}`, {}],
  ['an XML declaration', `<?xml version="1.0" encoding="windows-1251"?>${daIn1251}`, {}],
  ['the header over a meta', `<meta charset=utf-8>${daIn1251}`, { charset: 'cp1251' }],
  ['the user over the header', daIn1251, { charset: 'utf-8', encoding: 'windows-1251' }],
  ['a byte order mark over all', `\xef\xbb\xbf${daInUtf8}`, { encoding: 'windows-1251' }],
  ['UTF-16', '\xff\xfe\x34\x04\x30\x04', {}],
])('the encoding comes from %s', (_, page, hints) => expect(decode(bytes(page), hints).text).toMatch(/(^|>)да$/));

test('ISO-8859-1 means windows-1252, as in a browser', () => {
  expect(decode(bytes('\x93\x96\x80'), { charset: 'iso-8859-1' })).toEqual({ text: '“–€', encoding: 'windows-1252' });
});
