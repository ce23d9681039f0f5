import { localTools } from '../engine/local-tools.ts';
import { ReadPool } from '../engine/read-pool.ts';
import { runTask, type Tools } from '../engine/run-task.ts';
import type { Pulse, Runner } from '../engine/types.ts';
import { createClient } from '../net/client.ts';
import type { NetSettings } from '../net/types.ts';
import type { Plan, Prepared } from './prepare.ts';

export interface LocalOptions {
  plan: Plan;
  net: NetSettings;
  browserPath: string | undefined;
  backlog(): number;
  onError(error: unknown): void;
  pulse?: Pulse;
}

/** Runs jobs in this process, with threads if the scraper allows them. */
export function localRunner({ handlers, read }: Prepared, options: LocalOptions): Runner & { tools: Tools } {
  const { plan, net, browserPath, backlog, onError, pulse } = options;
  const tools = { ...localTools(createClient(net), browserPath), read };
  // With no `page` handler, none of the programmer's code would run on a thread.
  const { threads = !handlers.page } = handlers;
  const thread = { script: process.argv[1] ?? '', data: { polyscrapePlan: plan }, onError, pulse };
  const pool = new ReadPool({
    read,
    thread,
    backlog,
    placement: threads === 'always' ? 'thread' : threads ? 'any' : 'main',
  });
  tools.read = (job) => pool.read(job);
  return {
    tools,
    run: (job, fetched) => runTask(job, tools, fetched),
    close() {
      pool.close();
      tools.close();
    },
  };
}
