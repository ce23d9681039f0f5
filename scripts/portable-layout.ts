// What the portable folder holds. It is the same for any system, but for two programs.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join, posix } from 'node:path';

export interface Programs {
  /** Node's executable. */
  node: string;
  /** The folder of the `@esbuild/…` package, with which `init`'s projects build. */
  esbuild: string;
}

interface LockedPackage {
  dev?: boolean;
  optional?: boolean;
}

const readJson = <T>(path: string): T => JSON.parse(readFileSync(path, 'utf8'));

/** From each file's path in the folder to its path here. */
export function portableLayout({ node, esbuild }: Programs): Map<string, string> {
  const { files } = readJson<{ files: string[] }>('package.json');
  const { packages } = readJson<{ packages: Record<string, LockedPackage> }>('package-lock.json');
  // The optional ones are programs and add-ons for this machine's system.
  const needed = Object.entries(packages).flatMap(([path, { dev, optional }]) =>
    path && !dev && !optional ? [path] : [],
  );
  const own = ['package.json', 'README.md', 'LICENSE', ...files].filter((path) => existsSync(path));
  return new Map([
    ...[...own, ...needed].flatMap((path) => filesUnder(path, path)),
    ...filesUnder(`node_modules/@esbuild/${basename(esbuild)}`, esbuild),
    [basename(node), node],
    ['polyscrape.cmd', 'scripts/polyscrape.cmd'],
  ]);
}

function filesUnder(place: string, source: string): [string, string][] {
  if (!statSync(source).isDirectory()) return [[place, source]];
  return readdirSync(source)
    .filter((name) => name !== 'node_modules')
    .flatMap((name) => filesUnder(posix.join(place, name), join(source, name)));
}
