import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { joinCommand } from '../../src/host/command.ts';
import { startNode, tempFolder } from './scraper.ts';

/** Starts the built `polyscrape` command, in a folder and with a registry of its own unless told otherwise. */
export function startCli(args, { cwd = tempFolder(), home = cwd, env = {} } = {}) {
  return startNode([resolve('dist/cli.js'), ...args], { cwd, env: { POLYSCRAPE_HOME: home, ...env } });
}

/** Runs it to its end: `{ code, stdout, stderr }`. */
export const cli = (args, options) => startCli(args, options).ended;

/** The words that run a script with Node or Python. */
export function scriptWords(path, ...args) {
  const python = process.platform === 'win32' ? 'python' : 'python3';
  return [path.endsWith('.py') ? python : process.execPath, resolve(path), ...args];
}

export const scriptCommand = (path, ...args) => joinCommand(scriptWords(path, ...args));

export const readJsonLines = (path) =>
  readFileSync(path, 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
