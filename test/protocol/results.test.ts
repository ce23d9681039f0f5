import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { ResultWriter } from '../../src/protocol/results.ts';
import { readRows, tempFolder } from '../support/scraper.ts';

const host = { hasStopped: () => false, onError: vi.fn() };
const row = { url: 'u', docurl: 'd', title: 't', mime: 'm', columns: {}, content: 'c' };

test('rows of any size and text come back as they were given', () => {
  const text = fc.string({ unit: 'grapheme' });
  const bytes = fc.tuple(fc.uint8Array({ minLength: 1 }), fc.integer({ min: 1, max: 1_500_000 }));
  fc.assert(
    fc.property(fc.array(fc.tuple(text, bytes), { maxLength: 4 }), (given) => {
      const folder = tempFolder();
      const writer = new ResultWriter(folder, host);
      const rows = given.map(([title, [fill, size]]) => ({ title, fill, content: Buffer.alloc(size, fill) }));
      for (const { title, fill, content } of rows)
        writer.add({ ...row, title, content, files: { a: fill, 'б"': fill } });
      writer.flush();
      const read = readRows(folder);
      expect(read.map(({ title }) => title)).toEqual(rows.map(({ title }) => title));
      for (const [index, { fill, content }] of rows.entries()) {
        expect(read[index].bytes.equals(content)).toBe(true);
        expect(read[index].files['б"']).toBe(Buffer.from(fill).toString('base64'));
      }
    }),
    { seed: 1, numRuns: 20 },
  );
});

test('a row written after the stop file does not count as released', () => {
  const released = vi.fn();
  const writer = new ResultWriter(tempFolder(), { ...host, hasStopped: () => true });
  writer.add(row, released);
  writer.flush();
  expect(released).not.toHaveBeenCalled();
});

test('a write that fails names the folder, releases nothing and leaves nothing', () => {
  const folder = join(tempFolder(), 'output');
  const released = vi.fn();
  const writer = new ResultWriter(folder, host);
  writer.add(row, released);
  rmSync(folder, { recursive: true });
  expect(() => writer.flush()).toThrow(/output_folder/);
  mkdirSync(folder);
  writer.flush();
  expect([readdirSync(folder), released.mock.calls]).toEqual([[], []]);
});
