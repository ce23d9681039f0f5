// Work that grew faster than the page would make these run out of time.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { extract } from '../../src/extract/extract.ts';
import { parseHtml } from '../../src/html/parse.ts';
import { fullText } from '../../src/html/text.ts';

const textOf = (html: string) => extract(Buffer.from(html), { url: 'https://site.example/a' }).text;
const sentence = 'The ferry leaves at nine, whatever the weather is like.';

test('an empty page gives empty fields', () => {
  expect(extract(new Uint8Array())).toEqual({ text: '', title: '', author: '', published: '', language: '' });
});

test('binary bytes give text without control codes', () => {
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 2000, size: 'max' }), (bytes) => {
      expect(extract(bytes).text.replace(/[\t\n]/g, '')).not.toMatch(/\p{Cc}/u);
    }),
    { seed: 1 },
  );
});

test('a page that is cut off keeps its text', () => {
  expect(textOf(`<html><body><div><p>${sentence}</p><p><a href="/nex`)).toBe(sentence);
});

test.each([
  '<div>',
  '<b>',
  '<ul><li>',
  '<table><tr><td>',
  `<div class="comment">${sentence}`,
  `<ul><li>${sentence}`,
  '<a href=/><div>',
])('20,000 nested %s', (tags) =>
  expect(textOf(`${tags.repeat(20_000)}${sentence}${'</i>'.repeat(20_000)}`)).toContain(sentence),
);

test('a table of 100,000 rows keeps them all', () => {
  const rows = Array.from({ length: 100_000 }, (_, row) => `Item ${row}\t${row * 3}`);
  const html = `<table>${rows.map((row) => `<tr><td>${row.replace('\t', '<td>')}`).join('')}</table>`;
  expect(textOf(html) === rows.join('\n')).toBe(true);
});

test('a page of 20 MB keeps all its paragraphs', () => {
  const paragraphs = Array.from({ length: 20_000 }, (_, n) => `${n}. ${`${sentence} `.repeat(18)}End.`);
  expect(textOf(`<article><p>${paragraphs.join('<p>')}</article>`) === paragraphs.join('\n')).toBe(true);
});

test('a page with visible text never gives none', () => {
  const piece = fc.constantFrom(
    ...['<nav>', '<footer>', '<div class=comments>', '<a href="#">', '<button>', '<h1>', '<p hidden>', '<pre>'],
    ...['<table><tr><td>', '<td>', '<ul><li>', '</div>', '</a>', '<noscript>', '</noscript>', '<br>'],
    ...['Home', '©', '¶', ' ', '&shy;', '&emsp;', '404', sentence],
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 15 }), (pieces) => {
      const html = pieces.join('');
      if (fullText(parseHtml(html))) expect(textOf(html)).not.toBe('');
    }),
    { seed: 1, numRuns: 1000 },
  );
});
