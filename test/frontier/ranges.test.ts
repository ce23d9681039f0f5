import { DateTime } from 'luxon';
import { expect, test } from 'vitest';
import { expandRanges, hasRange } from '../../src/frontier/ranges.ts';

const expand = (url) => expandRanges(url, (day, pattern) => DateTime.fromISO(day).toFormat(pattern));

test.each([
  ['?p={1..3}', '?p=1 ?p=2 ?p=3'],
  ['{09..11}', '09 10 11'],
  ['{3..1}', '3 2 1'],
  ['{0..50..20}', '0 20 40'],
  ['{1..2}/{7..8}', '1/7 1/8 2/7 2/8'],
  ['%7B1..2%7D', '1 2'],
  ['{0373100000124000001..0373100000124000002}', '0373100000124000001 0373100000124000002'],
  ['/{2024-02-28..2024-03-01|yyyy/MM/dd}/', '/2024/02/28/ /2024/02/29/ /2024/03/01/'],
  ['{2023-12-25..2024-01-08..7}', '2023-12-25 2024-01-01 2024-01-08'],
  ['{2024-01-01..2024-02-29|yyyy-MM}', '2024-01 2024-02'],
])('%s', (url, expected) => {
  expect(hasRange(url)).toBe(true);
  expect([...expand(url)].join(' ')).toBe(expected);
});

test.each(['/a/../b', '/{guid}', '?filter={"price":"1..5"}', '?f=%7B%22a%22:%221..5%22%7D'])(
  '%s has no range',
  (url) => {
    expect(hasRange(url)).toBe(false);
    expect([...expand(url)]).toEqual([url]);
  },
);

test.each([
  ['{1..}', /whole numbers/],
  ['{a..z}', /whole numbers/],
  ['{2023-02-29..2023-03-01}', /real days/],
  ['{01.02.2024..05.02.2024}', /2024-01-01/],
  ['{1..5..0}', /step/],
  ['{1..2000}{1..2000}', /4000000 addresses, and the limit is 1000000/],
])('%s is refused before any address is given', (url, message) => expect(() => expand(url)).toThrow(message));
