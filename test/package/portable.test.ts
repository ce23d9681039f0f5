import { chmodSync, copyFileSync, mkdirSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { portableLayout } from '../../scripts/portable-layout.ts';
import { joinCommand } from '../../src/host/command.ts';
import { readJsonLines } from '../support/cli.ts';
import { shell } from '../support/project.ts';
import { tempFolder } from '../support/scraper.ts';
import { links, page, serve } from '../support/site.ts';

const layout = portableLayout({
  node: process.execPath,
  esbuild: `node_modules/@esbuild/${process.platform}-${process.arch}`,
});
const contents = (folder) => readdirSync(folder, { recursive: true }).map((path) => join(folder, path));

function unpackReadOnly() {
  const folder = realpathSync(tempFolder());
  for (const [place, source] of layout) {
    mkdirSync(dirname(join(folder, place)), { recursive: true });
    copyFileSync(source, join(folder, place));
  }
  const allow = (writing) => {
    for (const path of [folder, ...contents(folder)]) chmodSync(path, (statSync(path).mode & 0o555) | writing);
  };
  allow(0);
  onTestFinished(() => allow(0o200));
  return folder;
}

test('the folder holds the product, its manual and its licences, and no tests or sources', () => {
  const places = [...layout.keys()];
  const wanted = ['polyscrape.cmd', 'dist/scraper.js', 'recipes/tenders.ini', 'docs/ru/programmer.md', 'LICENSE'];
  expect(places).toEqual(expect.arrayContaining(wanted));
  expect(places.filter((place) => /^(test|src|node_modules\/(vitest|parse5))\//.test(place))).toEqual([]);
  expect(readFileSync(layout.get('dist/THIRD-PARTY-LICENSES.txt'), 'utf8')).toMatch(
    /^parse5 [\d.]+ \(MIT\)\n\nCopyright/m,
  );
});

test('it works with its own Node from a read-only folder, and writes nothing there', async () => {
  const folder = unpackReadOnly();
  const before = contents(folder);
  const node = join(folder, basename(process.execPath));
  const cwd = tempFolder();
  const polyscrape = (...words) => shell(joinCommand([node, join(folder, 'dist/cli.js'), ...words]), cwd);
  const site = await serve({ '/': page('Home', links('/a')), '/a': page('A') });

  const { stdout } = await polyscrape('doctor', '--state-dir', 'state');
  expect(stdout).not.toMatch(/^(FAIL|warn)/m);
  const command = stdout.trim().split('\n').at(-1);
  expect(command).toContain(`"${node}" "${join(folder, 'dist', 'scraper.js')}"`);
  await polyscrape('run', site.url, '--command', command, '--allow-private', '--set', 'depth=1', '-o', 'a.jsonl');
  expect(readJsonLines(join(cwd, 'a.jsonl')).map(({ title }) => title)).toEqual(['Home', 'A']);

  await polyscrape('init', 'mine');
  expect(await shell(joinCommand([node, 'build.js']), join(cwd, 'mine'))).toMatchObject({ code: 0 });
  expect(contents(folder)).toEqual(before);
}, 120_000);
