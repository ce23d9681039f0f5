// The host's third call: joins the protocol's files to a scrape, and ends the process.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { OnlyNew } from '../engine/only-new.ts';
import { Tally } from '../engine/tally.ts';
import { tuneV8 } from '../engine/tuning.ts';
import type { RowSink } from '../engine/types.ts';
import { explain } from '../messages/text.ts';
import { readProxy } from '../net/proxy-settings.ts';
import { readConfig } from '../protocol/config.ts';
import { LogFile } from '../protocol/log-file.ts';
import { oneLine } from '../protocol/one-line.ts';
import { ResultWriter } from '../protocol/results.ts';
import { watchStopFile } from '../protocol/stop-file.ts';
import type { Flags } from './flags.ts';
import { localRunner } from './local-runner.ts';
import { netSettings } from './net-settings.ts';
import { type Plan, prepare } from './prepare.ts';
import type { Registered } from './registration.ts';
import { openScrape, type Scrape } from './scrape.ts';
import { readSecrets } from './secrets-file.ts';
import type { Definition } from './types.ts';

export async function run(definition: Definition, registered: Registered, flags: Flags, file: string): Promise<void> {
  const { lang } = registered;
  const config = readConfig(file);
  const secrets = readSecrets(flags.secrets);
  const log = new LogFile(config.logFolder, { debug: config.debug, lang, mask: (line) => secrets.mask(line) });
  const tally = new Tally(log);
  const stopPath = resolve(config.outputFolder, config.stopFile);
  let scrape: Scrape | undefined;

  /** What must happen however the run ends, in order. All of it is synchronous, so nothing can delay a stop. */
  const closers: (() => void)[] = [];
  const end = (...errors: unknown[]): never => {
    for (const close of closers) {
      try {
        close();
      } catch (error) {
        errors.push(error);
      }
    }
    const [cause] = errors.map(explain);
    if (cause) log.error(cause);
    if (cause) console.error(oneLine(secrets.mask(cause[lang])));
    tally.add('unfinished', scrape?.backlog() ?? 0);
    tally.logTotals();
    return process.exit(cause ? 1 : 0);
  };
  const stop = (): void => {
    log.info({ en: 'Stopped by request.', ru: 'Остановлено по запросу.' });
    end();
  };
  process
    .on('SIGINT', stop)
    .on('SIGTERM', stop)
    .on('uncaughtException', (error) => end(error));
  const pulse = watchStopFile(stopPath, stop);

  try {
    const plan: Plan = { ...registered, params: config.params, startedMs: Date.now() };
    const prepared = await prepare(definition, plan);
    const net = { ...(await netSettings(flags)), ...readProxy(config.proxy, config.noProxy) };

    const writer = new ResultWriter(config.outputFolder, { hasStopped: () => existsSync(stopPath), onError: end });
    closers.push(() => writer.flush());
    const sink: RowSink = {
      add(row, released) {
        writer.add(row, released);
        pulse();
      },
    };
    const onlyNew = await openOnlyNew(prepared.values.only_new, flags, plan);
    closers.push(() => onlyNew?.close());
    const backlog = (): number => scrape?.backlog() ?? 0;
    const options = { plan, net, browserPath: flags.browser, backlog, onError: end, pulse, log };
    const runner =
      flags.queue === undefined
        ? localRunner(prepared, options)
        : await (await import('./remote-runner.ts')).remoteRunner(flags.queue, prepared, options);
    closers.push(() => runner.close());

    const { urls, maxRows } = config;
    scrape = await openScrape(prepared, { urls, maxRows, secrets, runner, sink, tally, log, onlyNew, pulse });
    log.info({ en: `Started. Typed URLs: ${urls.length}.`, ru: `Запуск. Введено адресов: ${urls.length}.` });
    tuneV8();
    await scrape.run();
  } catch (error) {
    end(error);
  }
  end();
}

async function openOnlyNew(name: string | undefined, flags: Flags, plan: Plan): Promise<OnlyNew | undefined> {
  if (!name) return undefined;
  const { OnlyNew } = await import('../engine/only-new.ts');
  const { openMemory } = await import('../engine/memory/memory.ts');
  const readOnly = flags['state-read-only'] || process.env.POLYSCRAPE_STATE_READ_ONLY === '1';
  return new OnlyNew(openMemory(flags['state-dir'], name, { readOnly }), JSON.stringify({ ...plan, startedMs: 0 }));
}
