import { serveReads } from '../engine/read-thread.ts';
import { type Plan, prepare } from './prepare.ts';
import type { Definition } from './types.ts';

/** What a scraper's script does when its own run starts it as a thread. */
export async function serveThread(definition: Definition, plan: Plan): Promise<void> {
  serveReads((await prepare(definition, plan)).read);
}
