import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { cli, readJsonLines, scriptCommand, startCli } from '../support/cli.ts';
import { tempFolder } from '../support/scraper.ts';
import { links, page, serve } from '../support/site.ts';
import { readSheet } from '../support/xlsx.ts';

const scripted = scriptCommand('test/fixtures/host/scripted.mjs');

/** A folder that holds `params.ini`. */
function withParams(text) {
  const cwd = tempFolder();
  writeFileSync(join(cwd, 'params.ini'), text);
  return cwd;
}

test('a typed loopback URL gives a table, and nothing is left behind', async () => {
  const site = await serve({ '/': page('Привет \x1b[31m') });
  const temp = tempFolder();
  const { code, stdout, stderr } = await cli(['run', site.url], { env: { TMPDIR: temp, TEMP: temp } });
  expect([code, readdirSync(temp)]).toEqual([0, []]);
  expect(stdout).toMatch(/^Title +Text +URL.*\n[─ ]+\nПривет .*The text of/);
  expect(stdout).not.toContain('\x1b');
  expect(stderr).toMatch(/^1 row in [\d.]+ s\.\n$/);
});

test('--set and --max-rows reach the scraper, and failures are listed', async () => {
  const site = await serve({ '/': page('Home', links('/a', '/b', '/gone')), '/a': page('A'), '/b': page('B') });
  const cwd = tempFolder();
  const { stderr } = await cli(['run', site.url, '--set', 'depth=1', '-o', 'new/rows.jsonl', '--log', 'run.log'], {
    cwd,
  });
  expect(
    readJsonLines(join(cwd, 'new/rows.jsonl'))
      .map(({ title }) => title)
      .sort(),
  ).toEqual(['A', 'B', 'Home']);
  expect(stderr).toMatch(/\/gone: .*404.*\n3 rows, 1 failed/);
  expect(readFileSync(join(cwd, 'run.log'), 'utf8')).toContain('/gone [http]');
  await cli(['run', site.url, '--set', 'depth=1', '--max-rows', '2', '-o', 'new/rows.jsonl'], { cwd });
  expect(readJsonLines(join(cwd, 'new/rows.jsonl'))).toHaveLength(2);
});

test("a recipe's columns are declared, and reach Excel typed, though the recipe holds a password", async () => {
  const site = await serve({ '/': page('Лоты', '<li><b>1 298,50 ₽</b> <i>5 марта 2024</i></li>') });
  const cwd = withParams(`date_format = dd/MM/yyyy
[login]\nuser = a\npassword = b
[rows]\neach = li
[column Цена]\ntype = number\nselect = b
[column Срок]\ntype = datetime\nselect = i`);
  expect((await cli(['run', site.url, '--params', 'params.ini', '-o', 'лоты.xlsx'], { cwd })).code).toBe(0);
  const [headings, cells] = readSheet(readFileSync(join(cwd, 'лоты.xlsx')));
  expect(['Цена', 'Срок'].map((name) => cells[headings.indexOf(name)])).toEqual([1298.5, new Date('2024-03-05')]);
  expect(headings).not.toContain('Text 1');
});

test("the administrator's flags are passed on", async () => {
  const site = await serve({ '/': page('Home') });
  const cwd = withParams('[headers]\nX-Token = ${secret:api}');
  writeFileSync(join(cwd, 'secrets.ini'), '[api]\nsite = 127.0.0.1\nvalue = s3cret');
  const flags = ['--secrets', 'secrets.ini', '--lang', 'ru'];
  const { stderr } = await cli(['run', site.url, '--params', 'params.ini', ...flags, '-o', 'a.jsonl'], { cwd });
  expect(site.requests.at(-1).headers['x-token']).toBe('s3cret');
  expect(readJsonLines(join(cwd, 'a.jsonl'))[0].columns.Fetched).toMatch(/^\d\d\.\d\d\.\d{4}/);
  expect(stderr).toContain('Строк: 1');
});

test.each([
  ['\n\ndepht = 1', /Parameters, line 3.*"depth"/],
  ['\n[column A]\nselect = b\ntype = money', /Parameters, line 4.*money/],
])('a mistake in %j is told by its line, and the last result stays', async (params, cause) => {
  const site = await serve({});
  const cwd = withParams(params);
  writeFileSync(join(cwd, 'a.csv'), 'earlier');
  const { code, stderr } = await cli(['run', site.url, '--params', 'params.ini', '-o', 'a.csv'], { cwd });
  expect([code, site.requests, readFileSync(join(cwd, 'a.csv'), 'utf8')]).toEqual([1, [], 'earlier']);
  expect(stderr).toMatch(cause);
});

