import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openMemory } from '../../../src/engine/memory/memory.ts';
import { startNode, tempFolder } from '../../support/scraper.ts';

const segments = (dir) =>
  readdirSync(dir, { recursive: true })
    .filter((name) => name.endsWith('.memory'))
    .map((name) => join(dir, name));

function remember(dir, entries, name = 'news') {
  const memory = openMemory(dir, name);
  for (const [key, value] of Object.entries(entries)) memory.set(key, value);
  memory.close();
}

test('the latest value of any key comes back, under its own name only', () => {
  const dir = tempFolder();
  const key = 'я\t"\n\u2028';
  remember(dir, { [key]: 1, other: { list: ['\t'] } });
  remember(dir, { [key]: 2 }, 'NEWS');
  const memory = openMemory(dir, 'news');
  expect([memory.get(key), memory.get('other'), memory.get('none')]).toEqual([2, { list: ['\t'] }, undefined]);
  expect(openMemory(dir, 'news!').get(key)).toBeUndefined();
});

test('opens version 1', () => {
  const dir = tempFolder();
  cpSync('test/fixtures/memory-v1', dir, { recursive: true });
  expect(openMemory(dir, 'news').get('http://a.test/я')).toEqual({ etag: '"2"' });
});

test('refuses a later version, and leaves it whole', () => {
  const dir = tempFolder();
  remember(dir, { a: 1 });
  writeFileSync(segments(dir)[0], 'polyscrape-memory 2\n');
  expect(() => openMemory(dir, 'news')).toThrow(/newer polyscrape/);
  expect(segments(dir)).toHaveLength(1);
});

test('a name stays inside the folder', () => {
  const dir = tempFolder();
  remember(join(dir, 'state'), { a: 1 }, '../../con');
  expect(readdirSync(join(dir, 'state'))).toEqual([expect.stringMatching(/^-con-\w+$/)]);
});

test('a folder that takes no writes is named at once', () => {
  const file = join(tempFolder(), 'file');
  writeFileSync(file, '');
  expect(() => openMemory(file, 'news')).toThrow(/--state-dir/);
});

test('read-only leaves no trace', () => {
  const dir = join(tempFolder(), 'state');
  const memory = openMemory(dir, 'news', { readOnly: true });
  memory.set('a', 1);
  memory.close();
  expect(existsSync(dir)).toBe(false);
});

test('a segment cut at any byte gives only whole values', () => {
  const dir = tempFolder();
  remember(dir, { a: 1234, b: 5678 });
  const [path] = segments(dir);
  const bytes = readFileSync(path);
  for (let length = 0; length <= bytes.length; length++) {
    writeFileSync(path, bytes.subarray(0, length));
    const hasLine = bytes.subarray(0, length).includes('5678\n');
    expect(openMemory(dir, 'news', { readOnly: true }).get('b')).toBe(hasLine ? 5678 : undefined);
  }
});

test('files do not pile up, within a run or over many', () => {
  const dir = tempFolder();
  const memory = openMemory(dir, 'news');
  for (let i = 0; i < 200; i++) {
    memory.set(`key ${i}`, i);
    memory.flush();
  }
  expect(segments(dir).length).toBeLessThan(40);
  for (let run = 0; run < 100; run++) remember(dir, { [`run ${run}`]: run });
  expect(segments(dir).length).toBeLessThan(40);
  expect(openMemory(dir, 'news').get('key 0')).toBe(0);
});

test('processes that write and merge at once, then are killed, lose nothing that they flushed', async () => {
  const dir = tempFolder();
  const writer = `import { writeSync } from 'node:fs';
    import { openMemory } from './src/engine/memory/memory.ts';
    const [dir, name] = process.argv.slice(1);
    for (let i = 0, memory; ; i++) {
      if (i % 20 === 0) memory = openMemory(dir, 'news');
      memory.set(name + i, i);
      memory.flush();
      writeSync(1, name + i + '\\n');
    }`;
  const runs = [...'abc'].map((name) => startNode(['--import', 'tsx', '--input-type=module', '-e', writer, dir, name]));
  const flushed = (run) => run.printed.stdout.split('\n').slice(0, -1);
  await expect.poll(() => runs.every((run) => flushed(run).length > 300), { timeout: 50_000 }).toBe(true);
  for (const run of runs) run.child.kill('SIGKILL');
  await Promise.all(runs.map((run) => run.ended));
  const memory = openMemory(dir, 'news');
  expect(runs.flatMap(flushed).filter((key) => memory.get(key) === undefined)).toEqual([]);
});
