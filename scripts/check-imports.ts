// Holds each folder under src/ to the folders that ARCHITECTURE.md lets it import.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';

const leaves = ['protocol', 'values', 'html', 'net', 'frontier'];
const engineParts = ['values', 'html', 'net', 'frontier', 'extract', 'browser'];
const everything = [...engineParts, 'protocol', 'engine', 'queue', 'sdk', 'recipe', 'host', 'workbench', 'cli'];

/** Every folder may also import `messages`. */
const allowed: Record<string, string[]> = {
  messages: [],
  ...Object.fromEntries(leaves.map((folder) => [folder, []])),
  extract: ['html', 'values'],
  browser: ['net'],
  engine: engineParts,
  queue: ['engine', 'net', 'frontier'],
  sdk: [...engineParts, 'engine', 'queue', 'protocol'],
  recipe: ['sdk', 'extract', 'html', 'values'],
  host: ['protocol', 'values', 'html'],
  workbench: everything,
  cli: everything,
};

for (const file of readdirSync('src', { recursive: true, encoding: 'utf8' })) {
  const [folder = '', inside] = file.split(sep);
  if (!inside || !/\.tsx?$/.test(file)) continue;
  for (const [, path = ''] of readFileSync(join('src', file), 'utf8').matchAll(/(?:from |import\()'(\.[^']+)'/g)) {
    const [target = ''] = join(dirname(file), path).split(sep);
    if ([folder, 'messages', '..', ...(allowed[folder] ?? [])].includes(target)) continue;
    console.error(`src/${file}: "${folder}" may not import "${target}" (${path})`);
    process.exitCode = 1;
  }
}
