// `npm run try-installs`: installs the package as users do, outside the checkout, and uses it there.
// It needs the npm registry, which is why it is no test. The git install is of the last commit.
import { exec } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { serveDemo } from '../demo/site.ts';
import packageJson from '../package.json' with { type: 'json' };

const scratch = mkdtempSync(join(tmpdir(), 'polyscrape-installs-'));
const demo = await serveDemo();

async function run(line: string, cwd = '.'): Promise<void> {
  console.log(`> ${line}`);
  await promisify(exec)(line, { cwd });
}

async function tryInstall(name: string, source: string): Promise<void> {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{}');
  await run(`npm install "${source}"`, folder);
  await run(`npx --no polyscrape run ${demo.url}/news/feed.xml -o news.xlsx`, folder);
  await run('npx --no polyscrape init mine', folder);
  for (const line of ['npm test', 'npm install', 'npm run typecheck -- --skipLibCheck false', 'npm run build']) {
    await run(line, join(folder, 'mine'));
  }
  await run('npx --no polyscrape check "node mine/dist/scraper.js"', folder);
}

try {
  const tarball = join(scratch, `${packageJson.name}-${packageJson.version}.tgz`);
  await run(`npm pack --pack-destination "${scratch}"`);
  await run(`npx --no -- publint run --strict "${tarball}"`);
  await tryInstall('tarball', tarball);
  await tryInstall('git', `git+${pathToFileURL(process.cwd())}`);
  console.log('Both installs work.');
} finally {
  await demo.close();
  rmSync(scratch, { recursive: true, force: true });
}
