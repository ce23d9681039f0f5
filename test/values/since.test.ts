import { expect, test } from 'vitest';
import { isOlder, readSince } from '../../src/values/since.ts';

const hints = { nowMs: Date.parse('2024-03-31T12:00:00Z'), zone: '+03:00' };

test.each([
  ['7d', '2024-03-24T12:00:00Z'],
  ['7 Дней', '2024-03-24T12:00:00Z'],
  ['за последние 7 дн.', '2024-03-24T12:00:00Z'],
  ['неделя', '2024-03-24T12:00:00Z'],
  ['12h', '2024-03-31T00:00:00Z'],
  ['1d 12h', '2024-03-30T00:00:00Z'],
  ['1,5 часа', '2024-03-31T10:30:00Z'],
  ['30min', '2024-03-31T11:30:00Z'],
  ['1mo', '2024-02-29T12:00:00Z'],
  ['2 года', '2022-03-31T12:00:00Z'],
  ['2024-03-05', '2024-03-04T21:00:00Z'],
  ['05.03.2024 10:00', '2024-03-05T07:00:00Z'],
  ['25/03/2024', '2024-03-24T21:00:00Z'],
  ['2024-03-05T10:00:00Z', '2024-03-05T10:00:00Z'],
  ['вчера', '2024-03-29T21:00:00Z'],
])('since = %s', (text, moment) => expect(readSince(text, hints)).toBe(Date.parse(moment)));

test.each([
  ['7', /neither a date nor an age/],
  ['soon', /neither/],
  ['-7d', /neither/],
  ['31.02.2024', /neither/],
  ['2024-03-05 25:00', /neither/],
  ['99999999999y', /neither/],
  ['3m', /3min or 3mo/],
  ['05/03/2024', /2024-03-05 or 2024-05-03/],
])('since = %s is refused', (text, cause) => expect(() => readSince(text, hints)).toThrow(cause));

test('only what is known to be older is older', () => {
  const sinceMs = Date.parse('2024-03-05T12:00:00+03:00');
  expect(isOlder('2024-03-04', sinceMs, '+03:00')).toBe(true);
  expect(isOlder('2024-03-05', sinceMs, '+03:00')).toBe(false);
  expect(isOlder('2024-03-05T11:59:59', sinceMs, '+03:00')).toBe(true);
  expect(isOlder('2024-03-05T11:59:59Z', sinceMs, '+03:00')).toBe(false);
  expect(isOlder(undefined, sinceMs)).toBe(false);
});
