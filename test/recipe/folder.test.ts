// Every file in recipes/ against the demo site, and two recipes against real pages, all through the protocol.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { serveDemo } from '../../demo/site.ts';
import { scrape, tempFolder } from '../support/scraper.ts';
import { serve } from '../support/site.ts';

let demo;
beforeAll(async () => void (demo = await serveDemo()));
afterAll(() => demo.close());

async function run(name, path, more = []) {
  const flags = ['--allow-private', '--recipe', `recipes/${name}.ini`, '--date-format', 'yyyy-MM-dd HH:mm', ...more];
  const { code, stderr, rows, log } = await scrape(demo.url + path, { flags });
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  expect(log).not.toContain('matched nothing');
  const shown = rows.map((row) => ({ ...row, ...row.columns, at: row.docurl.replace(demo.url, '') }));
  return shown.sort((a, b) => a.at.localeCompare(b.at));
}

const pick = (rows, ...names) => rows.map((row) => names.map((name) => row[name]));

const checks = {
  async news() {
    const state = ['--state-dir', tempFolder()];
    const rows = await run('news', '/news/', state);
    // The menu also leads to the price list, which has content of its own and so is kept.
    const paths = ['/news/library-hours', '/news/river-cleanup', '/news/tram-line', '/prices/'];
    expect(pick(rows, 'at', 'Language')).toEqual(paths.map((path) => [path, 'ru']));
    expect(rows[2].title).toBe('В городе открылась новая трамвайная линия');
    expect(rows[2].text).toContain('связала вокзал');
    expect(await run('news', '/news/', state)).toEqual([]);
  },

  async reviews() {
    const rows = await run('reviews', '/reviews/');
    expect(pick(rows, 'at', 'Author', 'Published', 'Rating', 'Recommends')).toEqual([
      ['/reviews/#review-1', 'Покупатель 1', '2024-05-08 00:00', 5, true],
      ['/reviews/#review-2', 'Покупатель 2', '2024-08-13 00:00', 3, false],
      ['/reviews/#review-3', 'Покупатель 3', '2024-09-05 00:00', 5, true],
      ['/reviews/#review-4', 'Покупатель 4', '2024-10-01 00:00', 4, true],
      ['/reviews/#review-5', 'Покупатель 5', '2024-11-20 00:00', 1, false],
    ]);
    expect(pick(rows, 'title', 'text', 'Product', 'sku')[3]).toEqual([
      'Короткий шнур',
      'Всё хорошо, только шнур едва достаёт до розетки.',
      'Чайник «Образец»',
      '004217',
    ]);
  },

  async forum() {
    const rows = await run('forum', '/forum/');
    expect(pick(rows, 'at', 'Author', 'Published', 'Likes')).toEqual([
      ['/forum/topic-1#post-101', 'member-1', '2024-06-11 10:05', 0],
      ['/forum/topic-1#post-102', 'member-2', '2024-06-11 11:05', 2],
      ['/forum/topic-1#post-103', 'member-3', '2024-06-11 12:05', 4],
      ['/forum/topic-1#post-104', 'member-1', '2024-06-11 13:05', 6],
      ['/forum/topic-2#post-201', 'member-1', '2024-06-12 10:05', 0],
      ['/forum/topic-2#post-202', 'member-2', '2024-06-12 11:05', 2],
    ]);
    expect(rows[5]).toMatchObject({ Topic: 'When to prune an apple tree', text: expect.stringMatching(/^Wait for/) });
  },

  async telegram() {
    const rows = await run('telegram', '/s/channel');
    expect(pick(rows, 'Views').flat()).toEqual([980, 1200, 15_400, 2000, 1_100_000]);
    expect(pick(rows, 'at', 'Author', 'Published', 'text')[1]).toEqual([
      '/s/channel#channel/2',
      'Погода',
      '2024-05-02 06:00',
      'Завтра до +18, без осадков.\nВетер южный, слабый.',
    ]);
  },

  async tenders() {
    const rows = await run('tenders', '/tenders/');
    expect(pick(rows, 'at', 'Price', 'Customer', 'Tax number', 'Deadline')).toEqual([
      ['/tenders/101#101', 1298.5, 'Школа № 1', '0000000001', '2025-03-05 10:00'],
      ['/tenders/102#102', 1_200_000, 'Школа № 2', '0000000002', '2025-03-12 10:00'],
      ['/tenders/103#103', 480_000, 'Городская больница', '0000000003', '2025-03-18 10:00'],
      ['/tenders/104#104', undefined, 'Управление парков', '0000000004', '2025-04-01 10:00'],
      ['/tenders/105#105', 356_900, 'Школа № 1', '0000000005', '2025-04-10 10:00'],
    ]);
    expect(rows[2]).toMatchObject({ title: 'Обслуживание лифтов', text: expect.stringContaining('Предмет закупки') });
  },

  async prices() {
    const rows = await run('prices', '/prices/');
    expect(pick(rows, 'Артикул', 'Группа', 'Товар', 'Retail', 'Wholesale', 'In stock').sort()).toEqual([
      ['00101', 'Чай', 'Чёрный, 1 кг', 1298.5, 1100, true],
      ['00102', 'Чай', 'Зелёный, 1 кг', 1540, 1320, false],
      ['00201', 'Кофе', 'В зёрнах, 1 кг', 2150, 2150, true],
      ['00202', 'Кофе', 'Молотый, 250 г', 640, undefined, true],
    ]);
  },

  async 'json-api'() {
    const rows = await run('json-api', '/api/products');
    expect(pick(rows, 'at', 'title', 'Price', 'In stock', 'Tags')).toEqual([
      ['/api/products#9007199254740993001', 'Desk lamp', 24.9, true, 'home, light'],
      ['/api/products#9007199254740993002', 'Notebook', 3.5, true, 'office'],
      ['/api/products#9007199254740993003', 'Thermos', 18, false, 'travel, kitchen'],
      ['/api/products#9007199254740993004', 'Umbrella', 12.75, true, 'travel'],
      ['/api/products#9007199254740993005', 'Wall clock', 31, false, 'home'],
    ]);
    expect(pick(rows, 'Id', 'Published')[0]).toEqual(['9007199254740993001', '2024-07-01 12:00']);
  },

  async 'pdf-library'() {
    const rows = await run('pdf-library', '/library/');
    expect(pick(rows, 'at', 'title', 'Year')).toEqual([
      ['/library/order-15.pdf', 'Order 15', 2024],
      ['/library/report-2023.pdf', 'Annual report', 2023],
      ['/library/safety.pdf', 'Safety rules', 2024],
    ]);
    for (const { docurl, bytes } of rows) expect(bytes).toEqual(Buffer.from(await (await fetch(docurl)).arrayBuffer()));
  },
};

