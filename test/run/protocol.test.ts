import { chmodSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readRows, readyScraper, scrape, startNode, tempFolder } from '../support/scraper.ts';
import { page, serve } from '../support/site.ts';

const call = (...args) => startNode([readyScraper, ...args]).ended;

async function answer(flag, ...flags) {
  const file = join(tempFolder(), 'ответ');
  writeFileSync(file, '');
  expect(await call(...flags, flag, file)).toEqual({ code: 0, stdout: '', stderr: '' });
  return readFileSync(file, 'utf8');
}

function expectOneLine({ code, stdout, stderr }, cause) {
  expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
  expect(stderr.trimEnd().split('\n')).toEqual([expect.stringMatching(cause)]);
}

describe('the two flag calls', () => {
  test('--help FILE writes the description in the chosen language', async () => {
    expect(await answer('--help')).toMatch(/^[^а-я]{40,}$/);
    expect(await answer('--help', '--lang', 'ru')).toMatch(/[а-я]{4}/);
  });

  test('--help alone prints the usage', async () => {
    const { code, stdout } = await call('--help');
    expect(code).toBe(0);
    expect(stdout).toContain('--features FILE');
    expect(stdout).toContain('--allow-host HOST');
  });

  test('--features declares typed columns', async () => {
    const features = JSON.parse(await answer('--features'));
    expect(Object.keys(features)).toEqual(['columns', 'params']);
    expect(features.columns).toContainEqual({ name: 'Published', type: '$num_datetime' });
    expect(features.columns).toContainEqual({ name: 'Depth', type: '$num_int' });
  });

  test.each(['en', 'ru'])('the pre-filled parameters in %s are all comments, and run as they are', async (lang) => {
    const { params } = JSON.parse(await answer('--features', '--lang', lang));
    expect(params.split('\n').filter((line) => line && !line.startsWith('#'))).toEqual([]);
    const site = await serve({ '/': page('Home') });
    expect((await scrape(site.url, { params })).rows).toHaveLength(1);
  });

  test.each([
    [['--alow-private', 'x'], /--alow-private.*--allow-private/],
    [['--lang', 'de', 'x'], /--lang needs ru or en/],
    [['--spare-columns', 'many', 'x'], /--spare-columns needs a number/],
    [['--ca', '--features', 'x'], /--ca needs a value/],
    [['--lang', 'ru'], /Нужен один ФАЙЛ/],
    [['--recipe', 'nowhere.ini', '--features', 'x'], /recipe nowhere\.ini can't be read/],
  ])('%j is refused', async (args, cause) => expectOneLine(await call(...args), cause));
});

describe('a run', () => {
  test('sends every key, prints nothing and leaves only result files', async () => {
    const site = await serve({ '/': page('Привет', '<p>Добрый день.</p>') });
    const { code, stdout, stderr, output } = await scrape(`${site.url}/?utm_source=x#top`);
    expect({ code, stdout, stderr }).toEqual({ code: 0, stdout: '', stderr: '' });
    const names = readdirSync(output);
    expect(names).toEqual([expect.stringMatching(/\.json$/)]);
    expect(JSON.parse(readFileSync(join(output, names[0]), 'utf8')).docs).toEqual([
      {
        url: `${site.url}/`,
        docurl: `${site.url}/`,
        title: 'Привет',
        mime: 'text/plain',
        content: Buffer.from('Добрый день.').toString('base64'),
        columns: expect.objectContaining({ Depth: 0 }),
        files: {},
      },
    ]);
  });

  test('sends one space for a page with no text', async () => {
    const site = await serve({ '/': '<html><body></body></html>' });
    expect((await scrape(site.url)).rows.map((row) => row.text)).toEqual([' ']);
  });

  test.each([
    [[], '', '03/05/2024 06:46:00 PM'],
    [['--lang', 'ru'], '', '05.03.2024 18:46:00'],
    [['--date-format', 'yyyy/MM/dd HH:mm'], '', '2024/03/05 18:46'],
    [['--date-format', 'yyyy'], 'date_format = dd-MM HH:mm\ntimezone = Europe/Moscow', '05-03 21:46'],
  ])('spells dates by %j and %j', async (flags, params, spelled) => {
    const head = '<meta property="article:published_time" content="2024-03-05T18:46:00Z">';
    const site = await serve({ '/': page('News', undefined, head) });
    const { rows } = await scrape(site.url, { params, flags: ['--allow-private', ...flags] });
    expect(rows[0].columns.Published).toBe(spelled);
  });

  test('logs each request only in debug mode', async () => {
    const site = await serve({ '/': page('Home') });
    expect((await scrape(site.url)).log).not.toContain('DEBUG');
    expect((await scrape(site.url, { config: { debug_mode: true } })).log).toContain(`DEBUG GET ${site.url}/ 200`);
  });

  test('refuses a private address by default, naming the flags', async () => {
    const site = await serve({ '/': page('Home') });
    expectOneLine(await scrape(site.url, { flags: [] }), /--allow-host or --allow-private/);
    expect(site.requests).toEqual([]);
    expect((await scrape(site.url, { flags: ['--allow-host', '127.0.0.1'] })).code).toBe(0);
  });
});

describe('the configuration', () => {
  async function runWith(write) {
    const folder = tempFolder();
    const [file, output] = [join(folder, 'задание.json'), join(folder, 'вывод')];
    mkdirSync(output);
    writeFileSync(file, write(output));
    return { ...(await call('--allow-private', file)), rows: readRows(output) };
  }

  test.each([
    ['a BOM and CRLF', (json) => `\ufeff${json.replaceAll('\n', '\r\n')}`],
    ['UTF-16', (json) => Buffer.from(`\ufeff${json}`, 'utf16le')],
  ])('works with %s, unknown keys and few known ones', async (_, save) => {
    const { url } = await serve({ '/': page('Home') });
    const config = { url, params: 'exclude = 100%\r\n', maximum_rows: '5', proxy: null, colour: 'red' };
    const { code, rows } = await runWith((output_folder) =>
      save(JSON.stringify({ ...config, output_folder }, null, 1)),
    );
    expect([code, rows.length]).toEqual([0, 1]);
  });

  test.each([
    ['', /not valid JSON/],
    ['{"params": password}', /not valid JSON \([^"]*\)\.$/],
    ['[]', /one JSON object/],
    ['7', /one JSON object/],
    ['{"url": "a"}', /"output_folder" must be/],
    ['{"output_folder": "x", "url": 5}', /"url" must be a string/],
    ['{"output_folder": "x", "maximum_rows": -1}', /"maximum_rows" must be a whole number/],
    ['{"output_folder": "x", "debug_mode": "often"}', /"debug_mode" must be true or false/],
  ])('%j is refused', async (text, cause) => expectOneLine(await runWith(() => text), cause));

  test('a missing file is named', async () => expectOneLine(await call('nowhere.json'), /nowhere\.json/));

  test('an empty URL box is refused', async () => expectOneLine(await scrape(' '), /No URL/));

  test('an output folder that cannot be written is named before any request', async () => {
    const site = await serve({ '/': page('Home') });
    const file = join(tempFolder(), 'a file');
    writeFileSync(file, '');
    chmodSync(file, 0o444);
    expectOneLine(await scrape(site.url, { config: { output_folder: join(file, 'rows') } }), /output_folder/);
    expect(site.requests).toEqual([]);
  });

  test.each([
    ['\ndept = 1', /line 2: unknown parameter "dept"\. Did you mean "depth"\?/],
    ['scope = sight', /line 1: "scope".*Did you mean "site"\?/],
    ['concurrency = 65', /"concurrency".*from 1 up to 64/],
    ['depth = 1 # one step', /Comments stand on lines of their own/],
    ['[headers]\nAccept = */*\ndepth = 1', /line 3: "depth" belongs under \[DEFAULT\]/],
    ['only_new = yes', /name of a memory/],
    ['since = lately', /line 1: "since"/],
    ['timezone = Mars/Base', /line 1: "timezone"/],
    ['encoding = cyrillics', /line 1: "encoding"/],
  ])('the parameters %j stop the run before any request', async (params, cause) => {
    const site = await serve({ '/': page('Home') });
    expectOneLine(await scrape(site.url, { params }), cause);
    expect(site.requests).toEqual([]);
  });
});
