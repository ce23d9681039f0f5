// Builds dist/: the three entries, the chunks that they load on demand, and the library's types.
import { execSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { type BuildOptions, build } from 'esbuild';
import { bundledLicenses } from './licenses.ts';

rmSync('dist', { recursive: true, force: true });

const forNode = {
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  // A CommonJS library that is loaded on demand would have no named exports.
  mainFields: ['module', 'main'],
  // These read files beside their own code, so they stay packages.
  external: ['playwright-core', 'bullmq', 'ioredis'],
  // Bundled CommonJS libraries call `require` for Node's own modules.
  banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
  metafile: true,
  logLevel: 'warning',
} satisfies BuildOptions;

// The scraper shares no chunks with the others: that would cut it into many more, and each costs time at every start.
const scraper = await build({
  ...forNode,
  entryPoints: ['src/scraper.ts'],
  minifySyntax: true,
  minifyWhitespace: true,
});
const product = await build({ ...forNode, entryPoints: ['src/cli.ts', 'src/index.ts'] });

// The workbench's page, with everything that it needs inside.
const page = await build({
  entryPoints: ['index.html', 'main.tsx', 'style.css'].map((name) => `src/workbench/page/${name}`),
  outdir: 'dist/workbench',
  loader: { '.html': 'copy' },
  bundle: true,
  minify: true,
  format: 'esm',
  target: ['chrome111', 'firefox115', 'safari16'],
  metafile: true,
  logLevel: 'warning',
});

writeFileSync('dist/THIRD-PARTY-LICENSES.txt', bundledLicenses([scraper.metafile, product.metafile, page.metafile]));

execSync('tsc -p tsconfig.types.json', { stdio: 'inherit' });
