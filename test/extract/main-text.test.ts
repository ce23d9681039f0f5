import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { extract } from '../../src/extract/extract.ts';
import { mainContent } from '../../src/extract/main-text.ts';
import { parseHtml } from '../../src/html/parse.ts';
import { parseExact } from '../../src/html/parse-exact.ts';
import { findAll } from '../../src/html/tree.ts';

const url = 'https://site.example/a/1';
const fixture = (name: string) => readFileSync(`test/fixtures/main-text/${name}.html`, 'utf8');
const textOf = (html: string) => mainContent(parseHtml(html), { url }).text;

const pages = {
  'article-with-comments': {
    with: [
      'reopened to traffic',
      'drivers\nThe toll stays the same.\nCyclists',
      'Vehicle\tToll\nCar\t2.50',
      'withdrawn',
    ],
    without: ['cookies', 'Weather', 'a draft', 'Facebook', 'About time', 'six months', 'cycle lane', 'Most read', '©'],
  },
  'article-with-comments-ru': {
    with: ['За неделю пшеница', 'Мукомолы обещают'],
    without: ['Главная', 'Комментарии', 'Каждый год', 'в районе', 'Посмотрим', 'поставщик', '©'],
  },
  'article-in-layout-table-ru': {
    with: ['В субботу', 'На первом этаже', 'По словам директора', 'Вход свободный.'],
    without: ['Контакты', 'Экономика', 'Читайте также', 'Автобусы', '©'],
  },
  'forum-ru': {
    with: ['Третий день', 'Начните со свечей', 'А топливо зимнее?', 'Всем спасибо'],
    without: ['Регистрация', 'Цитировать', 'Часовой пояс'],
  },
  'reviews-ru': {
    with: ['Чистый номер', 'Заселения ждали', 'Всё хорошо.', 'За свои деньги'],
    without: ['Рестораны', 'Похожие', '©'],
  },
  'thread-of-comments': { with: ['My third kettle', 'for the stove', 'the switch'], without: ['Log in', 'Privacy'] },
  product: {
    with: ['Trail flask 750 ml', '$24.00', 'double-walled', 'Weight\t410 g'],
    without: ['Tents', 'Add to cart', 'Camp mug', 'newsletter'],
  },
  manual: {
    with: ['Rotating logs\nA log', 'if log.size > limit:\n    log.rotate()', 'Options\nkeep', 'Unit\tBytes\nKB\t1000'],
    without: ['Installing', '¶', 'Found a bug'],
  },
  listing: { with: ['Night baker\nFour shifts', 'Van driver', 'from home'], without: ['About us', '©'] },
};

describe.each(Object.entries(pages))('%s', (name, snippets) => {
  test('keeps the content and nothing around it', () => {
    const text = textOf(fixture(name));
    expect(snippets.with.filter((snippet) => !text.includes(snippet))).toEqual([]);
    expect(snippets.without.filter((snippet) => text.includes(snippet))).toEqual([]);
  });

  test('gives the same text from the exact parse', () => {
    expect(mainContent(parseExact(fixture(name)), { url }).text).toBe(textOf(fixture(name)));
  });
});

describe('a tiny page', () => {
  const menu = '<nav><a href="/">Home</a> <a href="/b">About</a></nav>';
  const footer = '<footer>© 2024 Example Ltd</footer>';

  test.each([
    ['<h1>Notice</h1><p>Closed on Monday.</p>', 'Notice\nClosed on Monday.'],
    [`${menu}<h1>Page 2</h1><p>Body of page two.</p>${footer}`, 'Page 2\nBody of page two.'],
    ['<h1>Список</h1><p>Первый абзац.</p><ul><li>один</li><li>два</li></ul>', 'Список\nПервый абзац.\nодин\nдва'],
    [`${menu}<main><table><tr><th>Code<th>Rate<tr><td>USD<td>91.2</table></main>${footer}`, 'Code\tRate\nUSD\t91.2'],
    ['<p>One <span hidden>unseen </span>sentence.</p>', 'One sentence.'],
    ['just text', 'just text'],
    [menu, 'Home About'],
    ['<noscript>You need to enable JavaScript to run this app.</noscript><div id="root"></div>', ''],
  ])('%s', (html, expected) => expect(textOf(html)).toBe(expected));
});

test('a long table of data under an introduction is kept whole', () => {
  const intro = '<p>This table lists each word that the language reserves, and the standards that reserve it too.</p>';
  const rows = Array.from({ length: 800 }, (_, n) => `<tr><td><code>WORD_${n}</code><td>reserved<td>non-reserved`);
  const text = textOf(`<div><h1>Key words</h1>${intro.repeat(6)}<table>${rows.join('')}</table></div>`);
  expect(text.match(/^WORD_\d+\treserved\tnon-reserved$/gm)).toHaveLength(800);
});

test("a layout's second copy of a paragraph is left out", () => {
  const lead = '<p>The harbour bridge reopened on Monday, after six months of repairs to its deck.</p>';
  const rest = '<p>Drivers will pay the same toll as before, and cyclists get a lane of their own.</p>';
  const text = textOf(`<article><h1>Bridge</h1><div>${lead}${rest}</div><div>${lead}${rest}</div></article>`);
  expect(text.match(/reopened|toll/g)).toEqual(['reopened', 'toll']);
});

test('a page that has its whole text in noscript gives that text', () => {
  const posts = Array.from({ length: 12 }, (_, n) => `Post ${n} says that the ferry leaves at nine, in any weather.`);
  expect(textOf(`<div id="app"></div><noscript><p>${posts.join('<p>')}</noscript>`)).toBe(posts.join('\n'));
});

test('keeps tells the nodes of the main content, with the pictures among them', () => {
  const html = fixture('article-with-comments')
    .replace('<h2>What', '<img src="deck.jpg"><h2>What')
    .replace('<nav>', '<img src="logo.png"><nav>');
  const root = parseHtml(html);
  const { keeps } = mainContent(root, { url });
  const kept = findAll(root, keeps).map((element) => element.attr('src') ?? element.name);
  expect(kept).toEqual(expect.arrayContaining(['body', 'article', 'deck.jpg', 'li', 'td']));
  expect(kept.filter((name) => ['head', 'logo.png', 'nav', 'section', 'footer'].includes(name))).toEqual([]);
});

test('extract gives the text and the metadata of bytes', () => {
  const html = fixture('article-with-comments');
  expect(extract(Buffer.from(html), { url })).toMatchObject({
    text: textOf(html),
    title: 'Harbour bridge reopens after repairs',
    published: expect.stringMatching(/^2024-03-05/),
    language: 'en',
  });
});
