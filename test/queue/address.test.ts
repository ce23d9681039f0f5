import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readAddress } from '../../src/queue/address.ts';

test.each([
  ['redis://cache', { host: 'cache', port: 6379, db: 0, isSecure: false, password: undefined }],
  [' REDISS://Cache.corp:7000/3 ', { host: 'cache.corp', port: 7000, db: 3, isSecure: true }],
  ['valkey://[::1]:7000/', { host: '::1', port: 7000, db: 0 }],
  ['redis://:p@s:s/w#r?d%@cache', { host: 'cache', username: undefined, password: 'p@s:s/w#r?d%' }],
  ['redis://anna:пароль@cache', { username: 'anna', password: 'пароль' }],
  ['redis://secret@cache', { username: undefined, password: 'secret' }],
])('%s', (text, address) => expect(readAddress(text, {})).toMatchObject(address));

test('the password may come from the environment', () => {
  const env = { POLYSCRAPE_QUEUE_PASSWORD: '%41' };
  expect(readAddress('redis://anna@cache', env)).toMatchObject({ username: 'anna', password: '%41' });
  expect(readAddress('redis://:typed@cache', env).password).toBe('typed');
});

test.each([
  '',
  'cache:6379',
  'http://:secret@cache',
  'redis://:secret',
  'redis://:secret@cache:0',
  'redis://a:secret',
  'redis://:secret@cache/x',
])('"%s" is refused without being quoted', (text) =>
  expect(() => readAddress(text, {})).toThrow(/^The address in --queue can't be understood(?!.*secret)/),
);

test('any escaped password arrives whole', () => {
  const arrives = (password) => readAddress(`redis://:${encodeURIComponent(password)}@cache`, {}).password === password;
  fc.assert(fc.property(fc.string({ unit: 'grapheme', minLength: 1 }), arrives), { seed: 1 });
});