test.each([
  [['-o', 'a.xls'], /must end in \.csv/],
  [['-o', 'folder.csv'], /it is a folder/],
  [['--params', 'none.ini'], /none\.ini can't be read/],
  [['--set', 'depth'], /NAME=VALUE/],
  [['--max-rows', 'many'], /whole number/],
  [['--scraper', 'Nobody'], /No scraper is registered as "Nobody"/],
  [['--command', 'no-such-program'], /"no-such-program" was not found/],
  [['--command', 'a', '--scraper', 'b'], /cannot be used with/],
  [['--max-row', '1', '--lang', 'ru'], /неизвестный флаг.*\n.*имелось в виду --max-rows/],
])('%j is refused before any request', async (args, cause) => {
  const site = await serve({});
  const cwd = tempFolder();
  mkdirSync(join(cwd, 'folder.csv'));
  const { code, stderr } = await cli(['run', site.url, ...args], { cwd });
  expect([code, site.requests]).toEqual([1, []]);
  expect(stderr).toMatch(cause);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test('another scraper gets its own pre-filled parameters, changed by --set', async () => {
  const cwd = tempFolder();
  const command = scriptCommand('test/fixtures/host/faulty.py', 'needs-params');
  await cli(['run', '--command', command, '--set', 'days=2', '-o', 'a.jsonl'], { cwd });
  expect(readJsonLines(join(cwd, 'a.jsonl'))).toEqual([
    { docurl: 'day-0', title: '', text: 'День 0', columns: { Курс: 0.5 } },
    { docurl: 'day-1', title: '', text: 'День 1', columns: { Курс: 1.5 } },
  ]);
});

test('the rows of a scraper that crashes are saved', async () => {
  const cwd = withParams(`send(doc('a', 'A', { columns: { Extra: 1 } })); process.exit(2)`);
  const { code, stderr } = await cli(['run', '--command', scripted, '--params', 'params.ini', '-o', 'a.jsonl'], {
    cwd,
  });
  expect([code, readJsonLines(join(cwd, 'a.jsonl')).length]).toEqual([1, 1]);
  expect(stderr).toMatch(/would not show.*Extra.*exit code 2/s);
});

test.each(['csv', 'xlsx', 'jsonl'])('more rows than memory holds are saved as %s', async (format) => {
  const cwd = withParams(`const text = 'x'.repeat(2000);
    for (let file = 0; file < 200; file++) send(...Array.from({ length: 200 }, (_, n) => doc(file + '/' + n + text, text)));`);
  const args = ['run', '--command', scripted, '--params', 'params.ini', '-o', `a.${format}`];
  const { code, stderr } = await startCli(args, { cwd, env: { NODE_OPTIONS: '--max-old-space-size=32' } }).ended;
  expect([code, stderr]).toEqual([0, expect.stringContaining('40000 rows')]);
});

// Windows has no way to send Ctrl+C to one process.
test.runIf(process.platform !== 'win32')('Ctrl+C stops the scraper by its stop file and saves the rows', async () => {
  const site = await serve({ '/': 'Started' });
  const cwd = withParams(
    `send(doc('a')); await fetch(config.url); while (!isStopped()) await sleep(5); send(doc('b'))`,
  );
  const { child, ended } = startCli(
    ['run', site.url, '--command', scripted, '--params', 'params.ini', '-o', 'a.jsonl'],
    { cwd },
  );
  await vi.waitUntil(() => site.requests.length, { timeout: 20_000 });
  child.kill('SIGINT');
  expect(await ended).toMatchObject({ code: 0, stderr: expect.stringContaining('stopped on request') });
  expect(readJsonLines(join(cwd, 'a.jsonl')).map(({ docurl }) => docurl)).toEqual(['a', 'b']);
});

test('the ready scraper passes the check', async () => {
  const { code, stdout } = await cli(['check', scriptCommand('dist/scraper.js')]);
  expect([code, stdout.match(/^(FAIL|warn).*/gm)]).toEqual([0, null]);
});
