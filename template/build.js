// `node build.js` makes dist/scraper.js, one file that needs only Node. `node build.js test` runs test/*.test.ts.
import { spawnSync } from 'node:child_process';
import { readdirSync, rmSync } from 'node:fs';
import { build } from 'esbuild';

/** A browser's and a queue's packages can't be bundled. They are required only when a run needs them. */
const onDemand = {
  name: 'on-demand',
  setup(bundler) {
    bundler.onResolve({ filter: /^(playwright-core|bullmq|ioredis)$/ }, ({ path, namespace }) =>
      namespace === 'on-demand' ? { path, external: true } : { path, namespace: 'on-demand' },
    );
    bundler.onLoad({ filter: /./, namespace: 'on-demand' }, ({ path }) => ({
      contents: `module.exports = require('${path}');`,
    }));
  },
};

const bundle = (options) =>
  build({
    bundle: true,
    format: 'esm',
    platform: 'node',
    target: 'node20.19',
    // Bundled CommonJS libraries call `require` for Node's own modules.
    banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
    plugins: [onDemand],
    ...options,
  }).catch(() => process.exit(1));

if (process.argv[2] === 'test') {
  rmSync('.tests', { recursive: true, force: true });
  await bundle({ entryPoints: ['test/*.test.ts'], outdir: '.tests', packages: 'external', sourcemap: 'inline' });
  const files = readdirSync('.tests').map((name) => `.tests/${name}`);
  const { status } = spawnSync(process.execPath, ['--enable-source-maps', '--test', ...files], { stdio: 'inherit' });
  process.exitCode = status ?? 1;
} else {
  await bundle({ entryPoints: ['src/main.ts'], outfile: 'dist/scraper.js', logLevel: 'info' });
}
