import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { cli, scriptCommand } from '../support/cli.ts';
import { shell } from '../support/project.ts';
import { scrape, tempFolder } from '../support/scraper.ts';
import { page, serve } from '../support/site.ts';

async function newProject() {
  const cwd = tempFolder();
  expect((await cli(['init', 'Мой scraper'], { cwd })).code).toBe(0);
  return join(cwd, 'Мой scraper');
}

/** Builds the project and moves its one file away from it. */
async function builtAlone(project) {
  expect((await shell('npm run build', project)).code).toBe(0);
  expect(readdirSync(join(project, 'dist'))).toEqual(['scraper.js']);
  const script = join(tempFolder(), 'scraper.js');
  copyFileSync(join(project, 'dist/scraper.js'), script);
  return script;
}

test('with nothing installed, the test passes and the build follows the protocol', async () => {
  const project = await newProject();
  expect(await shell('npm test', project)).toMatchObject({ code: 0, stdout: expect.stringContaining('pass 1') });
  const script = await builtAlone(project);
  const site = await serve({ '/': page('Title', '<h1>Заголовок</h1><a href="/a">A</a>') });
  const { rows, stderr } = await scrape(site.url, { script });
  expect([stderr, rows[0].columns]).toEqual(['', { Heading: 'Заголовок', Links: 1 }]);
  const { code, stdout } = await cli(['check', scriptCommand(script)]);
  expect([code, stdout.match(/^(FAIL|warn).*/gm)]).toEqual([0, null]);
});

test('the one file is its own thread', async () => {
  const project = await newProject();
  writeFileSync(
    join(project, 'src/main.ts'),
    `import { isMainThread } from 'node:worker_threads';
     import { defineScraper } from 'polyscrape';
     defineScraper({ threads: 'always', page: (page) => page.row({ title: 'Main: ' + isMainThread }) }).main();`,
  );
  const site = await serve({ '/': page('A') });
  expect((await scrape(site.url, { script: await builtAlone(project) })).rows[0].title).toBe('Main: false');
});

test('the types of the SDK resolve, and refuse each mistake', async () => {
  const project = await newProject();
  copyFileSync('test/fixtures/host/type-mistakes.ts', join(project, 'src/type-mistakes.ts'));
  const tsc = scriptCommand('node_modules/typescript/bin/tsc', '--typeRoots', resolve('node_modules/@types'));
  expect(await shell(tsc, project)).toEqual({ code: 0, stdout: '', stderr: '' });
});

test('a folder with files in it is left alone', async () => {
  const cwd = tempFolder();
  writeFileSync(join(cwd, 'package.json'), 'mine');
  expect(await cli(['init', '.'], { cwd })).toMatchObject({ code: 1, stderr: expect.stringContaining('not an empty') });
  expect([readdirSync(cwd), readFileSync(join(cwd, 'package.json'), 'utf8')]).toEqual([['package.json'], 'mine']);
});
