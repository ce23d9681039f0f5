// `polyscrape init`: a project that builds and passes its test at once, with no registry to reach.
import { existsSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join, resolve } from 'node:path';
import { joinCommand } from '../host/command.ts';
import { type Lang, UserError } from '../messages/text.ts';
import { copyTree } from './copy-tree.ts';
import { packageFolder } from './installation.ts';

export function init(typed: string, lang: Lang): void {
  const project = resolve(typed);
  refuseIfUsed(project, typed);
  copyTree(join(packageFolder(), 'template'), project);
  // npm leaves files named .gitignore out of a package.
  renameSync(join(project, 'gitignore'), join(project, '.gitignore'));
  nameProject(project);
  vendorSdk(join(project, 'vendor', 'polyscrape'));
  copyTree(join(project, 'vendor', 'polyscrape'), join(project, 'node_modules', 'polyscrape'));
  copyBundler(join(project, 'node_modules'));

  const next = [joinCommand(['cd', typed]), 'npm test', 'npm run build', 'polyscrape check "node dist/scraper.js"'];
  const made = {
    en: `Made a scraper in ${project}. Its code is src/scraper.ts. Next:`,
    ru: `Скрапер создан в ${project}. Его код — в src/scraper.ts. Дальше:`,
  };
  console.log([made[lang], ...next].join('\n  '));
}

function refuseIfUsed(project: string, typed: string): void {
  if (!existsSync(project)) return;
  if (statSync(project).isDirectory() && readdirSync(project).every((name) => name === '.git')) return;
  throw new UserError({
    en: `${typed} exists and is not an empty folder, so nothing was written. Name a new folder.`,
    ru: `${typed} уже существует и это не пустая папка, поэтому ничего не записано. Укажите новую папку.`,
  });
}

const readManifest = (folder: string): Record<string, unknown> =>
  JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

function writeManifest(folder: string, manifest: object): void {
  writeFileSync(join(folder, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
}

function nameProject(project: string): void {
  const template = readManifest(project);
  const words = basename(project)
    .toLowerCase()
    .match(/[a-z\d]+/g)
    ?.join('-');
  const name = words && words !== 'polyscrape' ? words : template.name;
  writeManifest(project, { ...template, name });
}

/** We are on no registry, so the project carries the SDK. All that it needs is bundled into it. */
function vendorSdk(target: string): void {
  const { name, version, license, type, bin, exports } = readManifest(packageFolder());
  for (const part of ['dist', 'docs', 'examples', 'LICENSE']) copyTree(join(packageFolder(), part), join(target, part));
  writeManifest(target, { name, version, license, type, bin, exports });
}

/** Our own copy of esbuild, with its program for this system. */
function copyBundler(nodeModules: string): void {
  const folderOf = (name: string, from: string): string =>
    dirname(createRequire(join(from, 'package.json')).resolve(`${name}/package.json`));
  const esbuild = folderOf('esbuild', packageFolder());
  const program = `@esbuild/${process.platform}-${process.arch}`;
  copyTree(esbuild, join(nodeModules, 'esbuild'));
  copyTree(folderOf(program, esbuild), join(nodeModules, program));
}
