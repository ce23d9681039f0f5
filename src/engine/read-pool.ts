// Shares the reading of pages between the main thread and others. All I/O stays on the main one.
import { availableParallelism } from 'node:os';
import { sniff } from '../extract/sniff.ts';
import { Line } from '../frontier/line.ts';
import { type PendingRead, ReadThread, type ThreadRecipe } from './read-thread.ts';
import type { Reader, Reading, ReadJob } from './types.ts';

export interface PoolOptions {
  /** Reads on the main thread. */
  read: Reader;
  thread: ThreadRecipe;
  /** Where the scraper lets its pages be read. */
  placement: 'main' | 'any' | 'thread';
  /** How many pages the run still knows of. */
  backlog(): number;
}

/** PolyAnalyst shares the machine, and may run several scrapers. */
const maxThreads = 6;
/** A thread must start and warm up, which pays only over this much reading. */
const bytesPerThread = 10_000_000;
/** What any page costs, however small, in the same measure. */
const overheadBytes = 15_000;
/** Enough for a thread to stay busy while the main one reads a page of its own. */
const jobsPerThread = 4;
/** A larger page could hold the main thread past the stop promise. */
const maxInlineBytes = 1_000_000;

export class ReadPool {
  readonly #options: PoolOptions;
  readonly #threadLimit: number;
  readonly #threads = new Set<ReadThread>();
  readonly #forAnyone = new Line<PendingRead>();
  readonly #forThreads = new Line<PendingRead>();
  #pages = 0;
  #bytes = 0;
  #hasTurn = false;

  constructor(options: PoolOptions) {
    this.#options = options;
    const cores = Math.max(1, availableParallelism() - (options.placement === 'any' ? 1 : 0));
    this.#threadLimit = options.placement === 'main' ? 0 : Math.min(maxThreads, cores);
  }

  read(job: ReadJob): Promise<Reading> {
    const { placement, read } = this.#options;
    const { body, headers } = job.response;
    const isLarge = (job.rendered?.html ?? body).length > maxInlineBytes;
    // A document is only passed on, and a thread would need it copied there and back.
    if (isLarge && placement === 'any' && sniff(body, headers['content-type']).kind === 'document') return read(job);
    const line = placement === 'thread' || (placement === 'any' && isLarge) ? this.#forThreads : this.#forAnyone;
    this.#pages++;
    this.#bytes += body.length + overheadBytes;
    return new Promise((resolve) => {
      line.push({ job, resolve });
      this.#share();
    });
  }

  close(): void {
    for (const thread of this.#threads) thread.close();
  }

  #share(): void {
    this.#grow();
    for (const thread of this.#threads) {
      while (thread.isReady && thread.load < jobsPerThread) {
        const pending = this.#forThreads.shift() ?? this.#forAnyone.shift();
        if (!pending) return;
        thread.read(pending);
      }
    }
    if (this.#hasTurn || !this.#forAnyone.peek()) return;
    // One page a turn of the event loop, so that sockets, threads and the stop file are served in between.
    this.#hasTurn = true;
    setImmediate(() => {
      this.#hasTurn = false;
      const pending = this.#forAnyone.shift();
      if (pending) void this.#options.read(pending.job).then(pending.resolve);
      this.#share();
    });
  }

  #grow(): void {
    const count = this.#threads.size;
    if (count >= this.#threadLimit) return;
    const backlog = this.#options.backlog();
    const expectedBytes = this.#bytes * (1 + backlog / this.#pages);
    const pays = backlog > jobsPerThread && expectedBytes >= bytesPerThread * (count + 1);
    if (!pays && (count || !this.#forThreads.peek())) return;
    const thread: ReadThread = new ReadThread(this.#options.thread, {
      onFree: () => this.#share(),
      onEnd: (unread) => {
        this.#threads.delete(thread);
        for (const pending of unread) this.#forThreads.push(pending);
        this.#share();
      },
    });
    this.#threads.add(thread);
  }
}
