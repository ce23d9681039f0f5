import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readMetadata } from '../../src/extract/metadata.ts';
import { parseHtml } from '../../src/html/parse.ts';
import { toInstant } from '../../src/values/iso-date.ts';

const nowMs = Date.parse('2025-01-10T12:00:00Z');
const en =
  '<p>The council voted on Tuesday to rebuild the old bridge, which has been closed to traffic for the last three years, and work is to start in the spring.</p>'.repeat(
    3,
  );
const ru =
  '<p>Городской совет решил восстановить старый мост, который уже три года закрыт для движения, и работы на нём начнутся весной, как только сойдёт лёд.</p>'.repeat(
    3,
  );
const menu = '<nav><a href="/">Главная</a> <a href="/news/">Новости</a> <a href="/about">Наша Редакция</a></nav>';

function read(html, url = 'https://www.gazette.example/news/bridge') {
  const root = parseHtml(html);
  return readMetadata(root, { url, nowMs, zone: 'Europe/Moscow' });
}

const jsonLd = (data) => `<script type="application/ld+json">${JSON.stringify(data)}</script>`;

/** A Russian news page with something in its head, above its article, under its headline or after its text. */
const page = ({ head = '', top = '', under = '', after = '', bottom = '', text = ru }) => `<html><head>
  <title>Мост откроют осенью — Вестник</title>${head}</head><body><header>${top}${menu}</header>
  <article><h1>Мост откроют осенью</h1>${under}${text}${after}</article>${bottom}
  <footer>© 2001–2025 Вестник</footer></body></html>`;

describe('title', () => {
  test.each([
    ['<title>Bridge to reopen | The Gazette</title><h1>Bridge to reopen</h1>', 'Bridge to reopen'],
    ['<title>The Gazette: news</title><h1>Bridge to reopen in the autumn</h1>', 'Bridge to reopen in the autumn'],
    [
      '<title>Bridge to reopen - Gazette</title><h1><a href="/">Gazette</a></h1><h2>Bridge to reopen</h2>',
      'Bridge to reopen',
    ],
    ['<title>Вестник :: Мост откроют осенью</title><div class="t">Мост откроют осенью</div>', 'Мост откроют осенью'],
    ['<title>Мост откроют осенью | Вестник</title>', 'Мост откроют осенью'],
    ['<title>Мост — это надолго | Вестник</title><h1>Мост — это надолго</h1>', 'Мост — это надолго'],
    [
      '<title>json — JSON encoder — Docs 3.11</title><h1><code>json</code> — JSON encoder<a href="#j">¶</a></h1>',
      'json — JSON encoder',
    ],
    ['<meta property="og:title" content="Tom &amp;amp; Jerry">', 'Tom & Jerry'],
    ['<svg><title>Icon</title></svg><h1>Мо\u00adст и\u0306од</h1>', 'Мост йод'],
    ['<title>7</title>', '7'],
    ['', ''],
  ])('%s', (html, title) => expect(read(html + en).title).toBe(title));
});

describe('author', () => {
  test.each([
    [{ head: '<meta name="author" content="Анна Петрова">' }, 'Анна Петрова'],
    [{ head: '<meta name="author" content="Quentin Okafor">', text: en }, 'Quentin Okafor'],
    [
      { head: jsonLd({ '@type': 'NewsArticle', author: [{ name: 'Ann Lee' }, { name: 'Bo Chan' }] }) },
      'Ann Lee; Bo Chan',
    ],
    [
      {
        head: jsonLd({
          '@graph': [
            { '@type': 'Article', author: { '@id': '#a' } },
            { '@id': '#a', name: 'Ann Lee' },
          ],
        }),
      },
      'Ann Lee',
    ],
    [
      { head: '<meta name="citation_author" content="Lee, Ann"><meta name="citation_author" content="Chan, Bo">' },
      'Ann Lee; Bo Chan',
    ],
    [{ under: '<div>Автор: Иван Петров</div>' }, 'Иван Петров'],
    [{ under: '<div>Текст: <a href="/p/1">Мария Ким</a>, <a href="/p/2">Олег Цой</a></div>' }, 'Мария Ким; Олег Цой'],
    [{ under: '<p>5 марта 2024, 10:15 | Автор: И. С. Петров, корреспондент</p>' }, 'И. С. Петров'],
    [{ under: '<span class="article__author">Гульнара Ахметова</span>' }, 'Гульнара Ахметова'],
    [{ under: '<div><span>05.03.2024 10:15</span> <span>Пётр СИНИЦЫН</span></div>' }, 'Пётр СИНИЦЫН'],
    [{ under: '<p>Фото: Олег Сидоров</p>', after: '<p>Автор: Анна Петрова</p>' }, 'Анна Петрова'],
    [{ after: '<p>Подготовила Анна Петрова</p>' }, 'Анна Петрова'],
    [{ after: '<p class="author">Анна Петрова</p>' }, 'Анна Петрова'],
    [{ under: '<p>By Ann Lee and Bo Chan, Staff Writers | May 5, 2024</p>', text: en }, 'Ann Lee; Bo Chan'],
    [{ under: '<p>Posted on May 5, 2024 by <a rel="author" href="/a">annlee</a></p>', text: en }, 'annlee'],
    [{ under: '<p class="byline">Von Ursula von Berg</p>' }, 'Ursula von Berg'],
    [{ under: '<span itemprop="author" itemscope><meta itemprop="name" content="Ann Lee"></span>' }, 'Ann Lee'],
    [{}, ''],
    [{ head: '<meta property="article:author" content="https://social.example/gazette">' }, ''],
    [{ head: '<meta name="author" content="admin">' }, ''],
    [{ under: '<figure><figcaption>Photo by Ann Lee</figcaption></figure>', text: en }, ''],
    [
      {
        bottom: '<div class="comments"><div class="comment"><b class="author">Иван Петров</b> Давно пора.</div></div>',
      },
      '',
    ],
    [{ bottom: '<aside><a href="/x">Другая новость</a> <span class="author">Иван Петров</span></aside>' }, ''],
  ])('%j', (parts, author) => expect(read(page(parts)).author).toBe(author));
});

