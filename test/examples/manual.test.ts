// Runs what the programmer's and the command's manuals tell the reader to type.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scriptCommand } from '../support/cli.ts';
import { buildScraper, shell } from '../support/project.ts';
import { scrape, tempFolder } from '../support/scraper.ts';
import { page, serve } from '../support/site.ts';
import { readSheet } from '../support/xlsx.ts';

function blocks(name, kind, lang = 'en') {
  const text = readFileSync(`docs/${lang}/${name}.md`, 'utf8');
  return [...text.matchAll(new RegExp(`^\`\`\`${kind}\n(.*?)^\`\`\``, 'gms'))].map(([, code]) => code);
}

/** Types each line, with a site on loopback in the place of example.com. Gives the folder where it ended. */
async function typeIn(block) {
  const site = await serve({ '/': page('Пример', '<h1>Заголовок</h1><p>One</p><p>Two</p>') });
  const home = tempFolder();
  let cwd = home;
  for (const line of block.trim().split('\n')) {
    const typed = line
      .replace(/^polyscrape/, scriptCommand('dist/cli.js'))
      .replace('https://example.com/', `${site.url} --allow-private`);
    if (line.startsWith('cd ')) cwd = join(cwd, line.slice(3));
    else expect(await shell(typed, cwd, { POLYSCRAPE_HOME: home }), line).toMatchObject({ code: 0 });
  }
  return cwd;
}

test.each(['programmer', 'command-line'])('%s shows the same code in both languages', (name) => {
  expect(blocks(name, '\\w+', 'ru')).toEqual(blocks(name, '\\w+'));
});

test('from nothing to a spreadsheet', async () => {
  const project = await typeIn(blocks('programmer', 'sh')[0]);
  const [headings, cells] = readSheet(readFileSync(join(project, 'result.xlsx')));
  expect([cells[headings.indexOf('Heading')], cells[headings.indexOf('Links')]]).toEqual(['Заголовок', 0]);
});

test('the examples of run', async () => {
  const folder = await typeIn(blocks('command-line', 'sh')[0]);
  expect(existsSync(join(folder, 'site.xlsx'))).toBe(true);
  expect(readFileSync(join(folder, 'paragraphs.csv'), 'utf8')).toMatch(
    /,Text,Words,.*\r\n.*,One,One,One,.*\r\n.*,Two,Two,Two,/,
  );
});

test('the whole scraper is the smallest example', () => {
  expect(readFileSync('examples/smallest.ts', 'utf8')).toContain(blocks('programmer', 'ts')[0]);
});

test('a photo is attached by its address', async () => {
  const site = await serve({ '/': page('Bridge', '<p>A bridge.</p><img src="/bridge.jpg">'), '/bridge.jpg': 'JPEG' });
  const { rows } = await scrape(site.url, { script: await buildScraper(blocks('programmer', 'ts')[1]) });
  expect(rows).toMatchObject([{ title: 'Bridge', files: { 'photo.jpg': btoa('JPEG') } }]);
});
