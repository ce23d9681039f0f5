import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseJson } from '../../src/html/json.ts';
import { parseExact } from '../../src/html/parse-exact.ts';
import { parseIni } from '../../src/protocol/ini.ts';
import { identify } from '../../src/recipe/identity.ts';
import { readItems } from '../../src/recipe/items.ts';
import { JsonPart } from '../../src/recipe/query.ts';
import { readyScraper } from '../../src/recipe/ready-scraper.ts';
import { compileRecipe } from '../../src/recipe/recipe.ts';
import { compileRegex, tooSlow } from '../../src/recipe/regex.ts';
import { builtInColumns } from '../../src/sdk/built-in.ts';
import { readParams } from '../../src/sdk/read-params.ts';

function compile(text) {
  const { sections } = readParams([parseIni(text)], readyScraper);
  return compileRecipe(sections('rows')[0], sections('column'), builtInColumns);
}

const hints = { locale: 'ru', zone: 'Europe/Moscow', nowMs: Date.parse('2025-01-10T12:00:00Z') };

function read(recipe, page) {
  const root = /^[[{]/.test(page) ? new JsonPart(parseJson(page)) : parseExact(page);
  const observer = { searched() {}, rejected() {} };
  return readItems(compile(recipe), { url: 'https://shop.example/a/', root, hints }, observer);
}

const values = (recipe, page) => read(recipe, page).items.map((item) => item.values);
const cell = (keys, page) => values(`[column X]\n${keys.replaceAll(' | ', '\n')}`, page)[0].X;

describe('a column', () => {
  test.each([
    ['select = ul', '<ul><li>один</li><li>два</li></ul>', 'один два'],
    ['select = ul | type = text', '<ul><li>один</li><li>два</li></ul>', 'один\nдва'],
    ['select = p', '<p><b>П</b>ривет<script>x()</script></p><p>no', 'Привет'],
    ['select = li | join = ", "', '<li>a<li><li>b', 'a, b'],
    ['select = li | join = \\n | regex = \\d+', '<li>a1<li>b<li>c2', '1\n2'],
    ['select = p\u00a0b[title=“a b”]', '<p><b title="a b">c', 'c'],
    ['select = "p #a"', '<p><b id=a>c', 'c'],
    ['select = //p/text()', '<p> <b>a</b> b', 'b'],
    ['select = a | attr = href', '<base href=/b/><a href="c#d">', 'https://shop.example/b/c#d'],
    ['select = a | attr = href | regex = (\\d+)', '<a href=/7>', '7'],
    ['select = input | attr = checked | type = boolean', '<input checked>', true],
    ['select = meta[name=w] | type = number', '<meta name=w content=3.350>', 3.35],
    ['select = script | regex = "id":(\\d+) | type = integer', '<script>a={"id":5}</script>', 5],
    ['select = p | type = number', '<p>1&nbsp;298,50 ₽', 1298.5],
    ['select = p | type = number', '<p>по запросу', undefined],
    ['select = p | type = number', '<p>3.350', 3350],
    ['select = p | type = number | locale = en_US', '<p>3.350', 3.35],
    ['select = p | type = integer', '<p>0077123', '0077123'],
    ['select = p | type = datetime', '<p>вчера в 18:46', '2025-01-09T18:46:00'],
    ['select = p | type = datetime', '<p>25 декабря', '2024-12-25'],
    ['select = p | type = datetime', '<p><time datetime=2020-05-08>в мае</time>', '2020-05-08'],
    ['select = $.a | type = number', '{"a": "3.350"}', 3.35],
    ['select = $.a | type = number | locale = de', '{"a": 3.351}', 3.351],
    ['select = $.a | type = datetime', '{"a": 1700000000}', '2023-11-14T22:13:20Z'],
    ['select = $.a | type = boolean', '{"a": false}', false],
    ['select = $.a | join = ;', '{"a": [1, null, 12345678901234567890]}', '1;12345678901234567890'],
    ['select = $.a | type = text', '{"a": "<p>a &amp; b</p><p>c</p>"}', 'a & b\nc'],
    ['label = first name', '{"first_name": "a"}', 'a'],
  ])('%s on %s', (keys, page, expected) => expect(cell(keys, page)).toBe(expected));

  test('with no selector fills from schema.org data, in the page or in each item', () => {
    const page = `<script type=application/ld+json>{broken</script>
      <script type=application/ld+json>{"@type": "Product", "sku": "007", "offers": {"price": "3.350"}}</script>`;
    expect(values('[column SKU]\n[column price]\ntype = number', page)).toEqual([{ SKU: '007', price: 3.35 }]);
    const list = `${page}<li itemscope><b itemprop=price>1,5</b><li>no price`;
    expect(values('[rows]\neach = li\n[column price]\ntype = number', list)).toEqual([{ price: 1.5 }, {}]);
  });
});

describe('a label', () => {
  test.each([
    '<table><tr><th>Срок<td>1<tr><th>Цена:<td>ok</table>',
    '<table><tr><td>Срок<td>1<td><b>ЦЕНА</b><td>:<td>ok</table>',
    '<table><tr><th>Срок<th>Цена<tr><td>1<td>ok</table>',
    '<table><tr><td>Цена, руб.<td>ok</table>',
    '<dl><dt>Цена доставки<dd>1<dt>Цена (с НДС)<dd>2<dt>Цена<dd>ok</dl>',
    '<p>Цена:&nbsp;ok',
    '<p>Цена — ok',
    '<p>Срок: 5 дней Цена: ok',
    '<p>Цена: <a href=/>ok</a><br>Срок: 1',
    '<p>Старая цена: 1; цена: ok; срок: 2',
    '<p>Срок: 10:30\nЦена: ok\nГород: Тверь',
    '<p><b>Цена:</b> ok <b>Срок:</b> 1',
    '<p><b>Цена</b>: <i>o</i>k, <b>Срок</b>: 1',
    '<p><b>Цена:</b><br>ok<br>more',
    '<div><span>Цена</span><span>ok</span></div>',
    '<div><div><span>Цена</span></div>\n<div>ok</div><div>no</div></div>',
    '<div>Цена:<div>ok</div></div>',
    '<nav><a href=/>Цена</a><a href=/>no</a></nav><h3>Цена</h3><p>no<p>Цена: ok',
    '<script>"Цена: no"</script><p><b>Це&shy;на</b> ok',
  ])('finds its value in %s', (page) => expect(cell('label = цена', page)).toBe('ok'));

  test.each([
    '<dl><dt>Цена<dd><dt>Срок<dd>1</dl>',
    '<table><tr><td>Цена<td><tr><td>Срок<td>1</table>',
    '<p><b>Цена:</b><br><b>Срок:</b> 1',
    '<p>Цена:<br>Срок: 1',
    '<div>Цена:</div><div>Срок: 1</div>',
    '<p>Цена доставки: 1',
    '<p>Наша цена вас удивит',
  ])("never takes another's value in %s", (page) => expect(cell('label = Цена', page)).toBeUndefined());

  test.each([
    ['label = Начало', '<p>Начало: 05.03.2024 10:30', '05.03.2024 10:30'],
    ['label = Цена', '<p>Цена: —</p><p>5', '—'],
    ['label = Сайт', '<p>Сайт: https://a.example/b', 'https://a.example/b'],
    ['label = Заказчик:', '<p>Заказчик: ООО «Пример», г. Тверь', 'ООО «Пример», г. Тверь'],
    ['label = Объем работ', '<p><b>Объём <i>работ</i>:</b> 5', '5'],
    ['label = Файл | attr = href', '<dl><dt>Файл<dd><a href=f.pdf>f</a></dl>', 'https://shop.example/a/f.pdf'],
    ['label = Автор | join = ;', '<dl><dt>Автор<dd>a<dd>b<dt>Год<dd>1</dl>', 'a;b'],
    ['label = ИНН | select = .seller', '<p>ИНН: 1<p class=seller>ИНН: 2', '2'],
  ])('%s on %s', (keys, page, expected) => expect(cell(keys, page)).toBe(expected));
});

describe('items', () => {
  test("of a table take their cells by any spelling of a heading's path", () => {
    const page = `<div id=t><table><tr><th rowspan=2>Товар<th colspan=2>Цена, ₽<th colspan=2>Остаток
      <tr><th>Розница<th>Опт<th>Розница<th>Опт<tr><td><a href=/1>Чай</a><td>1<td>2<td>3<td>4</table></div>`;
    const recipe = `[rows]\ntable = #t\n[column товар]\n[column Опт]\n[column Цена]\n[column A]\nlabel = Остаток / Опт
[column Цена Опт]\n[column B]\nlabel = Товар\nattr = href\n[column C]\nselect = td:nth-child(4)`;
    const expected = {
      товар: 'Чай',
      Опт: '2',
      Цена: '1',
      A: '4',
      'Цена Опт': '2',
      B: 'https://shop.example/1',
      C: '3',
    };
    expect(values(recipe, page)).toEqual([expected]);
  });

  test('of JSON come from an array with or without [*], even when they are arrays', () => {
    expect(values('[rows]\neach = $.a\n[column n]', '{"a": [{"n": 1}, {"N": 2}]}')).toEqual([{ n: '1' }, { n: '2' }]);
    expect(values('[rows]\neach = $[*]\n[column n]\nselect = $[1]', '[[1, 2]]')).toEqual([{ n: '2' }]);
  });

  test.each([
    ['.next', '<li class=next><a href="?p=2">»</a>', 'https://shop.example/a/?p=2'],
    ['//@data-url', '<button data-url=/more>', 'https://shop.example/more'],
    ['.next', '<span class=next>Next</span>', undefined],
    ['.next', '<a class=next href=#>Next</a>', undefined],
    ['$.next', '{"next": "?p=2"}', 'https://shop.example/a/?p=2'],
    ['$.next', '{"next": ""}', undefined],
    ['$.next', '{"next": false}', undefined],
  ])('go on by next = %s in %s', (selector, page, url) =>
    expect(read(`[rows]\nnext = ${selector}`, page).next?.url).toBe(url),
  );

  const ids = (page) => identify(read('[rows]\neach = li\n[column I]\nattr = id', page).items).map(({ id }) => id);

  test('never share an identity on a page, and keep theirs when the order changes', () => {
    const check = (texts) => {
      const found = ids(texts.map((text) => `<li>${text}`).join(''));
      expect(new Set(found).size).toBe(texts.length);
      expect(
        ids(
          texts
            .toReversed()
            .map((text) => `<li>${text}`)
            .join(''),
        ).sort(),
      ).toEqual(found.sort());
    };
    fc.assert(fc.property(fc.array(fc.constantFrom('a', 'b', 'a-2', '')), check), { seed: 1 });
  });

  test('that read the same are told apart by their cells', () => {
    expect(new Set([...ids('<li id=1>Get<li id=2>Get'), ...ids('<li id=3>Get<li id=4>Get')]).size).toBe(4);
  });
});

describe('a regex', () => {
  test.each([
    ['№\\s*(\\d+)', 'Лот № 15', '15'],
    ['г\\. (\\w+)', 'г. Тверь, ул.', 'Тверь'],
    ['\\bлот\\b.', 'плот. лот!', 'лот!'],
    ['([\\w-.]+)\\@', 'пиши: а-б.в@x', 'а-б.в'],
    ['(?i)ИНН\\:\\ (?P<n>\\d{2,3})', 'инн: 0123', '012'],
    ['{(\\p{Lu})}]', '{Я}]', 'Я'],
    ['(\\d+) ₽|\\$(\\d+)', '$5', '5'],
    ['(a)\\1(?=b)', 'aab', 'a'],
    ['x', 'y', undefined],
  ])('%s on %s', (source, text, expected) => expect(compileRegex(source)([text])).toEqual([expected]));

  test('that backtracks without end loses only the texts that make it so', () => {
    expect(compileRegex('^(a+)+$')(['aa', `${'a'.repeat(60)}!`, 'a'])).toEqual(['aa', tooSlow, 'a']);
  });
});

test.each([
  ['[rows]\neach = li\ntable = table', /line 3.*either "each" or "table"/, /строка 3.*либо each/],
  ['[rows]\n\neach = li[', /line 3: "each".*CSS/, /строка 3: «each».*CSS/],
  ['[rows]\nempty = $.[', /line 2.*JSONPath/, /строка 2.*JSONPath/],
  ['[rows]\neach = li  # checked', /line 2.*lines of their own/, /строка 2.*отдельной строкой/],
  ['[rows]\neech = li', /line 2.*"each"/, /строка 2.*«each»/],
  ['[colum A]', /line 1.*"column"/, /строка 1.*«column»/],
  ['[column A]\ntype = numbr', /line 2.*"number"/, /строка 2.*«number»/],
  ['[column A]\nselect = //a[', /line 2.*XPath/, /строка 2.*XPath/],
  ['[column A]\nregex = (a', /line 2.*regular expression/, /строка 2.*регулярном/],
  ['[column A]\nlocale = Russian', /line 2.*en-US/, /строка 2.*en-US/],
  ['[column A]\ntype = number\njoin = ,', /line 3.*only string and text/, /строка 3.*string и text/],
  ['[column published]\ntype = string', /line 2.*registered as datetime/, /строка 2.*с типом datetime/],
])('the mistake in %j is told by its line, in both languages', (recipe, en, ru) => {
  const text = { en: expect.stringMatching(en), ru: expect.stringMatching(ru) };
  expect(() => compile(recipe)).toThrow(expect.objectContaining({ text }));
});
