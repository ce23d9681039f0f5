// All that a run and its workers keep in Redis. Each run has a BullMQ queue of its own, and these keys beside it.
import type { Outcome, ReadJob } from '../engine/types.ts';
import type { Message } from '../messages/text.ts';

export const prefix = 'polyscrape';

/** The set of the runs' queues. */
export const runsKey = `${prefix}:runs`;

export function keysOf(queueName: string): Record<'notice' | 'answers' | 'outcomes' | 'turns', string> {
  const base = `${prefix}:${queueName}`;
  return { notice: `${base}:notice`, answers: `${base}:answers`, outcomes: `${base}:outcomes`, turns: `${base}:turn:` };
}

/** The queue that a key belongs to, whether it is one of ours or of BullMQ's. */
export const queueOf = (key: string): string | undefined => /^[^:]+:([^:]+):/.exec(key)?.[1];

/** How often a run renews its keys, and a worker its answer. */
export const beatMs = 1000;
/** A run lives as long as its notice does. */
export const noticeLifeMs = 15_000;
/** The rest outlasts the notice, so nothing expires under a worker's hands. */
export const keyLifeMs = 30_000;

/** Code never travels, so a run and a worker show by this that they have the same. */
export interface Build {
  version: string;
  /** Of the scraper's file. */
  hash: string;
  /** The version of the format that `pack` writes, which is Node's. */
  packing: number;
}

/** What a run tells its workers, once. This and `Answer` are JSON, which every version can read. */
export interface Notice<Setup> {
  build: Build;
  setup: Setup;
}

/** A worker's answer to a notice. */
export interface Answer {
  worker: string;
  refusal?: Message;
}

export interface RemoteOutcome extends Outcome {
  /** The page itself, when its rows must be made in the launched process. */
  unread?: Omit<ReadJob, 'job'>;
}

/** What comes back. BullMQ's own return values won't do: they are JSON, and stay in its stream of events. */
export interface Delivery {
  jobId: string;
  outcome: RemoteOutcome;
}

// Jobs and outcomes are cloned as for a thread, so bytes, dates and long integers arrive as they left.
export const pack = (value: unknown): Buffer => process.getBuiltinModule('node:v8').serialize(value);
export const unpack = <T>(bytes: Buffer): T => process.getBuiltinModule('node:v8').deserialize(bytes);
