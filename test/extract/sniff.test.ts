import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { documentTitle } from '../../src/extract/document-title.ts';
import { isGarbled, sniff } from '../../src/extract/sniff.ts';
import { decode } from '../../src/html/decode.ts';
import { encoded, pdf, png, zip } from '../support/bytes.ts';

const join = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));

describe('sniff', () => {
  test.each([
    ['a PDF sent as a page', pdf(), 'text/html', 'document', /pdf/],
    ['a PDF after a blank line', join('\r\n', pdf()), '', 'document', /pdf/],
    ["a PDF after a script's warning", join('<b>Warning</b>: x\n', pdf()), 'text/html', 'document', /pdf/],
    ['a page that quotes a PDF', '<p>It starts with %PDF-1.4</p>', 'text/html', 'html', /html/],
    ['a page sent as a PDF', '\n<!DOCTYPE html><h1>Gone</h1>', 'application/pdf', 'html', /html/],
    ['a fragment with no type', '<h1>Gone</h1>', '', 'html', /html/],
    ['XHTML', '<?xml version="1.0"?><!-- a --><html>', 'application/xml', 'html', /html/],
    ['a page in UTF-16', Buffer.from('\ufeff<html><p>я', 'utf16le'), '', 'html', /html/],
    ['a page with stray bytes', 'x\0\0\0<html>', 'text/html', 'html', /html/],
    ['an empty page', '', 'text/html', 'html', /html/],
    ['DOCX', zip({ 'word/document.xml': '' }), 'text/html', 'document', /wordprocessingml/],
    ['XLSX', zip({ 'xl/workbook.xml': '' }), '', 'document', /spreadsheetml/],
    ['ODT', zip({ mimetype: 'application/vnd.oasis.opendocument.text' }, { level: 0 }), '', 'document', /\.text$/],
    ['DOC', join([0xd0, 0xcf, 0x11, 0xe0], Buffer.from('WordDocument', 'utf16le')), '', 'document', /msword/],
    ['RTF', '{\\rtf1 a}', 'text/plain', 'document', /rtf/],
    ['an archive', zip({ 'a.exe': '' }), '', 'binary', /zip/],
    ['an image sent as a page', png(), 'text/html', 'binary', /png/],
    ['SVG', '<?xml version="1.0"?><svg>', 'text/xml', 'binary', /svg/],
    ['gzip', gzipSync('a'), 'text/xml', 'gzip', /gzip/],
    ['a feed sent as a page', '\ufeff\n<rss version="2.0">', 'text/html', 'xml', /xml/],
    ['JSON sent as a page', '{"a": "<html>"}\n', 'text/html', 'json', /json/],
    ['a page that starts with a bracket', '[error] <p>a</p> [x]', 'text/html', 'html', /html/],
    ['a list of addresses sent as a page', 'http://a.test/1\nhttp://a.test/2', 'text/html', 'text', /plain/],
    ['text that starts with a tag', '<b> is bold', 'text/plain', 'text', /plain/],
    ['CSV', 'a;b', 'text/csv', 'text', /csv/],
  ])('%s', (_, bytes, type, kind, mime) => {
    expect(sniff(Buffer.from(bytes), type)).toEqual({ kind, mime: expect.stringMatching(mime) });
  });

  test('passes on the charset', () => {
    expect(sniff(Buffer.from('<p>'), 'TEXT/HTML;Charset="KOI8-R", text/html').charset).toBe('KOI8-R');
  });

  test('takes any bytes', () => {
    fc.assert(
      fc.property(fc.uint8Array(), fc.string(), (bytes, type) => sniff(bytes, type).mime !== ''),
      { seed: 1 },
    );
  });
});

describe('isGarbled', () => {
  const russian = 'Правительство утвердило новые правила закупок.';
  test.each([
    ['windows-1251 read as UTF-8', encoded(russian, 'windows-1251'), 'utf-8', true],
    ['Latin-1 read as UTF-8', encoded('Die Größe der Häuser', 'windows-1252'), 'utf-8', true],
    ['windows-1251 read as Latin-1', encoded(russian, 'windows-1251'), 'iso-8859-1', true],
    ['UTF-8 read as windows-1251', russian, 'windows-1251', true],
    ['UTF-8 read as Latin-1', russian, 'iso-8859-1', true],
    ['a stray byte in English', join('A good ', [0xff], ' page'), 'utf-8', false],
    ['teasers cut inside a letter', join(...Array(9).fill(join(russian, [0xd0], '… '))), 'utf-8', false],
    ['French', 'Il a été créé à côté', 'utf-8', false],
    ['Ukrainian and capitals', 'Рік і СССР, «РСФСР»', 'utf-8', false],
  ])('%s', (_, bytes, charset, expected) => {
    expect(isGarbled(decode(Buffer.from(bytes), { charset }).text, Buffer.from(bytes))).toBe(expected);
  });
});

describe('documentTitle', () => {
  const name = 'Приказ 1.pdf';
  test.each([
    `attachment; filename="_.pdf"; filename*=UTF-8''${encodeURIComponent(name)}`,
    `attachment; filename*=windows-1251'ru'%CF%F0%E8%EA%E0%E7%201.pdf`,
    `attachment; filename=${encodeURIComponent(name)}; size=1`,
    `inline; filename="${Buffer.from(name).toString('latin1')}"`,
    `inline; FILENAME="C:\\docs\\${encoded(name, 'windows-1251').toString('latin1')}"`,
    `attachment; filename="=?utf-8?B?${Buffer.from(name).toString('base64')}?="`,
  ])('%s', (disposition) =>
    expect(documentTitle({ url: 'http://a.test/x.pdf', disposition, bytes: pdf() })).toBe(name),
  );

  test.each([
    [`/files/${name}?v=2`, pdf('/Title (Microsoft Word)'), name],
    [`/get?id=1&file=${name}`, pdf(), name],
    ['/get?id=1', pdf('/Title (Report \\(draft\\) \\061)'), 'Report (draft) 1'],
    ['/get?id=1', pdf('/Title <FEFF042F>'), 'Я'],
    ['/get?id=1', zip({ 'docProps/core.xml': '<dc:title>Я &amp; ты</dc:title>' }), 'Я & ты'],
    ['/get?id=1', pdf(), 'get?id=1'],
    ['/', Buffer.from('PK damaged'), 'a.test'],
  ])('%s, case %#', (path, bytes, title) => expect(documentTitle({ url: `http://a.test${path}`, bytes })).toBe(title));
});
