import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { readyScraper, scrape, startNode, startScraper, tempFolder } from '../support/scraper.ts';
import { page, serve } from '../support/site.ts';

const list = (items, next) =>
  page(
    'List',
    `<ul>${items.map((item) => `<li>${item}`).join('')}</ul>${next ? `<a id=next href="${next}">»</a>` : ''}`,
  );

/** Serves `routes` and runs a recipe on `/`. Each row gets `at`, its docurl within the site. */
async function run(routes, params, { path = '/', ...options } = {}) {
  const site = await serve(routes);
  const result = await scrape(site.url + path, { params, ...options });
  const rows = result.rows.map((row) => ({ ...row, at: row.docurl.replace(site.url, '') }));
  return { ...result, rows, site, texts: rows.map((row) => row.text).sort(), ats: rows.map((row) => row.at).sort() };
}

function saved(text, name = 'рецепт.ini') {
  const file = join(tempFolder(), name);
  writeFileSync(file, text);
  return file;
}

describe('columns', () => {
  async function features(...flags) {
    const file = saved('', 'features.json');
    await startNode([readyScraper, ...flags, '--features', file]).ended;
    const { columns, params } = JSON.parse(readFileSync(file, 'utf8'));
    return { params, types: Object.fromEntries(columns.map(({ name, type }) => [name, type])) };
  }
  const builtIn = ['Author', 'Published', 'Language', 'Site', 'Description', 'Depth', 'Fetched', 'Error', 'Fields'];

  test('are the built-in and spare ones, and the pre-filled text is all comments', async () => {
    const { types, params } = await features();
    const spare = ['Text', 'Number', 'Date'].flatMap((kind) => [1, 2, 3].map((number) => `${kind} ${number}`));
    expect(Object.keys(types)).toEqual([...builtIn, ...spare]);
    expect(params).toContain('[rows]');
    expect(params.split('\n').filter((line) => /^[^#]/.test(line))).toEqual([]);
  });

  test("of --recipe are declared, and the analyst's values win", async () => {
    const recipe = saved('[rows]\neach = li\n[column Цена]\ntype = number\nselect = b\n[column author]\nselect = u');
    const { types } = await features('--recipe', recipe);
    expect(Object.keys(types)).toEqual(['Цена', ...builtIn]);
    expect(types.Цена).toBe('$num');
    const flags = ['--allow-private', '--recipe', recipe];
    const { rows } = await run({ '/': list(['<b>1</b> <i>2</i> <u>me</u>']) }, '[column цена]\nselect = i', { flags });
    expect(rows[0].columns).toMatchObject({ Цена: 2, Author: 'me' });
    expect(rows[0].columns).not.toHaveProperty('Fields');
  });

  test('that are not declared take spare ones in order, and all go into Fields', async () => {
    const columns = { Ok: 'boolean', A: 'integer', 'Number 1': 'number', B: 'number', C: 'string', D: 'datetime' };
    const cells = ['да', '1', '2', '3,5', 'c', '05.03.2024'];
    const params = Object.entries(columns).map(
      ([name, type], i) => `[column ${name}]\ntype = ${type}\nselect = li:nth-child(${i + 1})`,
    );
    const flags = ['--allow-private', '--spare-columns', '2'];
    const { rows, log } = await run({ '/': list(cells) }, params.join('\n'), { flags });
    expect(rows[0]).toMatchObject({ at: '/', title: 'List' });
    expect(rows[0].columns).toMatchObject({ 'Number 1': 2, 'Number 2': 1, 'Text 1': 'c', 'Text 2': 'true' });
    expect(rows[0].columns['Date 1']).toBe('03/05/2024 12:00:00 AM');
    expect(JSON.parse(rows[0].columns.Fields)).toEqual({ Ok: true, A: 1, B: 3.5, C: 'c', D: '2024-03-05' });
    expect(log).toMatch(/\[column A\] goes into "Number 2".*\[column B\] goes only into Fields/s);
  });

  test("follow the page's language, timezone and date_format, and keep long ids whole", async () => {
    const html = '<html lang=de><p>3.350<p>2024-03-05T22:30:00Z<p>12345678901234567890';
    const params = `timezone = Europe/Moscow\ndate_format = dd.MM.yyyy HH:mm
[column A]\ntype = number\nselect = //p[1]\n[column B]\ntype = datetime\nselect = //p[2]
[column C]\ntype = integer\nselect = //p[3]`;
    const { rows } = await run({ '/': html }, params);
    expect(rows[0].columns).toMatchObject({ 'Number 1': 3350, 'Date 1': '06.03.2024 01:30' });
    expect(JSON.parse(rows[0].columns.Fields).C).toBe('12345678901234567890');
  });

  test("read a date by the page's country", async () => {
    const html = '<html lang=en-GB><p>The meeting of the board was held on <b>05/03/2024</b> in the main hall.';
    expect((await run({ '/': html }, '[column A]\ntype = datetime\nselect = b')).rows[0].columns.Fields).toContain(
      '2024-03-05',
    );
  });

  test.each([
    ['markdown', /^- \*\*a\*\* \[b\]\(http:.*\/c\)$/],
    ['html', /charset="utf-8".*<li><b>a<\/b> <a href="\/c">b<\/a><\/li>/],
  ])("an item's content can be %s", async (content, expected) => {
    const { texts } = await run(
      { '/': list(['<b>a</b> <a href=/c>b</a>']) },
      `content = ${content}\n[rows]\neach = li`,
    );
    expect(texts[0]).toMatch(expected);
  });
});

describe('paging', () => {
  const params = '[rows]\neach = li\nnext = #next';
  const numberOf = (url) => Number(/\d+/.exec(url)?.[0] ?? 1);

  test.each([
    ['the last page points to itself', (n) => list([`item ${n}`], `/?p=${Math.min(n + 1, 3)}`), 3],
    ['later pages repeat the last', (n) => list([`item ${Math.min(n, 3)}`], `/?p=${n + 1}`), 4],
    ['later pages are empty', (n) => list(n > 3 ? [] : [`item ${n}`], `/?p=${n + 1}`), 4],
    ['the last page leads to the first', (n) => list([`item ${n}`], n < 3 ? `/?p=${n + 1}` : '/'), 3],
  ])('ends when %s', async (_, write, requests) => {
    const { texts, site } = await run(({ url }) => write(numberOf(url)), params);
    expect(texts).toEqual(['item 1', 'item 2', 'item 3']);
    expect(site.paths()).toHaveLength(requests);
  });

  test('ends when later pages repeat items that open cards', async () => {
    const routes = ({ url }) => {
      const n = numberOf(url);
      return url.startsWith('/card') ? page('Card') : list([`<a href=/card/${Math.min(n, 2)}>a</a>`], `/?p=${n + 1}`);
    };
    expect((await run(routes, `${params}\nopen = a`)).ats).toEqual(['/card/1', '/card/2']);
  });

  test('with no "each" ends when a page repeats under a new address', async () => {
    const routes = ({ url }) => list([`item ${Math.min(numberOf(url), 3)}`], `/?p=${numberOf(url) + 1}`);
    const { ats } = await run(routes, '[rows]\nnext = #next');
    expect(ats).toEqual(['/', '/?p=2', '/?p=3', '/?p=4']);
  });

  test('goes past a pinned old post with since', async () => {
    const dated = (name, date) => `${name} <i>${date}</i>`;
    const routes = {
      '/': list([dated('pinned', '01.02.2003'), dated('a', 'вчера')], '/2'),
      '/2': list([dated('pinned', '01.02.2003'), dated('b', '2 дня назад')]),
    };
    const { texts } = await run(routes, `since = 7d\n${params}\n[column Published]\nselect = i`);
    expect(texts).toEqual(['a вчера', 'b 2 дня назад']);
  });

  test('submits an ASP.NET postback', async () => {
    const routes = ({ body }) => {
      const n = Number(new URLSearchParams(body).get('__VIEWSTATE') ?? 0) + 1;
      const next = n < 3 ? `<a id=next href="javascript:__doPostBack('grid','Page$Next')">»</a>` : '';
      return `<form method=post><input type=hidden name=__VIEWSTATE value=${n}><li>item ${n}</li>${next}</form>`;
    };
    expect((await run(routes, params)).texts).toEqual(['item 1', 'item 2', 'item 3']);
  });

  test('says so when robots.txt forbids the next page', async () => {
    const { log } = await run({ '/': list(['a'], '/2'), '/robots.txt': 'User-agent: *\nDisallow: /2' }, params);
    expect(log).toMatch(/WARN \S+\/2 \[robots\]/);
  });
});

describe('docurls', () => {
  test('hold when items move between the pages of a list or a range', async () => {
    const before = await run(
      { '/1': list(['a', 'b', 'b'], '/2'), '/2': list(['c']) },
      '[rows]\neach = li\nnext = #next',
      {
        path: '/1',
      },
    );
    const after = await run({ '/1': list(['c']), '/2': list(['b', 'a', 'b']) }, '[rows]\neach = li', {
      path: '/{1..2}',
    });
    expect(new Set(before.ats).size).toBe(4);
    expect(after.ats).toEqual(before.ats);
  });

  test('stay distinct when a key repeats on a page', async () => {
    const { ats } = await run({ '/': list(['<b>к 1</b> a', '<b>к 1</b> b']) }, '[rows]\neach = li\nkey = b');
    expect(ats.map(decodeURI)).toEqual(['/#к 1', '/#к 1-2']);
  });

  test('stay distinct when items open one card from one page, from two or through redirects', async () => {
    const link = (href, text) => `<a href=${href}>${text}</a>`;
    const moved = (_, response) => void response.writeHead(302, { location: '/z' }).end();
    const routes = {
      '/': list([link('/x#1', 'a'), link('/x#2', 'b'), link('/y', 'c'), link('/m1', 'd'), link('/m2', 'e')], '/2'),
      '/2': list([link('/y', 'c'), link('/y', 'f'), link('/m1', 'd')]),
      '/m1': moved,
      '/m2': moved,
      ...Object.fromEntries(['/x', '/y', '/z'].map((path) => [path, page(path)])),
    };
    const { rows, ats } = await run(routes, '[rows]\neach = li\nopen = a\nnext = #next');
    expect(rows.map((row) => row.title).sort()).toEqual([...'abcdef']);
    expect(new Set(ats).size).toBe(6);
  });
});

describe('open', () => {
  const routes = {
    '/': list(['<a href=/card/1>one</a> <b>1</b>', '<a href=/gone>two</a> <b>2</b>', 'three']),
    '/card/1': page('Card', '<b>9</b><i>from the card</i><p>Body.</p>'),
  };
  const recipe = '[rows]\neach = li\nopen = a\ntitle = a\ntext = p\n[column B]\nselect = b\n[column I]\nselect = i';

  test('fills what the item lacks, and keeps an item whose card fails or that has none', async () => {
    const { rows, log } = await run(routes, `errors = none\n${recipe}`);
    const byTitle = Object.fromEntries(rows.map((row) => [row.title, row]));
    expect(byTitle.one).toMatchObject({
      at: '/card/1',
      text: 'Body.',
      columns: { 'Text 1': '1', 'Text 2': 'from the card' },
    });
    expect(byTitle.two).toMatchObject({
      at: '/gone',
      columns: { 'Text 1': '2', Error: expect.stringContaining('404') },
    });
    expect(byTitle.three.text).toBe('three');
    expect(rows).toHaveLength(3);
    expect(log).not.toContain('matched nothing');
  });

  test('leads from a JSON list to an HTML card', async () => {
    const params = '[rows]\neach = $[*]\nopen = $.url\ntitle = $.name\n[column I]\nselect = i';
    const { rows } = await run({ ...routes, '/': '[{"name": "one", "url": "/card/1"}]' }, params);
    expect(rows).toMatchObject([{ at: '/card/1', title: 'one', columns: { 'Text 1': 'from the card' } }]);
  });

  test('gives exactly maximum_rows', async () => {
    const items = Array.from({ length: 30 }, (_, i) => `<a href=/${i}>${i}</a>`);
    const many = ({ url }) => (url === '/' ? list(items) : page(url));
    expect((await run(many, '[rows]\neach = li\nopen = a', { config: { maximum_rows: 7 } })).rows).toHaveLength(7);
  });
});

describe('the log', () => {
  test('names what never matched, and counts bad values with an example', async () => {
    const params =
      '[rows]\neach = li\ntitle = h9\n[column Price]\ntype = number\nselect = .\n[column Gone]\nselect = .gone';
    const { code, rows, log } = await run({ '/': list(['5', 'по запросу', 'нет']) }, params);
    expect([code, rows.length]).toEqual([0, 3]);
    expect(log).toMatch(/WARN \[rows\] title = h9 matched nothing/);
    expect(log).toMatch(/WARN \[column Gone\] select = \.gone matched nothing/);
    expect(log).toMatch(/WARN \[column Price\]: 2 values left empty.*по запросу/);
  });

  test.each([
    ['each = .item', 1],
    ['table = table', 1],
    ['each = .item\nempty = .other', 1],
    ['each = .item\nempty = p.none', 0],
    ['each = .item\nempty = Ничего не найдено!', 0],
  ])('with no items and %j the run exits with %i', async (keys, expected) => {
    const routes = { '/': page('List', '<p class=none>Увы, ничего не найдено.') };
    const { code, stderr, rows } = await run(routes, `[rows]\n${keys}`);
    expect([code, rows]).toEqual([expected, []]);
    expect(stderr).toMatch(expected ? /(each|table) = \S+ matched nothing/ : /^$/);
  });

  test('a mistake stops the run before any request, in the chosen language', async () => {
    const flags = ['--allow-private', '--lang', 'ru'];
    const { code, stderr, site } = await run({ '/': list(['a']) }, '[rows]\neach = li[', { flags });
    expect([code, site.requests]).toEqual([1, []]);
    expect(stderr).toMatch(/строка 2: «each»/);
  });
});

test('a recipe reads XML', async () => {
  const xml = `<?xml version="1.0"?><Rates><Rate ID="1"><Flag/><link>a</link><Name><![CDATA[R&D]]></Name></Rate>
    <Rate ID="2"><Flag/><link>b</link><Name>Other</Name></Rate></Rates>`;
  const params = '[rows]\neach = /Rates/Rate\nkey = ./@ID\ntitle = ./Name\ntext = link';
  const { rows } = await run(
    { '/': (_, response) => void response.setHeader('content-type', 'text/xml').end(xml) },
    params,
  );
  expect(rows).toMatchObject([
    { at: '/#1', title: 'R&D', text: 'a' },
    { at: '/#2', title: 'Other', text: 'b' },
  ]);
});

test('a recipe reads the same however it was typed', async () => {
  const typed =
    '\ufeff\r\nDEPTH: 0\r\n\r\n[ Rows ]\r\nEach\u00a0=\u00a0ul#a\u00a0li\r\n\r\n[COLUMN  Price]\r\nType:Number\r\nselect : b:first-child';
  const { rows } = await run({ '/': '<ul id=a><li><b>5</b></ul>' }, typed);
  expect(rows[0].columns).toMatchObject({ 'Number 1': 5, Fields: '{"Price":5}' });
});

describe('work that never ends', () => {
  const evil = `${'a'.repeat(60)}!`;

  test('in a regex loses only its cell', async () => {
    const { rows, log } = await run({ '/': list([evil, 'aaa']) }, '[rows]\neach = li\n[column A]\nregex = ^(a+)+$');
    expect(rows.map((row) => row.columns['Text 1'])).toEqual([undefined, 'aaa']);
    expect(log).toContain('the regex took too long');
  });

  test("in JSONPath's match() does not outlive a stop", async () => {
    const site = await serve({ '/': JSON.stringify([evil]) });
    const started = startScraper(site.url, { params: "[rows]\neach = $[?match(@, '(a+)+')]" });
    await vi.waitFor(() => expect(site.paths()).toEqual(['/']), 20_000);
    await new Promise((resolve) => setTimeout(resolve, 500));
    started.stop();
    const { code, log } = await started.finish();
    expect(code).toBe(0);
    expect(log).not.toContain('too-slow');
  });
});

test('a list of 100,000 items gives 100,000 rows', async () => {
  const items = Array.from({ length: 100_000 }, (_, i) => `<b>${i}</b> Price: ${i % 97}`);
  const params =
    '[rows]\neach = li:nth-child(n)\n[column N]\ntype = integer\nselect = ./b\n[column Price]\nregex = (\\d+)$';
  const { rows, ats } = await run({ '/': list(items) }, params);
  expect(new Set(ats).size).toBe(100_000);
  expect(rows.at(-1).columns).toMatchObject({ 'Number 1': 99_999, 'Text 1': '89' });
}, 120_000);
