import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { toInstant } from '../../src/values/iso-date.ts';
import { readDate } from '../../src/values/read-date.ts';

// A Wednesday. In Moscow it is already half past one on Thursday the 11th.
const hints = { nowMs: Date.parse('2024-01-10T22:30:00Z'), zone: 'Europe/Moscow' };

const reads = (cases) => test.each(cases)('%s', (text, iso) => expect(readDate(text, hints)).toBe(iso));

describe('dates in digits', () => {
  reads([
    ['05.03.2024', '2024-03-05'],
    ['5.3.2024', '2024-03-05'],
    ['5. 3. 2024', '2024-03-05'],
    ['05.03.24', '2024-03-05'],
    ['05.03.98', '1998-03-05'],
    ['05.03.2024г. в 9:05', '2024-03-05T09:05:00'],
    ['18:46, 05.03.2024', '2024-03-05T18:46:00'],
    ['18:46 МСК 05.03.2024', '2024-03-05T18:46:00+03:00'],
    ['до 05.03.2024 10:00 (МСК+2)', '2024-03-05T10:00:00+05:00'],
    ['05.03.2024 10:00-12:00', '2024-03-05T10:00:00'],
    ['с 05.03.2024 по 10.03.2024', '2024-03-05'],
    ['05.03.2024-10.03.2024', '2024-03-05'],
    ['05.01 в 18:46', '2024-01-05T18:46:00'],
    ['25/12/2023', '2023-12-25'],
    ['12/25/2023', '2023-12-25'],
    ['12/10/2020 01:00:54 PM', '2020-12-10T13:00:54'],
    ['2024/3/5', '2024-03-05'],
    ['2024年3月5日 18:46', '2024-03-05T18:46:00'],
  ]);

  test('slashes follow the locale, and dots do not', () => {
    expect(readDate('05/03/2024', { locale: 'en' })).toBe('2024-05-03');
    expect(readDate('05/03/2024', { locale: 'en-GB' })).toBe('2024-03-05');
    expect(readDate('05/03/2024', { locale: 'ru' })).toBe('2024-03-05');
    expect(readDate('05.03.2024', { locale: 'en-US' })).toBe('2024-03-05');
  });
});

describe('dates that machines write', () => {
  reads([
    ['2024-03-05', '2024-03-05'],
    ['2024-03-05T23:46:00-05:00', '2024-03-05T23:46:00-05:00'],
    ['2024-03-05T23:46-05:00', '2024-03-05T23:46:00-05:00'],
    ['2024-03-05T18:46:07.123456Z', '2024-03-05T18:46:07Z'],
    ['2024-03-05 18:46:07 +0300', '2024-03-05T18:46:07+03:00'],
    ['2024-03-05 18:46:07+03', '2024-03-05T18:46:07+03:00'],
    ['20240305', '2024-03-05'],
    ['20240305T184607Z', '2024-03-05T18:46:07Z'],
    ['1709664367', '2024-03-05T18:46:07Z'],
    ['1709664367000', '2024-03-05T18:46:07Z'],
    ['/Date(1709664367000+0300)/', '2024-03-05T18:46:07Z'],
    ['Tue, 05 Mar 2024 18:46:07 GMT', '2024-03-05T18:46:07+00:00'],
    ['Thu, 5 Sept 2024 18:46 MSK', '2024-09-05T18:46:00+03:00'],
    ['Tue, 05 Mar 24 18:46:07 EST', '2024-03-05T18:46:07-05:00'],
    ['Вт, 05 мар 2024 18:46:07 +0300', '2024-03-05T18:46:07+03:00'],
    ['Tue Mar 05 18:46:07 +0000 2024', '2024-03-05T18:46:07+00:00'],
    ['Tue Mar 05 2024 18:46:07 GMT+0300 (Moscow Standard Time)', '2024-03-05T18:46:07+03:00'],
    ['05-Mar-24', '2024-03-05'],
    ['05/Mar/2024:18:46:07 +0300', '2024-03-05T18:46:07+03:00'],
  ]);
});

describe('named months', () => {
  reads([
    ['8 мая 2020 г.', '2020-05-08'],
    ['8\u00a0МАЯ\u00a02020 года, 10:15', '2020-05-08T10:15:00'],
    ['13 авг. 2005', '2005-08-13'],
    ['5 сент. 2021, 10:15', '2021-09-05T10:15:00'],
    ['5 сентября 2021 г. в 10:15 по московскому времени', '2021-09-05T10:15:00+03:00'],
    ['«05» марта 2024 г.', '2024-03-05'],
    ['5-го марта 2024 в 7 вечера', '2024-03-05T19:00:00'],
    ['Опубликовано: 18:46 5 Март 2024', '2024-03-05T18:46:00'],
    ['1 маи\u0306 2024', '2024-05-01'],
    ['Tuesday, March 5th, 2024 at 12:05 a.m. PST', '2024-03-05T00:05:00-08:00'],
    ['the 5th of March, 2024', '2024-03-05'],
    ["Mar 5 '21 at 9:14", '2021-03-05T09:14:00'],
    ['12 comments March 5, 2024', '2024-03-05'],
    ['#3 Mar 5, 2024', '2024-03-05'],
    ['5. März 2024 um 18.46 Uhr', '2024-03-05T18:46:00'],
    ['1er août 2023 à 18h46', '2023-08-01T18:46:00'],
    ['5 de marzo de 2024', '2024-03-05'],
    ['5 października 2023 r., godz. 18:46', '2023-10-05T18:46:00'],
    ['5 березня 2024 року', '2024-03-05'],
    ['2024. március 5.', '2024-03-05'],
  ]);
});

