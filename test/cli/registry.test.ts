import { copyFileSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { joinCommand } from '../../src/host/command.ts';
import { cli } from '../support/cli.ts';
import { tempFolder } from '../support/scraper.ts';

test('a scraper is registered, changed, listed and removed', async () => {
  const cwd = tempFolder();
  await cli(['register', 'Курсы', 'old'], { cwd });
  const changed = await cli(['register', 'Курсы', '"C:\\My apps\\py.exe" a.py', '--max-rows', '20'], { cwd });
  expect(changed.stdout).toContain('Its command was: old');
  expect((await cli(['list'], { cwd })).stdout).toMatch(/─\nКурсы +"C:\\My apps\\py\.exe" a\.py +20\n$/);
  expect(await cli(['remove', 'Курс'], { cwd })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('"Курсы"?'),
  });
  expect((await cli(['remove', 'курсы'], { cwd })).code).toBe(0);
  expect((await cli(['list'], { cwd })).stdout).toContain('No scrapers');
  expect(readdirSync(cwd)).toEqual(['scrapers.json']);
});

test('a registered scraper runs from any folder, up to its limit', async () => {
  const home = tempFolder();
  const command = joinCommand([process.execPath, 'faulty.mjs', 'none']);
  await cli(['register', 'Mine', command, '--max-rows', '2'], { home, cwd: 'test/fixtures/host' });
  const { code, stdout } = await cli(['run', '--scraper', 'Mine'], { home });
  expect([code, stdout.match(/Row \d/g)]).toEqual([0, ['Row 1', 'Row 2']]);
});

test.each([
  [['A', 'node a.js --features'], /Take --features out/],
  [[' ', 'node a.js'], /needs a name/],
  [['A', 'node a.js', '--max-rows', '-1'], /--max-rows needs a whole number/],
])('register %j is refused', async (args, cause) => {
  const cwd = tempFolder();
  expect(await cli(['register', ...args], { cwd })).toMatchObject({ code: 1, stderr: expect.stringMatching(cause) });
  expect(readdirSync(cwd)).toEqual([]);
});

test('version 1 of the file opens', async () => {
  const cwd = tempFolder();
  copyFileSync('test/fixtures/host/registry-v1.json', join(cwd, 'scrapers.json'));
  expect((await cli(['list'], { cwd })).stdout).toMatch(/Новости .*news\.js --lang ru +500/);
});

test.each([
  ['{"version": 1, "scrap', /JSON/],
  ['{"version": 2}', /newer polyscrape/],
  ['{"version": 1, "scrapers": [{"name": "A"}]}', /scrapers\.0\.command/],
])('the file %s is explained and left alone', async (text, cause) => {
  const cwd = tempFolder();
  writeFileSync(join(cwd, 'scrapers.json'), text);
  expect(await cli(['register', 'B', 'b'], { cwd })).toMatchObject({ code: 1, stderr: expect.stringMatching(cause) });
  expect(readFileSync(join(cwd, 'scrapers.json'), 'utf8')).toBe(text);
});

test('changes made at once are all kept', async () => {
  const cwd = tempFolder();
  await Promise.all([...'abcdef'].map((name) => cli(['register', name, 'scraper.exe'], { cwd })));
  expect((await cli(['list'], { cwd })).stdout.match(/scraper\.exe/g)).toHaveLength(6);
});

test('the lock of a crashed change does not stay in the way', async () => {
  const cwd = tempFolder();
  writeFileSync(join(cwd, 'scrapers.json.lock'), '{"vers');
  utimesSync(join(cwd, 'scrapers.json.lock'), 0, 0);
  expect((await cli(['register', 'A', 'a'], { cwd })).code).toBe(0);
});
