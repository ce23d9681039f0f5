import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitUrls } from '../../src/protocol/config.ts';

test.each([
  ['', []],
  ['a.ru\r\n b.ru\tc.ru', ['a.ru', 'b.ru', 'c.ru']],
  ['http://a/,https://b/;HTTP://c/, http://d/;', ['http://a/', 'https://b/', 'HTTP://c/', 'http://d/']],
  ['http://a/?ids=1,2;3', ['http://a/?ids=1,2;3']],
  ['http://a/?from=http://b/,http://c/', ['http://a/?from=http://b/,http://c/']],
  ['http://archive/2020/http://b/', ['http://archive/2020/http://b/']],
])('%j', (box, urls) => expect(splitUrls(box)).toEqual(urls));

test('addresses come back whole whatever stands between them', () => {
  const url = fc.stringMatching(/^https?:\/\/[a-z]{1,5}\.ru\/[a-z0-9,;?=&%]{0,9}[a-z]$/);
  fc.assert(
    fc.property(fc.array(url), fc.constantFrom('\n', '\r\n', ' ', ',', ';', ', ', '\u00a0'), (urls, between) => {
      expect(splitUrls(urls.join(between))).toEqual(urls);
    }),
    { seed: 1 },
  );
});
