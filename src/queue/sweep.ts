import type { Redis } from 'ioredis';
import { keysOf, prefix, queueOf } from './wire.ts';

/** Removes the keys of runs that are over: a killed run's, and those that BullMQ wrote after a run had tidied up. */
export async function sweep(redis: Redis): Promise<void> {
  for await (const keys of redis.scanStream({ match: `${prefix}:*`, count: 1000 }) as AsyncIterable<string[]>) {
    for (const name of new Set(keys.map(queueOf))) {
      if (!name || (await redis.exists(keysOf(name).notice))) continue;
      await redis.unlink(keys.filter((key) => queueOf(key) === name));
    }
  }
}
