import fc from 'fast-check';
import { expect, test } from 'vitest';
import { joinCommand, splitCommand } from '../../src/host/command.ts';

const raw = String.raw;

test.each([
  [
    raw`"C:\Program Files\nodejs\node.exe" D:\Сбор\new.js`,
    [raw`C:\Program Files\nodejs\node.exe`, raw`D:\Сбор\new.js`],
  ],
  [raw`py \\server\share\a.py --dir="My data"`, ['py', raw`\\server\share\a.py`, '--dir=My data']],
  [raw`a "C:\My data\" b`, ['a', 'C:\\My data\\', 'b']],
  [raw`a "say \"hi\" now" ""`, ['a', 'say "hi" now', '']],
  [raw`python3 '/opt/my scraper.py' C:\O'Neil`, ['python3', '/opt/my scraper.py', raw`C:\O'Neil`]],
  ['  a\t$HOME  %PATH% ; && `b` * ', ['a', '$HOME', '%PATH%', ';', '&&', '`b`', '*']],
  ['a --help-desk', ['a', '--help-desk']],
])('splits %s', (command, words) => expect(splitCommand(command)).toEqual(words));

test.each([
  ['a "b', /never closed/],
  ["a 'b", /never closed/],
  [' ', /empty/],
  ['a --help', /Take --help out/],
  ['a "--features" x', /Take --features out/],
])('refuses %s', (command, cause) => expect(() => splitCommand(command)).toThrow(cause));

test('joined words split back into themselves', () => {
  const word = fc.string({ unit: fc.constantFrom(...'ая \\"\'/=$\t') });
  const roundTrip = (words) => void expect(splitCommand(joinCommand(['node', ...words]))).toEqual(['node', ...words]);
  fc.assert(fc.property(fc.array(word), roundTrip), { seed: 1, numRuns: 500 });
});
