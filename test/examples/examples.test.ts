import { appendFileSync, copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { checkScraper } from '../../src/host/check.ts';
import { scriptWords } from '../support/cli.ts';
import { buildScraper } from '../support/project.ts';
import { scrape, tempFolder } from '../support/scraper.ts';
import { page, serve } from '../support/site.ts';

const example = (name) => buildScraper(readFileSync(`examples/${name}.ts`, 'utf8'));
const byDocurl = (rows) => rows.toSorted((a, b) => a.docurl.localeCompare(b.docurl));

test('the smallest scraper takes at most 15 lines and follows a list', async () => {
  expect(readFileSync('examples/smallest.ts', 'utf8').trimEnd().split('\n').length).toBeLessThanOrEqual(15);
  const quote = (id, text) =>
    `<div class="quote" id="${id}"><p class="text">${text}</p><i class="author">Ann</i><b class="likes">1 200</b></div>`;
  const site = await serve({
    '/': page('1', `${quote('a', 'One')}<a class="next" href="/2">2</a>`),
    '/2': page('2', quote('b', 'Two')),
  });
  const { rows } = await scrape(site.url, { script: await example('smallest') });
  expect(rows.map(({ docurl, text, columns }) => [docurl, text, columns])).toEqual([
    [`${site.url}/#a`, 'One', { Speaker: 'Ann', Likes: 1200 }],
    [`${site.url}/#b`, 'Two', { Speaker: 'Ann', Likes: 1200 }],
  ]);
});

test('list to card carries the price over, even to a card that is gone', async () => {
  const tender = (path, price) =>
    `<div class="tender"><h3><a href="${path}">Lot</a></h3><b class="price">${price}</b></div>`;
  const site = await serve({
    '/': page('List', `${tender('/cheap', '5')}<a class="next" href="/2">2</a>`),
    '/2': page('List', tender('/a', '1 298,50 ₽') + tender('/gone', '700')),
    '/a': page('Бумага', '<p class="customer">Школа</p><p class="deadline">5 марта 2024</p>'),
  });
  const { rows } = await scrape(site.url, { script: await example('list-to-card'), params: 'min_price = 100' });
  expect(byDocurl(rows).map(({ columns }) => columns)).toEqual([
    { Price: 1298.5, Customer: 'Школа', Deadline: '03/05/2024 12:00:00 AM' },
    { Price: 700, Error: expect.stringContaining('404') },
  ]);
  expect(site.paths()).not.toContain('/cheap');
});

test('the JSON API gets its token and is paged to the end', async () => {
  const site = await serve(({ headers, body }, response) => {
    if (headers.authorization !== 'Bearer t0ken') return void response.writeHead(401).end();
    const { query, cursor } = JSON.parse(body);
    const review = { id: cursor ? 2 : 1, heading: query, body: 'Fast', stars: 5, created: '2024-03-05T18:46:00Z' };
    return JSON.stringify({ reviews: [review], cursor: cursor ? undefined : 'more' });
  });
  const secrets = join(tempFolder(), 'secrets.ini');
  writeFileSync(secrets, '[reviews]\nsite = 127.0.0.1\nvalue = t0ken');
  const flags = ['--allow-private', '--secrets', secrets];
  const { rows } = await scrape(`${site.url}/search`, {
    script: await example('json-api'),
    flags,
    params: 'query = чай',
  });
  expect(rows.map(({ docurl }) => docurl)).toEqual([`${site.url}/search#1`, `${site.url}/search#2`]);
  expect(rows[1]).toMatchObject({
    title: 'чай',
    text: 'Fast',
    columns: { Stars: 5, Written: '03/05/2024 06:46:00 PM' },
  });
});

test('a local file gives rows with no URL', async () => {
  const script = await example('local-file');
  copyFileSync('examples/calls.jsonl', join(script, '../calls.jsonl'));
  appendFileSync(join(script, '../calls.jsonl'), '{"id":"1043","subject":"Pasted","notes":"One\u2028two"}\r\n');
  const { code, rows } = await scrape('', { script });
  expect([code, rows.length]).toEqual([0, 3]);
  expect(rows[1]).toMatchObject({ docurl: 'call:1042', title: 'Возврат', columns: { Solved: false } });
});

test('the diagnostic scraper shows the configuration as sent, but for secrets', async () => {
  const { rows } = await scrape('http://me:hush1@a.test/?key=hush2;http://b.test/', {
    script: resolve('examples/diagnostic.js'),
    flags: [],
    params: '[DEFAULT]\r\ndepth = 2\r\npassword = 1234\r\n[headers]\r\nX-Api: hush3\r\n  hush4',
    config: { proxy: { type: 2, host: 'proxy.test', odd_name: 'hush5' }, no_proxy: ['a.test'], api_token: 'hush6' },
  });
  expect(JSON.parse(rows[0].text)).toMatchObject({
    url: 'http://***@a.test/?key=***;http://b.test/',
    params: '[DEFAULT]\r\ndepth = 2\r\npassword = ***\r\n[headers]\r\nX-Api: ***\r\n***',
    proxy: { type: 2, host: 'proxy.test', odd_name: '***' },
    no_proxy: ['a.test'],
    api_token: '***',
  });
  expect(rows.map(({ title }) => title)).toEqual(
    expect.arrayContaining(['Each type', 'PDF', 'Files', 'Date 05.03.2024']),
  );
});

test('the diagnostic scraper breaks no rule but the one that it probes', async () => {
  const findings = await checkScraper({ words: scriptWords('examples/diagnostic.js') });
  expect(findings.filter(({ verdict }) => verdict !== 'kept').map(({ rule }) => rule)).toEqual(['unique-docurl']);
});