test.each(readdirSync('recipes'))('recipes/%s', (file) => checks[file.replace('.ini', '')]());

describe('real pages', () => {
  async function runOn(folder, path, params) {
    const site = await serve(({ url }) => readFileSync(join(folder, url)));
    const { code, rows } = await scrape(site.url + path, { params });
    expect(code).toBe(0);
    expect(new Set(rows.map((row) => row.docurl)).size).toBe(rows.length);
    const source = readFileSync(join(folder, path), 'utf8');
    return { source, rows: rows.map((row) => ({ ...row, fields: JSON.parse(row.columns.Fields ?? '{}') })) };
  }

  test("Python's module index, opening each module's page", async () => {
    const { source, rows } = await runOn(
      '/usr/share/doc/python3.11/html',
      '/py-modindex.html',
      `[rows]\neach = .modindextable tr:has(a)\ntitle = a\nopen = a
[column Summary]\nselect = td:last-child\n[column Source]\nlabel = Source code`,
    );
    const modules = [...source.matchAll(/#module-([^"]+)"/g)].map((match) => match[1]);
    expect(rows.map((row) => row.title).sort()).toEqual(modules.sort());
    const json = rows.find((row) => row.title === 'json');
    // `json.tool` opens the same page, while `zlib` has one to itself.
    expect(json.docurl).toMatch(/\/library\/json\.html#\w+$/);
    expect(rows.find((row) => row.title === 'zlib').docurl).toMatch(/\/library\/zlib\.html$/);
    expect(json.fields).toEqual({ Summary: 'Encode and decode the JSON format.', Source: 'Lib/json/__init__.py' });
    expect(json.text).toContain('lightweight data interchange format');
  });

  const postgres = '/usr/share/doc/postgresql-doc-15/html';

  test("PostgreSQL's table of key words", async () => {
    const params = '[rows]\ntable = table.table\n[column Key Word]\n[column PostgreSQL]\n[column SQL:2016]';
    const { source, rows } = await runOn(postgres, '/sql-keywords-appendix.html', params);
    const words = [...source.matchAll(/<tr><td><code class="token">([^<]+)/g)].map((match) => match[1]);
    expect(rows.map((row) => row.fields['Key Word'])).toEqual(words.map((word) => word.replaceAll('\u200b', '')));
    expect(rows[2].fields).toEqual({ 'Key Word': 'ABS', 'SQL:2016': 'reserved' });
  });

  test("PostgreSQL's table of error codes", async () => {
    const params = `[rows]\ntable = table.table\n[column Error Code]\n[column Condition Name]
[column Class]\nselect = ./preceding-sibling::tr[td/@colspan][1]`;
    const { source, rows } = await runOn(postgres, '/errcodes-appendix.html', params);
    const codes = [...source.matchAll(/<tr><td><code class="literal">(\w{5})</g)].map((match) => match[1]);
    expect(rows.map((row) => row.fields['Error Code'])).toEqual(codes);
    expect(Object.values(rows[1].fields)).toEqual(['01000', 'warning', 'Class 01 — Warning']);
  });
});
