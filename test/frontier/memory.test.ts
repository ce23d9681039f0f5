import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Fingerprints } from '../../src/frontier/fingerprints.ts';
import { PackedLine } from '../../src/frontier/line.ts';

test('fingerprints tell a million similar addresses apart, and keep their values', () => {
  const seen = new Fingerprints();
  const address = (n) => `https://shop.example/items/${n}`;
  for (let n = 0; n < 1e6; n++) seen.set(address(n), n - 1);
  let wrong = 0;
  for (let n = 0; n < 1e6; n++) wrong += Number(seen.get(address(n)) !== n - 1);
  expect([seen.size, wrong, seen.get(address(1e6)), seen.set(address(7))]).toEqual([1e6, 0, undefined, false]);
});

test('a packed line gives back what was put in, in order', () => {
  const bursts = fc.array(fc.tuple(fc.nat(5000), fc.nat(5000)), { maxLength: 5 });
  const property = fc.property(bursts, (steps) => {
    const [line, given, taken] = [new PackedLine(), [], []];
    for (const [pushes, shifts] of steps) {
      for (let i = 0; i < pushes; i++) line.push({ url: `/я/${given.push(`/я/${given.length + 1}`)}` });
      for (let i = 0; i < shifts && line.peek(); i++) taken.push(line.shift().url);
    }
    while (line.peek()) taken.push(line.shift().url);
    expect(taken).toEqual(given);
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});
