// What a scraper's script does with `--worker`: runs pages for runs of the same script elsewhere.
import { runTask, type Tools } from '../engine/run-task.ts';
import type { Job, Log, Runner } from '../engine/types.ts';
import { explain, inBoth, type Lang, type Message, say, UserError } from '../messages/text.ts';
import { createGuard } from '../net/guard.ts';
import { systemResolver } from '../net/resolver.ts';
import type { NetSettings, ProxyServer } from '../net/types.ts';
import { oneLine } from '../protocol/one-line.ts';
import { readAddress } from '../queue/address.ts';
import { connect } from '../queue/connection.ts';
import type { RemoteOutcome } from '../queue/wire.ts';
import { QueueWorker } from '../queue/worker.ts';
import type { Flags } from './flags.ts';
import { localRunner } from './local-runner.ts';
import { netSettings } from './net-settings.ts';
import { prepare } from './prepare.ts';
import type { RunSetup } from './remote-runner.ts';
import type { Definition } from './types.ts';

export async function work(definition: Definition, flags: Flags, lang: Lang): Promise<void> {
  if (!flags.queue || flags.files.length) {
    throw new UserError({
      en: 'A worker needs --queue redis://HOST:PORT, and no FILE.',
      ru: 'Обработчику нужен флаг --queue redis://УЗЕЛ:ПОРТ и не нужен ФАЙЛ.',
    });
  }
  const own = await netSettings(flags);

  async function open({ plan, net, keepsHandler }: RunSetup, onError: (error: unknown) => void): Promise<Runner> {
    const prepared = await prepare(definition, plan);
    // On threads, each run has its own module state, and no page can keep the worker from renewing its locks.
    const handlers = { ...prepared.handlers, threads: 'always' as const };
    let jobsInHand = 0;
    const backlog = (): number => jobsInHand;
    const options = { plan, net: await underBothGuards(net, own), browserPath: flags.browser, backlog, onError };
    const runner = localRunner({ ...prepared, handlers }, options);
    return {
      run(job, fetched) {
        jobsInHand++;
        return (keepsHandler ? fetchOnly : runTask)(job, runner.tools, fetched).finally(() => jobsInHand--);
      },
      close: runner.close,
    };
  }

  const worker = new QueueWorker(await connect(readAddress(flags.queue), own.ca), { open, log: printingLog(lang) });
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => worker.stop().then(() => process.exit(0)));
  await worker.work();
}

async function underBothGuards(run: NetSettings, own: NetSettings): Promise<NetSettings> {
  const proxy = run.proxy && (await checkedProxy(run.proxy, own));
  return { ...run, proxy, ca: [...run.ca, ...own.ca], within: own };
}

/** A proxy is exempt from the guard of the machine that chose it. Here it is one more address that a run asks for. */
async function checkedProxy(proxy: ProxyServer, own: NetSettings): Promise<ProxyServer> {
  const addresses = await createGuard(own, systemResolver)
    .addressesOf(proxy)
    .catch((error) => {
      const lead = { en: "this worker can't use the run's proxy", ru: 'обработчику недоступен прокси этого запуска' };
      throw new UserError(inBoth((lang) => `${lead[lang]}. ${explain(error)[lang]}`));
    });
  // The name might resolve differently next time. With TLS, the certificate rules that out and needs the name.
  if (proxy.kind === 'https') return proxy;
  return { ...proxy, host: addresses.find((address) => !address.includes(':')) ?? addresses[0] ?? proxy.host };
}

/** Reads a page only so far as to know that it is one, and sends it back for its rows. */
async function fetchOnly(job: Job, tools: Tools, fetched: (bytes: number) => void): Promise<RemoteOutcome> {
  if (!job.wantsRows) return runTask(job, tools, fetched);
  let unread: RemoteOutcome['unread'];
  const read: Tools['read'] = ({ response, rendered }) => {
    unread = { response, rendered };
    return tools.read({ ...unread, job: { ...job, wantsRows: false, wantsLinks: false } });
  };
  const outcome = await runTask(job, { ...tools, read }, fetched);
  return outcome.reading?.is === 'page' ? { ...outcome, unread } : outcome;
}

function printingLog(lang: Lang): Log {
  const printer =
    (level: string) =>
    (message: Message | string): void =>
      console.log(`${new Date().toISOString()} ${level} ${oneLine(say(message, lang))}`);
  return { debug: () => {}, info: printer('INFO'), warn: printer('WARN') };
}
