import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { serveDemo } from '../../demo/site.ts';
import { scrape, startNode } from '../support/scraper.ts';
import { page, serve } from '../support/site.ts';
import { startWorkbench } from './support.ts';

const list = page(
  'List',
  ['Red', 'Green', 'Blue']
    .map(
      (name, i) => `<div class="item"><h3><a href="/${name}">${name} kettle</a></h3><b class="price">$${i}5</b></div>`,
    )
    .join(''),
);

const statusOf = (url, options = {}, body = undefined) =>
  new Promise((resolve) => request(url, options, (response) => resolve(response.resume().statusCode)).end(body));

async function runToEnd(workbench, job) {
  const id = await workbench.call('run', { scraper: '', params: '', maxRows: 0, lang: 'en', ...job });
  return vi.waitUntil(() => workbench.call('status', { id }).then((status) => status.ending && status), 30_000);
}

describe('the guard', () => {
  test('listens on loopback, and needs its token for everything', async () => {
    const { url } = await startWorkbench();
    expect(url.hostname).toBe('127.0.0.1');
    expect(await statusOf(url)).toBe(200);
    const wrong = url.search.replace(/.$/, 'x');
    for (const path of ['/', '/main.js', '/download?id=1&format=csv', `/${wrong}`, '/?token=', '/?token=я'])
      expect(await statusOf(new URL(path, url)), path).toBe(403);
    expect(await statusOf(new URL('/api/scrapers', url), { method: 'POST' }, '{}')).toBe(403);
  });

  test('refuses another Host or Origin, even with the token', async () => {
    const { url, call } = await startWorkbench();
    const body = JSON.stringify({ name: 'a', command: 'b', maxRows: 0 });
    const post = (headers) => statusOf(new URL(`/api/register${url.search}`, url), { method: 'POST', headers }, body);
    for (const host of [`rebound.example:${url.port}`, `127.0.0.1.example:${url.port}`, '127.0.0.1:1'])
      expect(await post({ host }), host).toBe(403);
    for (const origin of ['http://other.example', 'null', 'http://127.0.0.1:1', `https://${url.host}`])
      expect(await post({ origin }), origin).toBe(403);
    expect(await call('scrapers', {})).toEqual([]);
    expect(await post({ origin: url.origin })).toBe(200);
  });

  test('serves nothing but the page, and survives bad requests', async () => {
    const { url, call } = await startWorkbench();
    for (const path of ['/../cli.js', '/%2e%2e/cli.js', '/api/scrapers'])
      expect(await statusOf(url, { path: path + url.search }), path).toBe(404);
    await expect(call('constructor', {})).rejects.toThrow('no such page');
    await expect(call('run', { urls: 5 })).rejects.toThrow();
    await expect(call('status', { id: 'gone' })).rejects.toThrow('no longer kept');
    expect(await statusOf(new URL(`/api/scrapers${url.search}`, url), { method: 'POST' }, '{')).toBe(400);
    expect(await call('scrapers', {})).toEqual([]);
  });
});

test('names a port that is taken', async () => {
  const { url } = await startWorkbench();
  const { code, stderr } = await startNode(['dist/cli.js', 'workbench', '--port', url.port]).ended;
  expect([code, stderr]).toEqual([1, expect.stringContaining(`port ${url.port}`)]);
});

test('reads the memory of only_new, and never writes to it', async () => {
  const [workbench, site] = [await startWorkbench(), await serve({ '/': page('News') })];
  const job = { urls: site.url, params: 'only_new = daily' };
  expect((await runToEnd(workbench, job)).rowCount).toBe(1);
  expect((await runToEnd(workbench, job)).rowCount).toBe(1);
  const flags = ['--allow-private', '--state-dir', workbench.state];
  expect((await scrape(site.url, { params: job.params, flags })).rows).toHaveLength(1);
  expect((await runToEnd(workbench, job)).rowCount).toBe(0);
});

test('ends its scrapers and deletes their files when it is interrupted', async () => {
  const [workbench, site] = [await startWorkbench(), await serve(() => undefined)];
  await workbench.call('run', { scraper: '', urls: `${site.url}/a`, params: '', maxRows: 0, lang: 'en' });
  workbench.call('open', { url: `${site.url}/b`, params: '', lang: 'en' }).catch(() => {});
  await vi.waitUntil(() => site.paths().length === 2, 30_000);
  workbench.child.kill('SIGINT');
  expect((await workbench.ended).code).toBe(0);
  expect(readdirSync(workbench.temp)).toEqual([]);
});

