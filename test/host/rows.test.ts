import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RowStore } from '../../src/host/rows.ts';
import { tempFolder } from '../support/scraper.ts';

const row = (docurl, title = '') => ({ url: '', docurl, title, columns: {}, fileNames: [] });

test('rows whose keys share a hash stay apart', () => {
  expect(crc32('plumless')).toBe(crc32('buckeroo'));
  const rows = new RowStore(join(tempFolder(), 'rows'));
  for (const next of [row('plumless', 'a'), row('buckeroo', 'b'), row('buckeroo', 'c')]) rows.put(next, Buffer.of());
  expect([rows.count, rows.get(0).title, rows.get(1).title]).toEqual([2, 'a', 'c']);
  rows.close();
});

test('the store behaves as a map from docurl, whatever the sizes and the limit', () => {
  const path = join(tempFolder(), 'rows');
  const puts = fc.array(fc.tuple(fc.nat(15), fc.string({ unit: 'grapheme' }), fc.nat(100_000)), { maxLength: 40 });
  const behaves = (puts, maxRows) => {
    const [rows, model] = [new RowStore(path, maxRows), new Map()];
    for (const [key, title, size] of puts) {
      const content = Buffer.alloc(size, key);
      rows.put(row(`u${key}`, title), content);
      if (model.has(key) || !maxRows || model.size < maxRows) model.set(key, { title, content });
    }
    expect(rows.count).toBe(model.size);
    for (const [index, { title, content }] of [...[...model.values()].entries()].reverse()) {
      expect([rows.get(index).title, rows.content(index).equals(content)]).toEqual([title, true]);
    }
    rows.close();
  };
  fc.assert(fc.property(puts, fc.nat(10), behaves), { seed: 1, numRuns: 50 });
});
