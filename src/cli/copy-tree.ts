import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Copies a file or a folder. Unlike `cpSync`, it makes a writable copy of a read-only installation. */
export function copyTree(from: string, to: string): void {
  const stats = statSync(from);
  if (stats.isDirectory()) {
    for (const name of readdirSync(from)) copyTree(join(from, name), join(to, name));
    return;
  }
  mkdirSync(dirname(to), { recursive: true });
  writeFileSync(to, readFileSync(from), { mode: stats.mode | 0o200 });
}
