import { expect, test } from 'vitest';
import { isArticle } from '../../src/extract/is-article.ts';
import { mainContent } from '../../src/extract/main-text.ts';
import { parseHtml } from '../../src/html/parse.ts';

const repeat = (count, write) => Array.from({ length: count }, (_, i) => write(i)).join('');
const sentence = 'Городской совет решил восстановить старый мост, который уже три года закрыт для движения. ';
const menu = `<div class="menu">${repeat(8, (i) => `<a href="/s${i}/">Раздел ${i}</a> `)}</div>`;
const headlines = (count) =>
  `<ul>${repeat(count, (i) => `<li><a href="/n/${i}">Совет принял решение номер ${i} о мосте</a>`)}</ul>`;
const cards = repeat(
  10,
  (i) =>
    `<article><h2><a href="/n/${i}">Новость ${i}</a></h2><time>05.03.2024</time><p>${sentence.repeat(2)}</p><a href="/n/${i}">Далее</a></article>`,
);
const story = (paragraphs) => `<h1>Мост откроют осенью</h1>${repeat(paragraphs, () => `<p>${sentence.repeat(2)}</p>`)}`;

function keeps(path, body) {
  const root = parseHtml(`<title>Вестник</title>${menu}${body}<footer>${sentence}</footer>`);
  const url = `https://gazette.example${path}`;
  return isArticle(root, { url, text: mainContent(root, { url }).text });
}

test.each([
  ['an article', '/news/bridge', story(5)],
  ['an article before a long list of others', '/n/1', story(2) + headlines(40)],
  [
    'a brief before a long list of others',
    '/n/1',
    `<h1>Мост</h1><time>05.03.2024</time><p>${sentence}</p>${headlines(20)}`,
  ],
  ['an article after a long list of others', '/n/1', headlines(40) + story(2)],
  ['a one-line notice', '/notice', `<h1>Объявление</h1><p>${sentence}</p>`],
  ['an article named by a parameter', '/?p=12', story(3)],
  ['an article under a category', '/category/city/bridge', story(3)],
  ['an article at an address like a section', '/archives/123', story(5)],
  ['a site of one page', '/', story(8)],
  ['a table', '/prices', `<h1>Цены</h1><table>${repeat(20, (i) => `<tr><td>Товар ${i}<td>${i} ₽`)}</table>`],
  [
    'a forum thread',
    '/t/1',
    `<h1>Мост</h1>${repeat(8, (i) => `<div><a href="/u/${i}">user${i}</a><p>${sentence}</p></div>`)}`,
  ],
])('%s is kept', (_, path, body) => expect(keeps(path, body)).toBe(true));

test.each([
  ['a home page', '/', `<h1>Вестник</h1><p>${sentence}</p>${cards}`],
  ['a home page of links', '/index.html?utm_source=x', '<h1>Вестник</h1>'],
  ['a section of cards', '/politics/', `<h1>Политика</h1>${cards}`],
  ['a section with an introduction', '/politics/', `<h1>Политика</h1><p>${sentence.repeat(2)}</p>${cards}`],
  ['a section of headlines', '/city', `<h1>Город</h1>${headlines(10)}`],
  ['a section of short links', '/city', `<h1>Город</h1>${repeat(10, (i) => `<p><a href="/n/${i}">Новость ${i}</a>`)}`],
  ['a tag with one article', '/tag/bridge/', `<h1>Мост</h1>${headlines(1)}`],
  ['a later page', '/news/page/2/', cards],
  [
    'a section that calls itself an article',
    '/politics/',
    `<meta property="og:type" content="article"><h1>Политика</h1>${cards}`,
  ],
])('%s is not', (_, path, body) => expect(keeps(path, body)).toBe(false));
