// `npm start` scrapes the demo site. `npm start -- URL…` passes its arguments to `polyscrape run` instead.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { serveDemo } from '../demo/site.ts';

async function run(...words: string[]): Promise<void> {
  const [code] = await once(spawn(process.execPath, ['dist/cli.js', 'run', ...words], { stdio: 'inherit' }), 'close');
  if (code !== 0) process.exitCode = code ?? 1;
}

async function showDemo(): Promise<void> {
  const demo = await serveDemo();
  console.log('Articles from a feed, with no parameters:\n');
  await run(`${demo.url}/news/feed.xml`);
  console.log('\nTenders from a list to each card, with recipes/tenders.ini:\n');
  await run(`${demo.url}/tenders/`, '--params', 'recipes/tenders.ini');
  console.log('\nNow try a site of your own: npm start -- https://example.com/');
  await demo.close();
}

const words = process.argv.slice(2);
await (words.length ? run(...words) : showDemo());
