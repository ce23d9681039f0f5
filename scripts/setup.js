// Installs the dependencies when they are missing or older than the lock file.
// Plain JavaScript, because nothing that could run TypeScript is installed yet.
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
  // The flags of an outer npm, as in `npm install -g` or `npm pack --dry-run`, reach this one too.
  execSync('npm ci --include=dev --ignore-scripts --no-global --no-dry-run --prefix .', { stdio: ['ignore', 2, 2] });
}
