import { expect, test } from 'vitest';
import { schemaProperties } from '../../src/extract/structured-data.ts';
import { parseHtml } from '../../src/html/parse.ts';
import { findAll } from '../../src/html/tree.ts';

const block = (json) =>
  `<script type="application/ld+json">${typeof json === 'string' ? json : JSON.stringify(json)}</script>`;
const lookUp = (html, name) => schemaProperties(parseHtml(html))(name)?.text;

const shop = block({ '@type': 'Organization', name: 'Shop', telephone: '+7 495 000-00-00' });
const kettle = block({
  '@graph': [
    {
      '@type': 'Product',
      isRelatedTo: { '@type': 'Product', color: 'red', price: 1 },
      review: [{ reviewRating: { ratingValue: 1 } }],
      name: 'Kettle &amp; lid',
      sku: '00123',
      brand: { '@type': 'Brand', name: 'Boil' },
      image: { '@type': 'ImageObject', url: 'https://shop.example/k.jpg' },
      offers: [{ '@id': '#offer' }],
      aggregateRating: { ratingValue: 4.5, reviewCount: 0 },
    },
    { '@id': '#offer', '@type': 'Offer', price: '3.350', availability: 'https://schema.org/InStock' },
  ],
});

test.each([
  ['name', 'Kettle & lid'],
  ['sku', '00123'],
  ['Price', '3.350'],
  ['rating value', '4.5'],
  ['reviewCount', '0'],
  ['brand', 'Boil'],
  ['image', 'https://shop.example/k.jpg'],
  ['availability', 'InStock'],
  ['telephone', '+7 495 000-00-00'],
  ['color', undefined],
  ['constructor', undefined],
])('JSON-LD gives the %s of what the page is about', (name, text) => expect(lookUp(shop + kettle, name)).toBe(text));

test.each([
  ['a trailing comma', '{"sku": "A1", "tags": [1, 2,],}'],
  ['a raw line break', '{"name": "two\nlines", "sku": "A1"}'],
  ['a CDATA wrapper', '//<![CDATA[\n{"sku": "A1"}\n//]]>'],
  ['a comment wrapper and a semicolon', '<!-- {"sku": "A1"}; -->'],
])('a block with %s is mended', (_, json) => expect(lookUp(block(json), 'sku')).toBe('A1'));

test('a block beyond mending is passed over', () => {
  expect(lookUp(block('{"sku": "A') + block('') + block('null') + kettle, 'sku')).toBe('00123');
});

test('a long id keeps every digit', () => {
  expect(lookUp(block('{"sku": 12345678901234567890}'), 'sku')).toBe('12345678901234567890');
});

test('things that refer to each other end', () => {
  const loop = block([
    { '@id': 'a', next: { '@id': 'b' } },
    { '@id': 'b', next: { '@id': 'a' } },
  ]);
  expect(lookUp(loop, 'price')).toBeUndefined();
});

const card = (name, price) => `<li itemscope itemtype="https://schema.org/Product">
  <span itemprop="brand" itemscope><b itemprop="name">Boil</b></span>
  <a itemprop="url" href="/${name}"><span itemprop="name">${name}</span></a>
  <div itemprop="offers" itemscope>${price}</div></li>`;

test('microdata is read within each item, and says whether a machine wrote it', () => {
  const list =
    card('kettle', '<meta itemprop="price" content="3.350">') +
    card('lid', '<i itemprop="price">3.350 €</i>') +
    card('cup', '');
  const items = findAll(parseHtml(list), ({ name }) => name === 'li').map(schemaProperties);
  expect(items.map((item) => item('price'))).toEqual([{ text: '3.350', locale: 'en' }, { text: '3.350 €' }, undefined]);
  expect(items.map((item) => item('name')?.text)).toEqual(['kettle', 'lid', 'cup']);
  expect(items[0]('url')?.text).toBe('/kettle');
  expect(items[0]('brand')?.text).toBe('Boil');
});

test('deeply nested data is read', () => {
  const html = `${'<div itemprop="part" itemscope>'.repeat(10_000)}<b itemprop="sku">A1</b>`;
  expect(lookUp(html, 'sku')).toBe('A1');
  expect(lookUp(block(`${'{"part":'.repeat(10_000)}{"sku":"A2"}${'}'.repeat(10_000)}`), 'sku')).toBe('A2');
});
