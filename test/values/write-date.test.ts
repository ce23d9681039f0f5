import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UserError } from '../../src/messages/text.ts';
import { dateReader, dateWriter, defaultDatePattern } from '../../src/values/write-date.ts';

const { en, ru } = defaultDatePattern;

test.each([
  [en, 'UTC', '2020-12-10T13:00:54Z', '12/10/2020 01:00:54 PM'],
  [en, 'UTC', '2020-12-10T00:05:00Z', '12/10/2020 12:05:00 AM'],
  [ru, 'Europe/Moscow', '2024-03-05T22:30:00-05:00', '06.03.2024 06:30:00'],
  [ru, 'America/New_York', '2024-07-01T12:00:00Z', '01.07.2024 08:00:00'],
  [ru, 'UTC+5:30', new Date('2024-07-01T12:00:00Z'), '01.07.2024 17:30:00'],
  [ru, 'МСК', '2024-07-01T12:00:00Z', '01.07.2024 15:00:00'],
  [ru, 'America/New_York', '2024-03-05', '05.03.2024 00:00:00'],
  [ru, 'America/New_York', '2024-03-10T02:30:00', '10.03.2024 02:30:00'],
  ["yyyy-MM-dd'T'HH:mm:ss.SSSZZ", 'Asia/Yekaterinburg', '2024-03-05T10:00:00Z', '2024-03-05T15:00:00.000+05:00'],
  ['EEE, d MMM yy H:mm ZZZ', '-03:30', '2024-03-05T10:00:00Z', 'Tue, 5 Mar 24 6:30 -0330'],
  ['YYYY-MM-DDTHH:mm', 'UTC', '2024-03-05', '2024-03-05T00:00'],
  ['M/d/yyyy h:mm tt', 'UTC', '2024-03-05T18:46:00', '3/5/2024 6:46 PM'],
  ['ДД.ММ.ГГГГ г. чч:мм', 'UTC', '2024-03-05T18:46:00', '05.03.2024 г. 18:46'],
  [ru, 'UTC', new Date(Number.NaN), ''],
])('%s in %s spells %s', (pattern, zone, date, text) => expect(dateWriter({ pattern, zone })(date)).toBe(text));

test("with no zone, a moment is shown on the machine's clock", () => {
  expect(dateWriter({ pattern: ru })(new Date(2024, 2, 5, 18, 46))).toBe('05.03.2024 18:46:00');
});

test.each([
  ['dd.mm.yyyy', /month is MM/],
  ['dd.mm.yyyy HH:mm', /month is MM/],
  ['dd.MM.yyyy HH:MM', /month is MM/],
  ['dd.MM.yyyy hh:mm', /write HH/],
  ['iso', /"i" stands for nothing/],
  ["dd 'of MM", /quote/],
  ['', /no part/],
])('the pattern "%s" is refused', (pattern, cause) => {
  expect(() => dateWriter({ pattern })).toThrow(UserError);
  expect(() => dateWriter({ pattern })).toThrow(cause);
});

test.each(['Moscow', 'Europe/Moskva', '+25:00'])('the zone %s is refused', (zone) => {
  expect(() => dateWriter({ pattern: ru, zone })).toThrow(/is not a time zone/);
});

test('a reader takes only what its pattern spells', () => {
  for (const text of ['31.02.2024 00:00:00', '05.03.2024 24:00:00', '05/03/2024 00:00:00', '05.03.2024', '']) {
    expect(dateReader(ru)(text), text).toBeUndefined();
  }
  expect(dateReader('d MMMM yyyy')('5 March 2024')).toBe('2024-03-05');
});

const moments = fc.date({ min: new Date('1972-01-01'), max: new Date('2060-01-01'), noInvalidDate: true });

test('what is written is read back', () => {
  fc.assert(
    fc.property(moments, fc.constantFrom(en, ru, 'yyMMddHHmmss', 'EEEE (d MMM y) h:m:s a'), (date, pattern) => {
      const iso = date.toISOString().slice(0, 19);
      expect(dateReader(pattern)(dateWriter({ pattern })(iso))).toBe(iso);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('a moment is written as Intl writes it in that zone', () => {
  const zones = fc.constantFrom('Europe/Moscow', 'America/St_Johns', 'Asia/Kathmandu', 'Australia/Lord_Howe');
  fc.assert(
    fc.property(moments, zones, (date, zone) => {
      const written = dateWriter({ pattern: 'yyyy-MM-dd HH:mm:ss', zone })(date);
      expect(written).toBe(date.toLocaleString('sv', { timeZone: zone }));
    }),
    { seed: 1, numRuns: 200 },
  );
});