describe('opening a page', () => {
  test('uses its login and headers, but not its recipe or its crawl', async () => {
    const site = await serve(({ headers }, response) => {
      if (headers.authorization) return list;
      response.writeHead(401, { 'www-authenticate': 'Basic' }).end();
    });
    const { call } = await startWorkbench();
    await expect(call('open', { url: site.url, params: '', lang: 'en' })).rejects.toThrow(/401|login/);
    const params =
      'depth = 2\ncontent = text\n[headers]\nX-Team = a\n[rows]\neach = .item\n[login]\nuser = me\npassword = pw';
    const { id } = await call('open', { url: site.url, params, lang: 'en' });
    expect(new Set(site.paths())).toEqual(new Set(['/']));
    expect(site.requests.at(-1).headers['x-team']).toBe('a');
    expect((await call('preview', { id, params })).findings).toMatchObject([{ name: 'each', count: 3, line: 6 }]);
  });

  test('previews what a run would read, not what the snapshot kept', async () => {
    const data = '<script type="application/ld+json">{"@type":"Product","sku":"A-7"}</script>';
    const site = await serve({ '/': page('Kettle', '<p>A kettle.</p><img src="/k.png">', data), '/k.png': 'png' });
    const { call } = await startWorkbench();
    const { id } = await call('open', { url: site.url, params: '', lang: 'en' });
    const params = '[column sku]\n[column Image]\nselect = img\nattr = src\n[column N]\ntype = number\nselect = p';
    expect((await call('preview', { id, params })).findings).toMatchObject([
      { values: ['A-7'] },
      { values: [`${site.url}/k.png`] },
      { count: 0, rejected: 'A kettle.' },
    ]);
  });

  test('keeps to the address guard beyond the typed host', async () => {
    const inner = await serve({ '/': list }, { host: '127.0.0.2' });
    const site = await serve({
      '/': (_, response) => void response.writeHead(302, { location: inner.url }).end(),
      '/list': page('List', `<li><a href="${inner.url}">A card</a><img src="${inner.url}/a.png"></li>`),
    });
    const { call } = await startWorkbench();
    await expect(call('open', { url: site.url, params: '', lang: 'en' })).rejects.toThrow('--allow-host');
    const request = { url: `${site.url}/list`, params: '[rows]\neach = li\nopen = a', lang: 'en' };
    expect((await call('open', request)).picture.images).toEqual([]);
    await expect(call('open', { ...request, isCard: true })).rejects.toThrow('--allow-host');
    expect(inner.requests).toEqual([]);
  });
});

test('saves a recipe only under a plain name, never over another unasked, and never with a password', async () => {
  const { call, home } = await startWorkbench();
  const save = (name, params, replace = false) => call('saveRecipe', { name, params, replace });
  const path = join(home, 'recipes', 'мой магазин.ini');
  expect(await save('мой магазин', 'depth = 1')).toEqual({
    path,
    command: expect.stringContaining(`--recipe "${path}"`),
  });
  expect(await save('мой магазин.ini', 'depth = 2')).toEqual({ path });
  await expect(save('мой магазин', '[login]\nuser = a\npassword = b', true)).rejects.toThrow('secret');
  expect(readFileSync(path, 'utf8')).toBe('depth = 1');
  for (const name of ['../up', 'a\\b', 'CON', '']) await expect(save(name, '')).rejects.toThrow('Name the recipe');
  expect(existsSync(join(home, 'up.ini'))).toBe(false);
});

describe('polyscrape suggest', () => {
  const suggest = (...args) => startNode(['dist/cli.js', 'suggest', ...args]).ended;

  test.each([
    ['/tenders/', 5, { Price: 1298.5 }],
    ['/prices/', 4, { Артикул: '00101', 'Цена, ₽ Опт': 1100, 'В наличии': true }],
    ['/reviews/', undefined, { Оценка: expect.any(Number), Рекомендует: expect.any(Boolean) }],
    ['/api/products', undefined, { 'Price amount': expect.any(Number) }],
  ])('prints a recipe for %s that the ready scraper runs', async (path, count, fields) => {
    const demo = await serveDemo();
    onTestFinished(demo.close);
    const { code, stdout } = await suggest(demo.url + path);
    const { rows, log } = await scrape(demo.url + path, { params: stdout });
    expect([code, rows.length]).toEqual([0, count ?? expect.toSatisfy((length) => length > 3)]);
    expect(JSON.parse(rows[0].columns.Fields)).toMatchObject(fields);
    expect(log).not.toContain('matched nothing');
  });

  test('says why there is no recipe', async () => {
    const site = await serve({ '/': page('An article'), '/a.pdf': '%PDF-1.4 x' });
    const failure = (words) => ({ code: 1, stdout: '', stderr: expect.stringContaining(words) });
    expect(await suggest(site.url, '--lang', 'ru')).toEqual(failure('ни списка, ни таблицы'));
    expect(await suggest(`${site.url}/a.pdf`)).toEqual(failure('needs no recipe'));
    expect(await suggest(`${site.url}/missing`)).toEqual(failure('404'));
  });
});
