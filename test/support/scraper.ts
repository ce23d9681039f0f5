import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';

export const readyScraper = resolve('dist/scraper.js');

/** A folder that goes when the test ends. Its name has a space and Cyrillic, as users' folders do. */
export function tempFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'polyscrape тест '));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Starts Node on a script, in English and UTC, with no proxy from the environment. */
export function startNode(args, { env = {}, cwd } = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !/_proxy$/i.test(name));
  const child = spawn(process.execPath, args, {
    cwd,
    env: { ...Object.fromEntries(inherited), LC_ALL: 'C.UTF-8', TZ: 'UTC', ...env },
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  const printed = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'])
    child[name].setEncoding('utf8').on('data', (text) => (printed[name] += text));
  const ended = new Promise((resolve) => child.on('close', (code) => resolve({ code, ...printed })));
  return { child, printed, ended };
}

/** The rows in released result files, each with its content decoded as `bytes` and `text`. */
export function readRows(folder) {
  const names = readdirSync(folder).sort();
  return names
    .filter((name) => name.endsWith('.json') && !names.includes(name.replace(/json$/, 'lock')))
    .flatMap((name) => JSON.parse(readFileSync(join(folder, name), 'utf8')).docs)
    .map((doc) => {
      const bytes = Buffer.from(doc.content, 'base64');
      return { ...doc, bytes, text: bytes.toString() };
    });
}

/** Launches a built scraper as PolyAnalyst does. `config` overrides keys of the configuration file. */
export function startScraper(
  url,
  { params = '', flags = ['--allow-private'], config = {}, script = readyScraper, env } = {},
) {
  const folder = tempFolder();
  const [output, logs, file] = ['output', 'logs', 'config.json'].map((name) => join(folder, name));
  mkdirSync(output);
  mkdirSync(logs);
  const defaults = { url, params, maximum_rows: 0, debug_mode: false, work_mode: 3, stop_file: 'STOP' };
  writeFileSync(file, JSON.stringify({ ...defaults, output_folder: output, log_folder: logs, ...config }));
  const { child, ended } = startNode([script, ...flags, file], { env });
  const log = () =>
    readdirSync(logs)
      .map((name) => readFileSync(join(logs, name), 'utf8'))
      .join('');
  return {
    child,
    output,
    rows: () => readRows(output),
    stop: () => writeFileSync(join(output, config.stop_file ?? 'STOP'), ''),
    finish: async () => ({ ...(await ended), rows: readRows(output), log: log(), output }),
  };
}

/** Runs a built scraper to its end: `{ code, stdout, stderr, rows, log }`. */
export const scrape = (url, options) => startScraper(url, options).finish();
