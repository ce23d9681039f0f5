import { runTask, type Tools } from '../engine/run-task.ts';
import { Secrets } from '../engine/secrets.ts';
import { Tally } from '../engine/tally.ts';
import type { Log, Row } from '../engine/types.ts';
import { PageError } from '../messages/reasons.ts';
import { say } from '../messages/text.ts';
import { prepare } from './prepare.ts';
import { openScrape } from './scrape.ts';
import type { Definition } from './types.ts';

/** A whole run in memory. It is apart from `testing.ts` so that importing the library loads no engine. */
export async function tryScraper(
  definition: Definition,
  { urls, params, client }: { urls: string[]; params: string; client: Tools['client'] },
): Promise<{ rows: Row[]; failures: string[] }> {
  const rows: Row[] = [];
  const failures: string[] = [];
  const log: Log = { debug() {}, info() {}, warn: (message) => void failures.push(say(message, 'en')) };
  const prepared = await prepare(definition, {
    lang: 'en',
    spareColumns: 0,
    dateFormat: "yyyy-MM-dd'T'HH:mm:ss",
    recipe: { file: 'testScraper', text: 'timezone = UTC\nrender = never' },
    params,
    startedMs: Date.now(),
  });
  const tools: Tools = { client, read: prepared.read, renderer: () => Promise.reject(new PageError('needs-browser')) };
  const scrape = await openScrape(prepared, {
    urls,
    maxRows: Number.POSITIVE_INFINITY,
    secrets: new Secrets(),
    runner: { run: (job, fetched) => runTask(job, tools, fetched), close() {} },
    sink: { add: (row) => void rows.push(row) },
    tally: new Tally(log),
    log,
    pulse() {},
  });
  await scrape.run();
  return { rows, failures };
}
