// The licences of the libraries that are bundled into dist/, which must travel with their code.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Metafile } from 'esbuild';

export function bundledLicenses(builds: Metafile[]): string {
  const inputs = builds.flatMap(({ inputs }) => Object.keys(inputs));
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const notices = [...folders].map(noticeOf).sort();
  return ['polyscrape includes code from the packages below.', ...notices].join(`\n\n${'='.repeat(80)}\n`);
}

function noticeOf(folder: string): string {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|copying|notice)/i.test(file))
    .map((file) => readFileSync(join(folder, file), 'utf8').trim());
  // A few packages name their licence and carry no text of it.
  const credit = `By ${author?.name ?? author ?? 'its authors'}. See https://spdx.org/licenses/${license}.html`;
  return [`${name} ${version} (${license})`, ...(texts.length ? texts : [credit])].join('\n\n');
}
