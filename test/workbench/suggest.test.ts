import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseExact } from '../../src/html/parse-exact.ts';
import { findAll } from '../../src/html/tree.ts';
import { parseIni } from '../../src/protocol/ini.ts';
import { guessType } from '../../src/workbench/suggest/guess.ts';
import { suggestForJson } from '../../src/workbench/suggest/json.ts';
import { findNext } from '../../src/workbench/suggest/pager.ts';
import { point } from '../../src/workbench/suggest/point.ts';
import { selectElements, selectorForAll } from '../../src/workbench/suggest/selectors.ts';
import { suggestForHtml } from '../../src/workbench/suggest/suggest.ts';
import { addDraft, readWritten, removeAt, replaceRecipe } from '../../src/workbench/suggest/write.ts';

const times = (count, write) => Array.from({ length: count }, (_, i) => write(i + 1)).join('\n');
const menu = `<nav><ul>${times(30, (i) => `<li><a href="/s/${i}">Section number ${i}</a></li>`)}</ul></nav>`;
const site = (main) => parseExact(`<body>${menu}<div id="content">${main}</div><footer>${menu}</footer>`);
const product = (i) => `<div class="card product ${i % 2 ? 'odd' : 'even'} css-1x9z${i}" data-id="p${i}">
  <h3><a href="/p/${i}">Kettle, model ${i}</a></h3> <span class="price">$${i}9.50</span>
  <span class="added">0${i}.03.2024</span> <p>Maker: Works ${'ABCDEFGH'[i]}</p> <button>Buy</button></div>`;
const shop = `${times(6, product)}<div class="pager"><b>1</b> <a href="?p=2">2</a> <a class="next" href="?p=2">Next</a></div>`;

describe('suggest', () => {
  test('proposes the item, its typed fields and the pager, and passes over the longer menu', () => {
    expect(suggestForHtml(site(shop))).toEqual({
      rows: { each: 'div.product', key: './@data-id', title: 'h3 a', next: 'a.next' },
      columns: [
        { name: 'Price', type: 'number', select: '.price' },
        { name: 'Added', type: 'datetime', select: '.added' },
        { name: 'Maker', type: 'string', label: 'Maker' },
        { name: 'Link', type: 'string', select: 'h3 a', attr: 'href' },
      ],
    });
  });

  test("takes a grid's cards rather than its rows", () => {
    const root = site(times(3, (row) => `<div class="row">${times(2, (i) => product(row * 2 + i - 2))}</div>`));
    expect(selectElements(root, suggestForHtml(root).rows.each)).toHaveLength(6);
  });

  test("makes a post's message the row's text", () => {
    const post = (i) => `<article class="post"><a class="author" href="/u/${i}">user${i}</a>
      <time datetime="2024-03-0${i}T10:00:00Z">a while ago</time>
      <div class="body">${times(i, (n) => `<p>Paragraph ${n} of post ${i}, which says rather a lot about kettles.</p>`)}</div></article>`;
    expect(suggestForHtml(site(times(4, post)))).toEqual({
      rows: { each: 'article.post', text: '.body' },
      columns: [
        { name: 'Author', type: 'string', select: '.author' },
        { name: 'Date', type: 'datetime', select: 'time', attr: 'datetime' },
      ],
    });
  });

  test('joins values that an item has any number of', () => {
    const tags = (i) => times(i, (n) => `<a class="tag" href="/t/${n}">topic ${'abcdefgh'[i + n]}</a>`);
    const root = site(times(4, (i) => `<div class="story"><h2>Story ${'ABCDE'[i]}</h2>${tags(i)}</div>`));
    expect(suggestForHtml(root).columns).toEqual([{ name: 'Tag', type: 'string', select: '.tag', join: ',' }]);
  });

  test('reads a table by its headings', () => {
    const lines = times(4, (i) => `<tr><td>Чай ${'абвгд'[i]}<td>00${i}<td>1 29${i},50 ₽<td>${i % 2 ? 'да' : 'нет'}`);
    expect(
      suggestForHtml(site(`<table id="stock"><tr><th>Товар<th>Код<th>Цена [руб]<th>Есть${lines}</table>`)),
    ).toEqual({
      rows: { table: '#stock' },
      columns: [
        { name: 'Товар', type: 'string' },
        { name: 'Код', type: 'string' },
        { name: 'Цена руб', type: 'number', label: 'Цена [руб]' },
        { name: 'Есть', type: 'boolean' },
      ],
    });
  });

  test('finds a plain list of links', () => {
    const root = site(
      `<ul class="docs">${times(5, (i) => `<li><a href="/${i}.pdf">Order of the day, part ${i}</a></li>`)}</ul>`,
    );
    expect(suggestForHtml(root).rows).toEqual({ each: '.docs > li', title: 'a' });
  });

  test('reads text that lies loose in the item', () => {
    const root = site(
      `<ul>${times(5, (i) => `<li><a href="/${i}">Order of the day, part ${i}</a> — 0${i}.03.2024</li>`)}</ul>`,
    );
    expect(suggestForHtml(root).columns[0]).toEqual({
      name: 'Date',
      type: 'datetime',
      select: './text()[normalize-space()]',
    });
  });

  test('names no column as a built-in or a spare one of another type', () => {
    const root = site(
      `<table><tr><th>Depth<th>Number 1<th>Author${times(3, (i) => `<tr><td>deep ${'abcd'[i]}<td>x<td>Ann`)}</table>`,
    );
    expect(suggestForHtml(root).columns.map(({ name }) => name)).toEqual(['Depth (2)', 'Number 1 (2)', 'Author']);
  });

  test('finds no list in an article', () => {
    expect(
      suggestForHtml(site(times(12, (i) => `<p>${`Sentence ${i} of a long article. `.repeat(9)}</p>`))),
    ).toBeUndefined();
  });

  test('reads JSON', () => {
    const items = [1, 2].map((id) => ({ id, name: `n${id}`, price: { net: id }, 'in stock': true, at: '2024-03-05' }));
    expect(suggestForJson({ errors: [], data: { items }, paging: { next: '/api?page=2' } })).toEqual({
      rows: { each: '$.data.items[*]', key: '$.id', title: '$.name', next: '$.paging.next' },
      columns: [
        { name: 'In stock', type: 'boolean', select: '$["in stock"]' },
        { name: 'At', type: 'datetime', select: '$.at' },
        { name: 'Price net', type: 'number', select: '$.price.net' },
      ],
    });
  });

  test.each([
    [
      'very long',
      `<ul>${times(20_000, (i) => `<li class="hit"><a href="/${i}">Result ${i}</a> <i>$${i}</i></li>`)}</ul>`,
    ],
    [
      'very deep',
      `${'<div>'.repeat(3000)}${times(5, (i) => `<li class="hit"><a href="/${i}">Result ${i}</a> <i>$${i}</i></li>`)}`,
    ],
  ])('copes with a %s page', (_, html) => {
    expect(suggestForHtml(parseExact(html)).rows.each).toBe('li.hit');
  });
});

