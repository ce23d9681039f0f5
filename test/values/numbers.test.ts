import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readBoolean } from '../../src/values/booleans.ts';
import { readInteger, readNumber } from '../../src/values/numbers.ts';

test.each([
  ['1\u00a0298,50 ₽', 1298.5],
  ['1\u202f298\u2009000', 1298000],
  ['$1,298.50', 1298.5],
  ['1.298,50 €', 1298.5],
  ["CHF 1'298.50", 1298.5],
  ['₹1,23,456', 123456],
  ['1.234.567', 1234567],
  ['1 298 руб. 5 коп.', 1298.05],
  ['от 500 до 700 руб.', 500],
  ['руб.500', 500],
  ['4,5 из 5', 4.5],
  ['.5', 0.5],
  ['0,125', 0.125],
  ['12%', 12],
  ['1,2 млн', 1200000],
  ['1,1 млн руб.', 1100000],
  ['15 тыс. просмотров', 15000],
  ['1 млн 200 тыс.', 1200000],
  ['1.2K', 1200],
  ['1,2К', 1200],
  ['3.4M views', 3400000],
  ['$5m', 5000000],
  ['2 billion', 2e9],
  ['1.5e3', 1500],
  ['5 m', 5],
  ['5 кг', 5],
  ['54 м²', 54],
  ['16MB', 16],
  ['5 km', 5],
  ['−5', -5],
  ['–5 °C', -5],
  ['-$5.25', -5.25],
  ['($1,200.00)', -1200],
  ['(12)', 12],
  ['Цена - 500', 500],
  ['Ту-154', 154],
  ['-0', 0],
  ['2024 100', 2024],
  ['по запросу', undefined],
  ['—', undefined],
  ['', undefined],
  ['05.03.2024', undefined],
  ['1e999', undefined],
  ['12345678901234567890', undefined],
])('%s is %s', (text, number) => expect(readNumber(text)).toBe(number));

test.each([
  ['3.350', 'de', 3350],
  ['3.350', 'ru-RU', 3350],
  ['3.350', 'en', 3.35],
  ['3.350', 'de_CH', 3.35],
  ['3,350', 'ru', 3.35],
  ['3,350', 'en-GB', 3350],
  ['0.350', 'de', 0.35],
  ['4.5', 'ru', 4.5],
  ['1 298,500', 'en', 1298.5],
])('%s in %s is %s', (text, locale, number) => expect(readNumber(text, { locale })).toBe(number));

test.each([
  ['1 298 шт.', 1298],
  ['1,2 млн', 1200000],
  ['5,00', 5],
  ['05', 5],
  ['ИНН 0274062111', '0274062111'],
  ['№ 12345678901234567890', '12345678901234567890'],
  ['4,5', undefined],
  ['нет', undefined],
])('the integer in %s is %s', (text, integer) => expect(readInteger(text)).toBe(integer));

test('any amount is read back as each locale spells it', () => {
  const locales = ['ru', 'uk', 'en-US', 'en-IN', 'de', 'de-CH', 'fr', 'es', 'es-MX', 'pt-BR', 'pl', 'sv', 'tr', 'ja'];
  const formats = locales.flatMap((locale) =>
    [{}, { style: 'currency', currency: 'EUR' }].map((style) => [locale, new Intl.NumberFormat(locale, style)]),
  );
  fc.assert(
    fc.property(fc.integer(), fc.constantFrom(...formats), (cents, [locale, { format }]) => {
      expect(readNumber(format(cents / 100), { locale }), format(cents / 100)).toBe(cents / 100);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test('any text gives a finite number or nothing', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'0123.,-−e $Kмлн()'), maxLength: 20 }), (text) => {
      expect(Number.isFinite(readNumber(text) ?? 0)).toBe(true);
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test('yes and no', () => {
  for (const text of ['yes', 'Да', ' ON ', '1', 'true', '✔️', 'В\u00a0наличии', 'https://schema.org/InStock']) {
    expect(readBoolean(text), text).toBe(true);
  }
  for (const text of ['no', 'НЕТ', 'off', '0', 'False', 'выкл.', 'Нет в наличии']) {
    expect(readBoolean(text), text).toBe(false);
  }
  for (const text of ['', 'maybe', '2', 'да нет', 'нет данных']) expect(readBoolean(text), text).toBeUndefined();
});
