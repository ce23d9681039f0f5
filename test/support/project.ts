import { exec } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cli } from './cli.ts';
import { startNode, tempFolder } from './scraper.ts';

/** Runs a command line as a user would type it: `{ code, stdout, stderr }`. */
export function shell(line, cwd, env = {}) {
  // `npm test` tells its children where our own project is.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^npm_(package|lifecycle|config_local)/i.test(name),
  );
  const options = { cwd, env: { ...Object.fromEntries(inherited), LC_ALL: 'C.UTF-8', ...env } };
  return new Promise((resolve) => {
    exec(line, options, (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr }));
  });
}

/** Builds TypeScript source in a new project, as a user would, and gives the path of the scraper. */
export async function buildScraper(source) {
  const project = tempFolder();
  await cli(['init', project]);
  writeFileSync(join(project, 'src/main.ts'), source);
  const { code, stderr } = await startNode(['build.js'], { cwd: project }).ended;
  if (code) throw new Error(stderr);
  return join(project, 'dist/scraper.js');
}