test.each([
  [['1 298,50 ₽', 'по запросу', '1,2 млн ₽'], 'number'],
  [['12 replies', '3 replies'], 'integer'],
  [['4.5 out of 5', '3 out of 5'], 'number'],
  [['8 мая 2020 г.', 'вчера в 18:46'], 'datetime'],
  [['да', 'нет'], 'boolean'],
  [['Model 3', 'Model 5'], 'string'],
  [['0012345', '7700123'], 'string'],
  [['+7 495 123 45 67'], 'string'],
  [['The budget for 5 March 2024 was passed at last'], 'string'],
  [['word '.repeat(40)], 'text'],
])('guesses the type of %j', (texts, type) => expect(guessType(texts)).toBe(type));

test.each([
  ['<a rel="next" href="/2">2</a>', 'a[rel=next]'],
  ['<ul class="pagination"><li class="next"><a href="/2">›</a><li class="last"><a href="/9">»</a></ul>', '.next a'],
  ['<div class="pager"><a href="/1">Назад</a> <a href="/3">Вперёд</a></div>', '.pager a:contains("Вперёд")'],
  ['<p class="pages"><span class="current">1</span> <a href="/2">2</a> <a href="/3">3</a></p>', '.pages .current + a'],
  ['<a rel="next" href="glossary.html">Next</a>', undefined],
  ['<article><a href="/story">Далее</a></article><a class="slider-next" href="/x">›</a>', undefined],
])('finds the next page in %s', (html, selector) => expect(findNext(site(html))).toBe(selector));

