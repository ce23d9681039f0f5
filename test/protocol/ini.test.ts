import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LineError, parseIni } from '../../src/protocol/ini.ts';

const plain = (text) =>
  parseIni(text).map(({ heading, entries }) => [heading, entries.map(({ name, value }) => [name, value])]);

test('values are kept exactly, and comments stand only on lines of their own', () => {
  const text =
    '# note\nselect = div#main\n; note\n[headers  a.ru]\nCookie: a=1; b=2\nurl = /a%20b?c=d:e\nre = \\d+\nalone';
  expect(plain(text)).toEqual([
    ['DEFAULT', [['select', 'div#main']]],
    [
      'headers a.ru',
      [
        ['Cookie', 'a=1; b=2'],
        ['url', '/a%20b?c=d:e'],
        ['re', '\\d+'],
        ['alone', undefined],
      ],
    ],
  ]);
});

test('a list goes on over indented lines, blank lines and comments', () => {
  expect(plain('include =\n  http://a/\n\n  # b\n\t[c]\ndepth = 1')[0][1]).toEqual([
    ['include', 'http://a/\n[c]'],
    ['depth', '1'],
  ]);
});

test('an unclosed heading is refused with its line', () => {
  expect(() => parseIni('\n[rows', 'a.ini')).toThrow(/^a\.ini, line 2: a section heading/);
});

test('line ends, marks, odd spaces and a common indent change nothing', () => {
  const entry = fc.tuple(fc.stringMatching(/^[a-zа-я_]{1,8}$/), fc.stringMatching(/^[!-~я]([ -~я]{0,12}[!-~я])?$/));
  const habits = fc.record({
    start: fc.constantFrom('', '\ufeff', '\n\n'),
    indent: fc.constantFrom('', '  ', '\t', '\u00a0'),
    sign: fc.constantFrom('=', ' = ', ': ', '\u00a0=\u00a0'),
    end: fc.constantFrom('\n', '\r\n', '\r', ' \n\n'),
  });
  fc.assert(
    fc.property(fc.array(entry), habits, (entries, { start, indent, sign, end }) => {
      const text = start + entries.map(([name, value]) => indent + name + sign + value + end).join('');
      expect(plain(text)).toEqual([['DEFAULT', entries]]);
    }),
    { seed: 1 },
  );
});

test('any text is either read or refused by line', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'[]=:#; \n\ta') }), (text) => {
      try {
        expect(parseIni(text)[0].heading).toBe('DEFAULT');
      } catch (error) {
        expect(error).toBeInstanceOf(LineError);
      }
    }),
    { seed: 1 },
  );
});
