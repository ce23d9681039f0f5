// The launched process's half of `--queue`. The other is in worker.ts.
import type { Log, Runner } from '../engine/types.ts';
import type { NetSettings } from '../net/types.ts';
import { readAddress } from '../queue/address.ts';
import { connect } from '../queue/connection.ts';
import { QueueRunner } from '../queue/queue-runner.ts';
import { writeOffset } from '../values/zones.ts';
import { type LocalOptions, localRunner } from './local-runner.ts';
import type { Plan, Prepared } from './prepare.ts';

/** What a run tells its workers. */
export interface RunSetup {
  plan: Plan;
  net: NetSettings;
  /** The `page` handler may count on module state, so workers only fetch and render for it. */
  keepsHandler: boolean;
}

/** Runs jobs on the workers behind a Redis address. */
export async function remoteRunner(
  address: string,
  prepared: Prepared,
  options: LocalOptions & { log: Log },
): Promise<Runner> {
  const { net, log, onError } = options;
  const plan = { ...options.plan, serverZone: serverZone() };
  const keepsHandler = Boolean(prepared.handlers.page && !prepared.handlers.threads);
  const connection = await connect(readAddress(address), net.ca);
  const workers = new QueueRunner<RunSetup>(connection, { setup: { plan, net, keepsHandler }, log, onError });
  if (!keepsHandler) return workers;

  log.info({
    en: 'Workers only fetch and render, and the "page" handler runs here. "threads: true" would move it to them.',
    ru: 'Обработчики только загружают страницы, а функция page выполняется здесь. «threads: true» перенесёт её к ним.',
  });
  const here = localRunner(prepared, options);
  return {
    async run(job) {
      const { unread, ...outcome } = await workers.run({ ...job, task: { ...job.task, data: undefined } });
      return unread ? { ...outcome, reading: await here.tools.read({ ...unread, job }) } : outcome;
    },
    close() {
      workers.close();
      here.close();
    },
  };
}

/** A zone that is set as a bare rule, such as `TZ=MSK-3`, has no name. */
function serverZone(): string {
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  return /^(?!Etc)\w+\//.test(timeZone) ? timeZone : writeOffset(-new Date().getTimezoneOffset());
}
