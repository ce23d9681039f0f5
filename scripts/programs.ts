// Outside programs and data for the tests and the benchmark: found, installed with apt, or named as missing.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';

/** The full path of a program on PATH. An absolute path is only checked. */
export function findProgram(name: string): string | undefined {
  const folders = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin'];
  const places = isAbsolute(name)
    ? [name]
    : folders.flatMap((folder) => [join(folder, name), join(folder, `${name}.exe`)]);
  return places.find((path) => existsSync(path));
}

/** Takes a map from a program, or an absolute path, to the Debian package that provides it. */
export function needPrograms(packages: Record<string, string>): void {
  const missing = (): string[] => Object.entries(packages).flatMap(([name, pack]) => (findProgram(name) ? [] : [pack]));
  if (missing().length && findProgram('apt-get')) {
    apt('update');
    apt('install', '--no-install-recommends', ...missing());
  }
  if (missing().length) {
    console.error(`Please install these first (Debian's package names): ${missing().join(' ')}`);
    process.exit(1);
  }
}

function apt(...words: string[]): void {
  const command = ['DEBIAN_FRONTEND=noninteractive', 'apt-get', '-y', '-qq', ...words];
  if (process.getuid?.() === 0) spawnSync('env', command, { stdio: 'inherit' });
  else spawnSync('sudo', ['-n', 'env', ...command], { stdio: 'inherit' });
}
