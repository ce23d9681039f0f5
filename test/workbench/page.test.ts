import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { expect, onTestFinished, test } from 'vitest';
import { serveDemo } from '../../demo/site.ts';
import { scrape, tempFolder } from '../support/scraper.ts';
import { page as html, serve } from '../support/site.ts';
import { startWorkbench, useChromium } from './support.ts';

const openTab = useChromium();
const eventually = (read) => expect.poll(read, { timeout: 20_000 });
const button = (page, name) => page.getByRole('button', { name, exact: true });
const editor = (page) => page.locator('main:not([hidden]) .cm-content');
const sees = (page, text) => page.locator('main:not([hidden])').getByText(text).first().waitFor();

async function demoSite() {
  const demo = await serveDemo();
  onTestFinished(demo.close);
  return demo;
}

async function openInPoint(page, url) {
  await page.getByRole('tab', { name: 'Point' }).click();
  await page.getByLabel('Page address').fill(url);
  await button(page, 'Open').click();
  return page.frameLocator('iframe');
}

async function download(page, format) {
  const coming = page.waitForEvent('download');
  await page.getByRole('link', { name: `Download ${format}` }).click();
  return readFileSync(await (await coming).path());
}

async function copiedParameters(page) {
  await button(page, 'Copy parameters').click();
  await button(page, 'Copied').waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

test('goes from a URL to a typed table by clicks, and its parameters give the same rows in the node', async () => {
  const [page, url] = [await openTab(await startWorkbench()), `${(await demoSite()).url}/tenders/`];
  const site = await openInPoint(page, url);
  await site.getByText('Ремонт кровли').click();
  await site.locator('.price').first().click();
  await site.getByText('Следующая').click();
  await page.getByRole('radio', { name: 'Link' }).click();
  await site.getByText('Ремонт кровли').click();
  await page.getByRole('radio', { name: 'Card' }).click();
  await site.getByText('0000000001').click();
  await site.getByText('05.03.2025').click();
  await sees(page, '2025-03-05T10:00');
  await button(page, 'Run').click();
  await sees(page, 'Done: 5 rows');

  const saved = String(await download(page, 'JSONL'))
    .trim()
    .split('\n')
    .map(JSON.parse);
  const prices = Object.fromEntries(saved.map(({ title, columns }) => [title, columns.Price]));
  expect(prices).toMatchObject({
    'Поставка бумаги для офиса': 1298.5,
    'Ремонт кровли спортзала': 1_200_000,
    'Озеленение набережной': undefined,
  });
  expect(saved.map(({ columns }) => columns)).toContainEqual(
    expect.objectContaining({ ИНН: '0000000003', 'Окончание подачи заявок': '03/18/2025 10:00:00 AM' }),
  );
  expect(strFromU8(unzipSync(await download(page, 'XLSX'))['xl/worksheets/sheet1.xml'])).toContain('<v>1298.5</v>');
  expect(String(await download(page, 'CSV'))).toContain(',1298.5,');

  const { rows } = await scrape(url, { params: await copiedParameters(page) });
  expect(rows.map(({ docurl, title, text, columns }) => [docurl, title, text, columns['Number 1']]).sort()).toEqual(
    saved.map(({ docurl, title, text, columns }) => [docurl, title, text, columns.Price]).sort(),
  );

  await page.getByRole('cell', { name: 'Обслуживание лифтов', exact: true }).click();
  await page.getByRole('dialog').getByText('Аванс не предусмотрен').waitFor();
});

test('suggests a recipe, saves it, and registers and checks its command', async () => {
  const [page, url] = [await openTab(await startWorkbench(['--allow-private'])), `${(await demoSite()).url}/prices/`];
  await page.getByRole('tab', { name: 'Point' }).click();
  await page.getByLabel('Page address').fill(url);
  await button(page, 'Suggest').click();
  await sees(page, 'table = #prices');
  await button(page, 'Remove Группа').click();
  await eventually(() => editor(page).innerText()).not.toContain('Группа');
  await button(page, 'Save recipe').click();
  await page.getByLabel('Recipe name').fill('prices');
  await button(page, 'Save').click();
  const command = await page.getByRole('dialog').locator('pre').innerText();
  await page.keyboard.press('Escape');

  await page.getByRole('tab', { name: 'Scrapers' }).click();
  await page.getByLabel('Name', { exact: true }).fill('Price list');
  await page.getByLabel('Command').fill(command);
  await page.getByRole('spinbutton', { name: 'Maximum rows' }).fill('3');
  await button(page, 'Save changes').click();
  await page.getByLabel('URL to check with').fill(url);
  await button(page, 'Check').click();
  await sees(page, /kept: \d+/);

  await page.getByRole('tab', { name: 'Try' }).click();
  await page.getByRole('combobox').selectOption('Price list');
  await page.locator('summary', { hasText: 'Columns' }).first().click();
  await sees(page, 'В наличии yes or no');
  await button(page, 'Run').click();
  await sees(page, ': 3 rows');
});

test('previews a selector as it is typed, with no refetch, and marks a mistake on its line', async () => {
  const item = (i) => `<li class="hit"><b>Result ${i}</b> <i>${i} ₽</i> <span>${'words '.repeat(50)}</span></li>`;
  const site = await serve({
    '/': html('Large', `<ul>${Array.from({ length: 3000 }, (_, i) => item(i)).join('')}</ul>`),
  });
  const page = await openTab(await startWorkbench());
  await (await openInPoint(page, site.url)).getByText('Result 1', { exact: true }).waitFor();
  await editor(page).click();
  await page.keyboard.type('[ro');
  await page.getByRole('option', { name: 'rows' }).click();
  await page.keyboard.type('\neach = li.hit\n[column Cost]\nselect = i');
  await sees(page, /^3,000$/);
  await sees(page, '2 ₽');
  await page.keyboard.type('\ntipe = number');
  await sees(page, 'Line 5: unknown parameter "tipe". Did you mean "type"?');
  expect(await page.locator('main:not([hidden]) .cm-lintRange-error').first().innerText()).toContain('tipe');
  expect(site.paths()).toEqual(['/']);
});

test('streams rows, lists failures with their reasons, and stops', async () => {
  const site = await serve({ '/a': html('First'), '/never': () => undefined });
  const page = await openTab(await startWorkbench());
  await page.getByLabel('URLs').fill(['a', 'missing', 'never'].map((path) => `${site.url}/${path}`).join('\n'));
  await button(page, 'Run').click();
  await sees(page, 'The text of First.');
  await page.getByRole('tab', { name: 'Failures · 1' }).click();
  await sees(page, 'HTTP 404');
  await button(page, 'Stop').click();
  await sees(page, 'Stopped: 2 rows');
});

test('scrolls through 100,000 rows, drawing only those in view', async () => {
  const script = join(tempFolder(), 'many.cjs');
  writeFileSync(
    script,
    `const fs = require('fs');
    if (process.argv.length > 3) process.exit();
    const { output_folder } = JSON.parse(fs.readFileSync(process.argv[2]));
    const docs = Array.from({ length: 100000 }, (_, i) => ({ docurl: 'u' + i, title: 'Row ' + (i + 1), content: 'IA==' }));
    fs.writeFileSync(output_folder + '/all.json', JSON.stringify({ docs }));`,
  );
  const workbench = await startWorkbench();
  await workbench.call('register', { name: 'many', command: `"${process.execPath}" "${script}"`, maxRows: 0 });
  const page = await openTab(workbench);
  await page.getByRole('combobox').selectOption('many');
  await button(page, 'Run').click();
  await sees(page, 'Done: 100,000 rows');

  const grid = page.locator('.grid');
  await grid.evaluate((box) => box.scrollTo(0, box.scrollHeight / 2));
  await sees(page, /^Row 50010$/);
  expect(await page.locator('tbody tr').count()).toBeLessThan(40);
  await grid.press('End');
  const last = await page.getByRole('cell', { name: 'Row 100000' }).boundingBox();
  const box = await grid.boundingBox();
  expect(last.y + last.height).toBeLessThanOrEqual(box.y + box.height + 1);
  await grid.press('Enter');
  await page.getByRole('dialog', { name: 'Row 100000' }).waitFor();
});

test('shows a scraped page where it can run nothing and load nothing, and its text as text', async () => {
  const other = await serve(() => 'x');
  const markup = '<img src=x onerror=top.ran=1>';
  const escaped = markup.replace('<', '&lt;');
  const site = await serve({
    '/': html(
      escaped,
      `<script>top.ran = 1</script><h1 onmouseover="top.ran = 1">${escaped}</h1><img id="dot" src="/dot.svg" onload="top.ran = 1">
      <a href="${other.url}/link" ping="${other.url}/ping" target="_top">Away</a> <a href="javascript:top.ran = 1">Script</a>
      <iframe src="${other.url}/frame" srcdoc="<script>top.ran = 1</script>"></iframe><object data="${other.url}/object"></object>
      <video autoplay src="${other.url}/video"></video><img src="/missing.png" srcset="${other.url}/set 2x">
      <svg onload="top.ran = 1"><image href="${other.url}/svg"/></svg><p style="background: image-set('${other.url}/css' 1x)">Set</p>
      <form action="${other.url}/form"><button>Send</button></form>`,
      `<base href="/"><meta http-equiv="refresh" content="400;url=${other.url}/refresh"><link rel="stylesheet" href="/site.css">
      <link rel="preconnect" href="${other.url}"><link rel="prefetch" href="${other.url}/prefetch">`,
    ),
    '/site.css': (_, response) => void response.setHeader('content-type', 'text/css').end('h1 { color: rgb(1, 2, 3) }'),
    '/dot.svg': (_, response) =>
      void response
        .setHeader('content-type', 'image/svg+xml')
        .end('<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>'),
  });
  const workbench = await startWorkbench();
  const page = await openTab(workbench);
  const answered = [];
  page.on('response', (response) => answered.push(response.url()));
  const frame = await openInPoint(page, site.url);
  await frame.locator('h1').waitFor();
  let connections = 0;
  for (const { server } of [site, other]) server.on('connection', () => connections++);

  await page.getByRole('radio', { name: 'Column' }).click();
  for (const text of ['Away', 'Script', 'Send', markup]) await frame.getByText(text, { exact: true }).click();
  await page.locator('.matches').getByText(markup).waitFor();
  expect(await frame.locator('h1').evaluate((h1) => getComputedStyle(h1).color)).toBe('rgb(1, 2, 3)');
  expect(await frame.locator('#dot').evaluate((image) => image.naturalWidth)).toBe(7);

  // The sandbox and the policy hold even for what the server would have left out.
  expect(await page.locator('iframe').getAttribute('sandbox')).toBe('allow-same-origin');
  await page.locator('iframe').evaluate(
    ({ contentDocument }, api) => {
      const script = Object.assign(contentDocument.createElement('script'), { text: 'top.ran = 1' });
      const sheet = Object.assign(contentDocument.createElement('link'), { rel: 'stylesheet', href: api });
      contentDocument.body.append(script, sheet, Object.assign(contentDocument.createElement('img'), { src: api }));
    },
    new URL(`/style.css${workbench.url.search}&from=frame`, workbench.url).href,
  );
  expect(connections).toBe(0);

  await button(page, 'Run').click();
  await page.getByRole('cell', { name: markup }).first().click();
  await page.getByRole('dialog', { name: markup }).waitFor();
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
  expect(answered.filter((url) => !url.startsWith(`${workbench.url.origin}/api/`) && !url.startsWith('data:'))).toEqual(
    [],
  );
  expect(
    [...site.requests, ...other.requests].filter(({ headers }) => /HeadlessChrome/.test(headers['user-agent'])),
  ).toEqual([]);
});

test('works by keyboard alone, in Russian and in the dark', async () => {
  const page = await openTab(await startWorkbench(['--lang', 'ru']), { colorScheme: 'dark' });
  const url = `${(await demoSite()).url}/reviews/`;
  const { keyboard } = page;
  const tabTo = async (locator) => {
    await locator.waitFor();
    for (let left = 20; !(await locator.evaluate((element) => element === document.activeElement)); left--) {
      expect(left).toBeGreaterThan(0);
      await keyboard.press('Tab');
    }
  };
  await tabTo(page.getByRole('tab', { name: 'Проба' }));
  await keyboard.press('ArrowRight');
  await tabTo(page.getByLabel('Адрес страницы'));
  await keyboard.type(`${url}\n`);
  await tabTo(page.getByRole('application'));
  while (!(await page.frameLocator('iframe').locator('.author[data-polyscrape-aim]').count()))
    await keyboard.press('ArrowDown');
  await keyboard.press('Enter');
  await keyboard.press('Enter');
  await sees(page, '[column Author]');
  await keyboard.press('Control+Enter');
  await sees(page, /Готово: \d+ строк/);
  expect(await page.locator('html').getAttribute('data-theme')).toBe('dark');
});
