import { expect, test } from 'vitest';
import { rules } from '../../src/host/check/rules.ts';
import { checkScraper } from '../../src/host/check.ts';
import { cli, scriptCommand, scriptWords } from '../support/cli.ts';

const [js, py] = ['test/fixtures/host/faulty.mjs', 'test/fixtures/host/faulty.py'];
const namesOf = (findings, wanted) => findings.filter(({ verdict }) => verdict === wanted).map(({ rule }) => rule);

const faults = [
  [js, 'no-description', ['flag-calls']],
  [js, 'latin-description', ['help-file']],
  [js, 'columns-as-map', ['features-file']],
  [js, 'repeated-column', ['features-file']],
  [js, 'printed-features', ['flag-calls', 'features-file', 'declared-columns']],
  [py, 'ansi-features', ['features-file', 'declared-columns']],
  [js, 'odd-type', ['known-types']],
  [js, 'crash', ['run', 'rows']],
  [js, 'no-rows', ['rows']],
  [js, 'half-file', ['rows', 'result-json']],
  [js, 'stuck-lock', ['lock-file']],
  [py, 'no-lock', ['lock-file']],
  // Only Linux tells of every event in a folder, and in order.
  ...(process.platform === 'linux'
    ? [
        [js, 'temporary-file', ['result-json']],
        [py, 'early-unlock', ['lock-file']],
      ]
    : []),
  [js, 'title-as-list', ['row-keys']],
  [js, 'plain-content', ['content-base64']],
  [js, 'empty-content', ['content-not-empty']],
  [js, 'unlabelled-html', ['content-encoding']],
  [js, 'undeclared-column', ['declared-columns']],
  [js, 'wrong-value', ['column-values']],
  [js, 'unused-file', ['files-in-content']],
  [js, 'same-docurl', ['unique-docurl']],
  [js, 'no-limit', ['maximum-rows']],
  [js, 'fixed-stop-name', ['stop-file']],
  [py, 'fails-on-stop', ['stop-file']],
  [py, 'needs-params', ['empty-params']],
  [py, 'interpolation', ['percent-sign']],
  [js, 'silent-failure', ['failure-exit']],
  [js, 'talkative', ['quiet']],
];

test.each([js, py])('%s with no fault keeps every rule', async (script) => {
  expect(namesOf(await checkScraper({ words: scriptWords(script, 'none') }), 'kept')).toEqual(Object.keys(rules));
});

test.concurrent.each(faults)('%s %s breaks %j', async (script, fault, broken) => {
  expect(namesOf(await checkScraper({ words: scriptWords(script, fault) }), 'broken')).toEqual(broken);
});

test('every rule has a scraper that breaks it', async () => {
  const relative = namesOf(await checkScraper({ words: [process.execPath, js, 'none'] }), 'broken');
  expect(new Set([...relative, ...faults.flatMap(([, , broken]) => broken)])).toEqual(new Set(Object.keys(rules)));
});

test('the command exits with 1 and says what is broken, who demands it, and how to mend it', async () => {
  const { code, stdout } = await cli(['check', scriptCommand(js, 'wrong-value')]);
  expect(code).toBe(1);
  expect(stdout).toMatch(
    /FAIL +column-values .*the manual demands it.*\n.*"Price" is \$num but got "n\/a".*\n.*Convert/,
  );
  expect(stdout).toContain('Broken rules: column-values.');
});

test('advice does not fail the check', async () => {
  const { code, stdout } = await cli(['check', scriptCommand(js, 'talkative'), '--lang', 'ru']);
  expect(code).toBe(0);
  expect(stdout).toMatch(/warn +quiet .*совет/);
});