describe('published', () => {
  const stated = (name, date) => `<meta property="article:${name}_time" content="${date}">`;
  const today = '<div class="date">Пятница, 10 января 2025</div>';
  const script = '<script>var built = "2023-07-01T00:00:00Z";</script>';

  test.each([
    [{ head: stated('published', '2024-03-05T23:30:00-05:00') }, '2024-03-05T23:30:00-05:00'],
    [{ head: jsonLd({ '@type': 'Article', datePublished: '2024-03-05', dateModified: '2024-06-01' }) }, '2024-03-05'],
    [{ head: '<meta name="date" content="2024-03-05">' }, '2024-03-05'],
    [{ under: '<time datetime="2024-03-05T10:15+03:00">5 марта</time>' }, '2024-03-05T10:15:00+03:00'],
    [{ under: '<meta itemprop="datePublished" content="2024-03-05">' }, '2024-03-05'],
    [{ under: '<div>05.03.2024</div>' }, '2024-03-05'],
    [{ under: '<div><span>05.03.2024</span> <span>10:15</span></div>' }, '2024-03-05T10:15:00'],
    [{ under: '<div class="date"><b>8</b> <i>мая</i> <i>2020 г.</i></div>' }, '2020-05-08'],
    [{ under: '<div>вчера в 18:46</div>' }, '2025-01-09T18:46:00'],
    [{ under: '<div>Сегодня, 09:05</div>' }, '2025-01-10T09:05:00'],
    [{ under: '<div>3 часа назад</div>' }, '2025-01-10T12:00:00+03:00'],
    [{ under: '<div>25 декабря</div>' }, '2024-12-25'],
    [{ under: '<div>25 декабря</div>', after: '<p>Опубликовано: 25.12.2019</p>' }, '2019-12-25'],
    [{ under: '<dl><dt>Окончание подачи заявок<dd>05.01.2025 10:00</dl>' }, ''],
    [
      { under: '<div>3 часа назад</div>', head: stated('modified', '2025-01-10T21:00:00+10:00') },
      '2025-01-10T19:00:00+10:00',
    ],
    [{ under: '<div>03/05/2024</div>', text: en }, '2024-03-05'],
    [{ under: '<div>03/05/2024</div>' }, '2024-05-03'],
    [{ after: '<p>Опубликовано: 13 авг. 2005</p>' }, '2005-08-13'],
    [{ under: '<p>Обновлено 1 июня 2024</p><p>Опубликовано 5 марта 2024</p>' }, '2024-03-05'],
    [
      {
        under: '<p>Updated <time datetime="2024-06-01">June 1, 2024</time></p>',
        head: stated('published', '2024-03-05'),
      },
      '2024-03-05',
    ],
    [{ top: today, head: script, under: '<span>5 марта 2024</span>' }, '2024-03-05'],
    [
      { under: '<span>5 марта 2024</span>', bottom: '<aside><time datetime="2024-12-01">1 декабря</time></aside>' },
      '2024-03-05',
    ],
    [{ top: today, head: script }, ''],
    [{ top: '<div>Сегодня 9 января 2025</div>' }, ''],
    [{ top: '<div class="date">3 мая 2021</div>' }, ''],
    [{ bottom: '<div class="comments"><div class="comment"><time>05.03.2024</time> Давно пора.</div></div>' }, ''],
    [
      {
        bottom: '<aside><ul><li><a href="/x">Другая новость</a> <span class="date">05.03.2024</span></li></ul></aside>',
      },
      '',
    ],
    [{ under: '<p>Мост построили 12 апреля 1998 года, и с тех пор его ни разу не чинили.</p>' }, ''],
    [{ under: '<p>Приём заявок до 1 марта 2026</p>' }, ''],
    [{ head: stated('published', '0001-01-01T00:00:00Z') + stated('modified', '2024-06-01') }, ''],
    [{ head: stated('published', '1970-01-01T00:00:00Z') }, ''],
  ])('%j', (parts, published) => expect(read(page(parts)).published).toBe(published));

  test('the address gives the day when the page does not', () => {
    expect(read(page({}), 'https://gazette.example/2024/03/05/bridge/').published).toBe('2024-03-05');
    expect(read(page({}), 'https://gazette.example/item/120240305').published).toBe('');
  });
});

