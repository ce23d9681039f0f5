import { realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { splitCommand } from '../../src/host/command.ts';
import { cli } from '../support/cli.ts';
import { readyScraper, tempFolder } from '../support/scraper.ts';

test('a sound machine passes, and the Command has full paths', async () => {
  const cwd = realpathSync(tempFolder());
  const env = { HTTPS_PROXY: 'http://user:s3cret@127.0.0.1:9' };
  const { code, stdout } = await cli(['doctor', '--state-dir', 'my state'], { cwd, env });
  expect([code, stdout.match(/^ok /gm).length]).toEqual([0, 7]);
  expect(stdout).toContain('https → http://127.0.0.1:9');
  expect(stdout).not.toContain('s3cret');
  const command = splitCommand(stdout.trim().split('\n').at(-1));
  expect(command).toEqual([process.execPath, readyScraper, '--state-dir', join(cwd, 'my state'), '--lang', 'en']);
});

test('each wrong flag fails its own line', async () => {
  const cwd = tempFolder();
  writeFileSync(join(cwd, 'file'), 'Not a certificate, a folder, a browser or a recipe');
  const flags = ['--ca', '--state-dir', '--browser', '--recipe'].flatMap((flag) => [flag, 'file']);
  const { code, stdout } = await cli(['doctor', ...flags], { cwd });
  expect(code).toBe(1);
  expect(stdout.match(/(?<=^FAIL +)\S+/gm)).toEqual(['State', 'Certificates', 'Browser', 'Self-test']);
});

test.each([
  [['--date-format', 'qq'], 'qq'],
  [['--recipe', 'open.ini'], '--secrets'],
])('%s, which would fail every run, fails the self-test', async (flags, cause) => {
  const cwd = tempFolder();
  writeFileSync(join(cwd, 'open.ini'), '[login]\nuser = anna\npassword = in-the-open');
  const { code, stdout } = await cli(['doctor', ...flags], { cwd });
  expect([code, /^FAIL +Self-test.*/m.exec(stdout)?.[0]]).toEqual([1, expect.stringContaining(cause)]);
});
