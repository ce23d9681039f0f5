import { spawnSync } from 'node:child_process';
import { expect, onTestFinished, test, vi } from 'vitest';
import { describeScraper } from '../../src/host/describe.ts';
import { Run } from '../../src/host/run.ts';
import { scriptWords } from '../support/cli.ts';

const scripted = { words: scriptWords('test/fixtures/host/scripted.mjs') };
const faulty = (fault) => ({ words: scriptWords('test/fixtures/host/faulty.mjs', fault) });

function start(params, options = {}, program = scripted) {
  const run = new Run(program, { url: 'http://a.test/', params, ...options });
  onTestFinished(() => run.dispose());
  return run;
}

const table = ({ rows }) => Array.from({ length: rows.count }, (_, at) => `${rows.get(at).docurl} ${rows.content(at)}`);
const until = (holds) => vi.waitUntil(holds, { timeout: 20_000, interval: 10 });

function isAlive(pid) {
  // A killed process that nobody has reaped yet still takes signals.
  if (process.platform === 'win32') return spawnSync('tasklist', ['/fi', `pid eq ${pid}`]).stdout.includes(pid);
  return /^\s*[^Z\s]/.test(spawnSync('ps', ['-o', 'stat=', '-p', pid]).stdout.toString());
}

test('the two flag calls give the description, the columns and the parameters', async () => {
  expect(await describeScraper({ words: scriptWords('test/fixtures/host/faulty.py', 'none') })).toEqual({
    description: 'Курсы валют',
    columns: [{ name: 'Курс', type: '$num' }],
    params: '[DEFAULT]\ndays = 4\n',
    notes: [],
  });
});

test('a scraper may know neither flag, and a wrong answer is noted', async () => {
  expect(await describeScraper(scripted)).toEqual({ description: '', columns: [], params: '', notes: [] });
  expect((await describeScraper(faulty('columns-as-map'))).notes[0].en).toMatch(/unreadable.*columns/);
});

test('a later row takes the place of the one with its docurl', async () => {
  const run = start(`for (let n = 1; n <= 12; n++) send(doc('a', 'v' + n), doc('b')); send(doc(''), doc(null))`);
  expect(await run.ended).toEqual({});
  expect(table(run)).toEqual(['a v12', 'b Text', ' Text', ' Text']);
});

test('a file is read only once its lock has gone', async () => {
  const run = start(`
    write('x.lock'); write('x.json', JSON.stringify({ docs: [doc('draft')] })); send(doc('first'));
    while (!isStopped()) await sleep(5);
    write('x.json', JSON.stringify({ docs: [doc('final')] })); remove('x.lock');`);
  await until(() => run.rows.count);
  run.stop();
  expect(await run.ended).toEqual({ stoppedBy: 'user' });
  expect(table(run)).toEqual(['first Text', 'final Text']);
});

test("what the vendor's scrapers send is accepted: no lock, no extension, missing keys, long IDs", async () => {
  const run = start(`
    write('half', '{"docs": [{"title": nu'); await sleep(150);
    write('half', '\\ufeff{"docs": [{"title": null, "content": "IA==", "columns": {"ID": 9007199254740993, "No": null}}]}');
    write('empty.json', '{"docs": []}');`);
  expect(await run.ended).toEqual({});
  expect(run.rows.get(0)).toEqual({
    url: '',
    docurl: '',
    title: '',
    columns: { ID: '9007199254740993' },
    fileNames: [],
  });
});

test('the row limit brings the stop file, and exactly that many rows', async () => {
  const run = start(`for (let n = 0; !isStopped(); n++) { send(doc(n + 'a'), doc(n + 'b')); await sleep(5) }`, {
    maxRows: 3,
  });
  expect(await run.ended).toEqual({ stoppedBy: 'limit' });
  expect(table(run)).toEqual(['0a Text', '0b Text', '1a Text']);
});

test('a scraper that ignores the stop is ended with all that it started, and its rows stay', async () => {
  const run = start(
    `const idle = (detached) => spawn(process.execPath, ['-e', 'setTimeout(() => {}, 60000)'], { detached }).pid;
     send(doc(process.pid), doc(idle(false)), doc(idle(true))); await sleep(60000);`,
    { maxRows: 3, graceMs: 100 },
  );
  expect(await run.ended).toEqual({ stoppedBy: 'limit' });
  expect(run.notes[0].en).toMatch(/was killed/);
  expect(run.rows.count).toBe(3);
  await until(() => ![0, 1, 2].some((at) => isAlive(run.rows.get(at).docurl)));
});

test('a crash is told in the scraper’s own words, and its rows stay', async () => {
  const run = start(`send(doc('a')); console.error('Нет доступа'); process.exitCode = 3`);
  expect((await run.ended).error.en).toBe('The scraper failed (exit code 3): Нет доступа');
  expect(table(run)).toEqual(['a Text']);
});

test.each([
  [`write('b.json', '{"docs": [')`, /could not be read: 1.*b\.json/],
  [`write('b.json', '[]')`, /b\.json: expected an object/],
  [`write('b.lock'); write('b.json', '{"docs": []}')`, /b\.json: its lock/],
])('a lost file fails the run though the scraper exits with 0: %s', async (params, cause) => {
  const run = start(`send(doc('a')); ${params}`);
  expect((await run.ended).error.en).toMatch(cause);
  expect(table(run)).toEqual(['a Text']);
});

test('a program that is not there is named', async () => {
  expect((await start('', {}, { words: ['no-such-program'] }).ended).error.en).toMatch(
    /"no-such-program" was not found/,
  );
});

test('a scraper that fills its pipes is not held up', async () => {
  const run = start(`console.log('x'.repeat(3e6)); console.error('y'.repeat(3e6)); send(doc('a'))`);
  expect(await run.ended).toEqual({});
});

test('failures and warnings are read from the log, even a line that comes in two parts', async () => {
  const run = start(`
    log('T INFO Started\\nT WARN http://a.test/1 [http] Ошибка'); await sleep(100);
    log(' (404)\\r\\nT WARN Nothing matched .price\\n');`);
  await run.ended;
  expect(run.log.failures).toEqual([{ url: 'http://a.test/1', reason: 'http', explanation: 'Ошибка (404)' }]);
  expect(run.log.warnings).toEqual(['Nothing matched .price']);
});
