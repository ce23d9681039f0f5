// One short run of the scraper under test, with everything that it did to the output folder.
import { watch, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Job, prepareJob } from '../job.ts';
import { type Exit, launch, type Program } from '../launch.ts';
import { type Leftover, OutputFolder, type ResultFile } from '../output-folder.ts';
import { defaultGraceMs } from '../run.ts';
import { makeScratch, removeScratch } from '../scratch.ts';

export interface TrialPlan extends Job {
  /** The stop file appears once this holds. */
  stopWhen(rowCount: number, elapsedMs: number): boolean;
  /** Kill the scraper instead, for a trial that has learnt what it wanted. */
  abrupt?: boolean;
  /** Stands in for the configuration file's text. */
  configText?: string;
  signal?: AbortSignal;
}

export interface FolderEvent {
  name: string;
  /** `rename` is a file that came or went. */
  kind: 'rename' | 'change';
}

export interface Trial {
  exit: Exit;
  files: ResultFile[];
  /** Not counting rows that replace others. */
  rowCount: number;
  leftovers: Leftover[];
  events: FolderEvent[];
  /** How long the scraper went on giving rows after the stop file. Missing if it ended before any. */
  rowsAfterStopMs?: number;
}

/** The manual lets the node choose this name, so a scraper that only knows `STOP` is found out. */
export const stopFile = 'STOP-REQUESTED';
/** Folder events may come a little after the process has ended. */
const lastEventsMs = 50;

export async function runTrial(program: Program, plan: TrialPlan): Promise<Trial> {
  plan.signal?.throwIfAborted();
  const folder = makeScratch('polyscrape проверка ');
  const job = prepareJob(folder, { ...plan, stopFile });
  if (plan.configText !== undefined) writeFileSync(job.config, plan.configText);
  const output = new OutputFolder(job);
  const files: ResultFile[] = [];
  const events: FolderEvent[] = [];
  const watcher = watch(job.outputFolder, (kind, name) => name && events.push({ kind, name })).on('error', () => {});
  // A check must not use up the rows that an `only_new` memory would give to the next real run.
  const scraper = launch(program, [job.config], { POLYSCRAPE_STATE_READ_ONLY: '1' });
  const startedMs = performance.now();
  const docurls = new Set<unknown>();
  let stoppedMs: number | undefined;
  let lastRowMs = 0;

  try {
    const exit = await scraper.poll(() => {
      const nowMs = performance.now();
      for (const file of output.take()) {
        files.push(file);
        for (const doc of file.docs) docurls.add(doc.docurl || doc);
        lastRowMs = nowMs;
      }
      if (stoppedMs === undefined && scraper.isRunning() && plan.stopWhen(docurls.size, nowMs - startedMs)) {
        stoppedMs = nowMs;
        writeFileSync(job.stopFile, '');
      }
      const graceMs = plan.abrupt ? 0 : defaultGraceMs;
      if (plan.signal?.aborted || (stoppedMs !== undefined && nowMs - stoppedMs >= graceMs)) scraper.kill();
    });
    await sleep(lastEventsMs);
    plan.signal?.throwIfAborted();
    const rowsAfterStopMs = stoppedMs === undefined ? undefined : Math.max(0, lastRowMs - stoppedMs);
    return { exit, files, leftovers: output.leftovers(), events, rowsAfterStopMs, rowCount: docurls.size };
  } finally {
    scraper.kill();
    watcher.close();
    removeScratch(folder);
  }
}
