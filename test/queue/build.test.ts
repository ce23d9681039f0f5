import { expect, test } from 'vitest';
import { mismatch } from '../../src/queue/build.ts';

test('a refusal names the difference that is easiest to act on', () => {
  const run = { version: '1.2.0', hash: 'aaa', packing: 15 };
  expect(mismatch(run, run)).toBeUndefined();
  expect(mismatch({ version: '1.1.0', hash: 'bbb', packing: 16 }, run).en).toMatch(/1\.1\.0 and the run has 1\.2\.0/);
  expect(mismatch({ ...run, packing: 16 }, run).en).toContain('Node.js');
});