describe('dates that count from the present', () => {
  reads([
    ['25 декабря', '2023-12-25'],
    ['25 декабря 18:46', '2023-12-25T18:46:00'],
    ['Jan 5', '2024-01-05'],
    ['29 февраля', '2020-02-29'],
    ['сегодня', '2024-01-11'],
    ['вчера в 18:46', '2024-01-10T18:46:00'],
    ['18:46, вчера', '2024-01-10T18:46:00'],
    ['Позавчера, 09:00', '2024-01-09T09:00:00'],
    ['Yesterday at 6:46 PM', '2024-01-10T18:46:00'],
    ['Monday at 3:10 PM', '2024-01-08T15:10:00'],
    ['сегодня, 5 января 2024', '2024-01-05'],
    ['3 часа назад', '2024-01-10T22:30:00+03:00'],
    ['час назад', '2024-01-11T00:30:00+03:00'],
    ['полчаса назад', '2024-01-11T01:00:00+03:00'],
    ['1 ч. 20 мин. назад', '2024-01-11T00:10:00+03:00'],
    ['только что', '2024-01-11T01:30:00+03:00'],
    ['2 дня назад', '2024-01-09'],
    ['неделю назад', '2024-01-04'],
    ['2 месяца назад', '2023-11-11'],
    ['posted an hour ago', '2024-01-11T00:30:00+03:00'],
    ['5m ago', '2024-01-11T01:25:00+03:00'],
    ['vor 2 Tagen', '2024-01-09'],
    ['il y a 3 heures', '2024-01-10T22:30:00+03:00'],
  ]);
});

describe('what is no date', () => {
  const texts = ['', 'скоро', 'n/a', '2024', 'март 2024', '18:46', '31.02.2024', '30 февраля 2024', '0000-00-00'];
  const lookalikes = ['1.2.10', '192.168.10.12', '10.11.12.13', '7707083893', '5 out of 10', '12.50', '8-800-12-12-12'];
  const vague = ['long ago', 'несколько дней назад', '99999999999 лет назад', 'Monday', 'constructor'];
  reads([...texts, ...lookalikes, ...vague].map((text) => [text, undefined]));
});

test('a time with no offset is placed in the zone, summer time included', () => {
  expect(toInstant('2024-07-01T12:00:00', 'Europe/Berlin')).toBe(Date.parse('2024-07-01T10:00:00Z'));
  expect(toInstant('2024-03-31T01:30:00', 'Europe/Berlin')).toBe(Date.parse('2024-03-31T00:30:00Z'));
  expect(toInstant('2024-03-31T03:30:00', 'Europe/Berlin')).toBe(Date.parse('2024-03-31T01:30:00Z'));
  expect(toInstant('2024-01-01', '+03:00')).toBe(Date.parse('2023-12-31T21:00:00Z'));
  expect(toInstant('2024-01-01T00:00:00-05:00', '+03:00')).toBe(Date.parse('2024-01-01T05:00:00Z'));
});

test('any day is read back as each locale spells it', () => {
  const locales = 'ru uk be bg en-US en-GB de fr es pt it pl cs nl sv ro tr id hu fi el ja zh ko'.split(' ');
  const formats = locales.flatMap((locale) =>
    ['long', 'medium'].map((dateStyle) => [locale, new Intl.DateTimeFormat(locale, { dateStyle, timeZone: 'UTC' })]),
  );
  const days = fc.date({ min: new Date('1950-01-01'), max: new Date('2099-01-01'), noInvalidDate: true });
  fc.assert(
    fc.property(days, fc.constantFrom(...formats), (date, [locale, { format }]) => {
      expect(readDate(format(date), { locale }), format(date)).toBe(date.toISOString().slice(0, 10));
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test('any text gives a real date or nothing', () => {
  const pieces = '0 1 05 12 31 99 2024 . - / : , T Z + мая mar ago назад вчера час pm msk в'.split(' ').concat(' ');
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 16, size: 'max' }), (parts) => {
      const iso = readDate(parts.join(''), hints);
      if (iso) expect(toInstant(iso, 'UTC'), iso).not.toBeNaN();
    }),
    { seed: 1, numRuns: 5000 },
  );
});
