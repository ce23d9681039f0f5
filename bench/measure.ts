// Times whole processes.
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

export interface Cost {
  seconds: number;
  cpuSeconds: number;
  peakMb: number;
}

/** One line of the report. */
export interface Result {
  work: string;
  ours: string;
  against: string;
  figure: string;
  target: string;
  isMet: boolean;
}

export const scratch = mkdtempSync(join(tmpdir(), 'polyscrape-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

export function emptyFolder(name: string): string {
  const folder = join(scratch, name);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  return folder;
}

const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/_proxy$/i.test(name)));

export async function measure(command: string[], cwd = '.'): Promise<Cost> {
  const report = join(scratch, 'time.txt');
  const startedAt = performance.now();
  await promisify(execFile)('/usr/bin/time', ['-f', '%U %S %M', '-o', report, ...command], { cwd, env });
  const seconds = (performance.now() - startedAt) / 1000;
  const [user = 0, system = 0, peakKb = 0] = readFileSync(report, 'utf8').split(' ').map(Number);
  return { seconds, cpuSeconds: user + system, peakMb: peakKb / 1024 };
}

/** Runs the sides in turn, so that a busy moment hits them alike, and gives each side's median run. */
export async function race<Run extends Cost, Side extends string>(
  sides: Record<Side, () => Promise<Run>>,
  runs = 3,
): Promise<Record<Side, Run>> {
  const entries = Object.entries<() => Promise<Run>>(sides).map(([name, run]) => ({ name, run, done: [] as Run[] }));
  for (let round = 0; round < runs; round++) for (const { run, done } of entries) done.push(await run());
  const medians = entries.map(({ name, done }) => [name, done.toSorted((a, b) => a.seconds - b.seconds)[runs >> 1]]);
  return Object.fromEntries(medians);
}

export const inSeconds = ({ seconds }: Cost): string => `${seconds.toFixed(seconds < 10 ? 2 : 0)} s`;

/** Our side against the faster of its peers. */
export function versus(work: string, { ours, ...peers }: { ours: Cost } & Record<string, Cost>): Result {
  const ratio = Math.min(...Object.values(peers).map(({ seconds }) => seconds)) / ours.seconds;
  const against = Object.entries(peers).map(([name, cost]) => `${name} ${inSeconds(cost)}`);
  return {
    work,
    ours: `${inSeconds(ours)} (CPU ${ours.cpuSeconds.toFixed(1)} s)`,
    against: against.join(', '),
    figure: `${ratio.toFixed(1)}× as fast`,
    target: '2×',
    isMet: ratio >= 2,
  };
}