describe('language', () => {
  test.each([
    ['', ru, 'ru'],
    ['en', ru, 'ru'],
    ['ru', en, 'en'],
    ['', en, 'en'],
    ['', 'Мост откроют осенью', 'ru'],
    [
      'ru',
      'Міська рада вирішила відновити старий міст, який вже три роки закритий для руху, і роботи почнуться навесні.',
      'uk',
    ],
    ['', 'Қалалық кеңес үш жылдан бері жабық тұрған ескі көпірді қалпына келтіру туралы шешім қабылдады.', 'kk'],
    ['bg', 'Общинският съвет реши да възстанови стария мост.', 'bg'],
    [
      'en-US',
      'Der Rat hat beschlossen, die alte Brücke zu erneuern, die seit drei Jahren für den Verkehr nicht offen ist.',
      'de',
    ],
    ['', 'Le conseil a décidé de reconstruire le vieux pont, qui est fermé depuis trois ans pour des travaux.', 'fr'],
    ['', '市議会は古い橋の再建を決めました。', 'ja'],
    ['', '市议会决定重建这座老桥。', 'zh'],
    ['sw', 'Baraza la jiji limeamua kujenga upya daraja la zamani.', 'sw'],
    ['pt-BR', '404', 'pt'],
    ['', '404', ''],
  ])('labelled "%s": %s', (label, text, language) => {
    expect(read(`<html lang="${label}"><body>${text}`).language).toBe(language);
  });

  test('the locale keeps the country only if the label was right', () => {
    expect(read(`<html lang="en-GB">${en}`).locale).toBe('en-GB');
    expect(read(`<html lang="en-US">${ru}`).locale).toBe('ru');
  });
});

test('the site is what it calls itself, or else its host name', () => {
  expect(read('<meta property="og:site_name" content="Вестник">').site).toBe('Вестник');
  expect(read(jsonLd({ '@type': 'Article', publisher: { name: 'The Gazette' } })).site).toBe('The Gazette');
  expect(read('').site).toBe('gazette.example');
  expect(read('', 'http://xn--e1afmkfd.xn--p1ai/').site).toBe('пример.рф');
  expect(read('', '').site).toBe('');
});

test('the description is stated, never made up', () => {
  expect(read('<meta name="Description" content=" Мост\n откроют ">').description).toBe('Мост откроют');
  expect(read(jsonLd({ headline: 'A', description: 'B' })).description).toBe('B');
  expect(read(en).description).toBe('');
});

test('a broken JSON-LD block beside a good one loses nothing', () => {
  const good = jsonLd({ '@type': 'NewsArticle', author: 'Анна Петрова', datePublished: '2024-03-05' });
  const head = `<script type="application/ld+json">{"@type": "Organization", "name": </script>${good}`;
  expect(read(page({ head }))).toMatchObject({ author: 'Анна Петрова', published: '2024-03-05' });
});

test('deep and long pages are read', () => {
  const deep = '<div class="author date"><h1>'.repeat(10_000);
  const long = '<tr><td class="author"><a href="/user/1">Ann Lee</a><td class="date">05.03.2024'.repeat(50_000);
  expect(read(`<title>Deep</title>${deep}`).title).toBe('Deep');
  expect(read(`<h1>Long</h1><table>${long}`).title).toBe('Long');
});

test('any markup and any JSON-LD give clean strings and a real date', () => {
  const pieces = [
    ...['<h1>', '</h1>', '<title>', '</title>', '<p class="author">', '<time datetime="', '">', '<a href="/user/1">'],
    ...['By ', 'Ann Lee', ' and ', ' | ', '2024-02-30', '05.03.2024', 'вчера', ' 25:61', '\n', '<div>', '</div>'],
  ];
  const fields = ['@type', '@id', '@graph', 'author', 'name', 'headline', 'datePublished', 'publisher', 'mainEntity'];
  const { thing } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 2 },
      fc.jsonValue({ maxDepth: 1 }),
      fc.constantFrom(...pieces),
      tie('thing'),
      fc.array(tie('value'), { maxLength: 2 }),
    ),
    thing: fc.dictionary(fc.constantFrom(...fields), tie('value'), { maxKeys: 4 }),
  }));
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 30, size: 'max' }), thing, (parts, data) => {
      const metadata = read(jsonLd(data) + parts.join(''));
      for (const value of Object.values(metadata)) expect(value).toBe(value.trim().replace(/\s+/g, ' '));
      if (metadata.published) expect(toInstant(metadata.published, 'UTC')).not.toBeNaN();
    }),
    { seed: 1, numRuns: 500 },
  );
});