describe('selectors', () => {
  test.each([
    ['<li class="Card_root__a8Kd2">', 'li[class*=Card_root__]'],
    ['<li class="flex mt-4" itemprop="review">', 'li[itemprop=review]'],
    ['<li class="gTFxvH" id="post_1042">', 'li[id^=post_]'],
  ])('leave out the generated and styling names of %s', (tag, selector) => {
    const root = site(`<ul>${tag}a${tag}b</ul>`);
    expect(selectorForAll(selectElements(root, '#content li'), root)).toBe(selector);
  });

  const tree = fc.letrec((tie) => ({
    html: fc
      .array(
        fc.tuple(
          fc.constantFrom('div', 'span', 'a', 'x:y', 'h2', 'li'),
          fc.oneof(fc.constantFrom('', 'item', 'a:b', '1st', 'цена', 'w-1/2', 'mt-2 odd'), fc.string()),
          fc.oneof({ maxDepth: 3 }, fc.constantFrom('text', '$5', 'Price: 7', 'Next'), tie('html')),
        ),
        { maxLength: 4 },
      )
      .map((parts) =>
        parts
          .map(([tag, name, inner]) => `<${tag} class="${name}" id="${name}" href="/${name}">${inner}</${tag}>`)
          .join(''),
      ),
  })).html;

  test('find the element that they were made for, whatever its names', () => {
    const property = fc.property(tree, fc.nat(), (html, at) => {
      const root = parseExact(html);
      const all = findAll(root, () => true);
      const element = all[at % all.length];
      expect(selectElements(root, selectorForAll([element], root))).toContain(element);
      const draft = suggestForHtml(root);
      if (draft) expect(readWritten(addDraft('', draft)).each).toBe(draft.rows.each);
    });
    fc.assert(property, { seed: 8, numRuns: 300 });
  });
});

describe('pointing', () => {
  const click = (root, params, selector, role = 'auto') =>
    addDraft(params, point(selectElements(root, selector).at(-1), root, role, readWritten(params)));

  test('takes the item, then values, then any link of the pager', () => {
    const root = site(`<h1>Kettles</h1>${shop}`);
    const clicks = ['.price', '.price', '.price', '.product p', 'h1', '.pager a:not(.next)'];
    expect(clicks.reduce((params, selector) => click(root, params, selector), 'delay = 1')).toBe(
      `delay = 1

[rows]
each = div.product
key = ./@data-id
title = h3 a
next = a.next

[column Price]
type = number
select = .price

[column Maker]
label = Maker

[column Name]
select = h1
from = page
`,
    );
  });

  test("takes a table's column by a cell or by its heading", () => {
    const root = site(`<table><tr><th>Name<th>Qty${times(3, (i) => `<tr><td>Bolt ${'abcd'[i]}<td>${i}`)}</table>`);
    const params = ['td', 'td', 'th:first-child'].reduce((params, selector) => click(root, params, selector), '');
    expect(params).toBe('[rows]\ntable = #content > table\n\n[column Qty]\ntype = integer\n\n[column Name]\n');
  });

  test('says so when the click cannot mean what was asked', () => {
    const root = site(`<h1>Kettles</h1>${shop}`);
    const params = click(root, '', '.price');
    expect(click(root, params, '.product h3 a', 'open')).toContain('open = h3 a');
    expect(() => click(root, params, '.price', 'open')).toThrow('not a link');
    expect(() => click(root, params, 'h1', 'title')).toThrow('inside one of the outlined items');
  });
});

describe('writing', () => {
  const typed =
    '# mine\ndelay = 1\n[Rows]\n  Table: table,\n    .other\n  # why\n[column A]\nselect = b\n\n[login]\nuser = me\n';

  test("keeps the analyst's other lines and indents", () => {
    expect(addDraft(typed, { rows: { next: 'a' }, columns: [] })).toBe(typed.replace('  # why', '  next = a\n  # why'));
    expect(readWritten(addDraft(typed, { rows: { each: 'li' }, columns: [] }))).toEqual({
      each: 'li',
      columnNames: ['A'],
    });
  });

  test('replaces only the recipe', () => {
    const headings = parseIni(replaceRecipe(typed, { rows: { each: 'li' }, columns: [] })).map(
      ({ heading }) => heading,
    );
    expect(headings).toEqual(['DEFAULT', 'login', 'rows']);
  });

  test('removes a section or one key', () => {
    expect(removeAt(typed, 7)).toBe(typed.replace('[column A]\nselect = b\n', ''));
    expect(removeAt(typed, 4)).toBe(typed.replace('  Table: table,\n    .other\n', ''));
  });
});
