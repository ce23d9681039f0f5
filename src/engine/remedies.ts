// What to do about a task that has failed.
import type { Pace } from '../frontier/pace.ts';
import type { Failure } from '../messages/reasons.ts';
import type { HttpResponse } from '../net/types.ts';
import { askedWaitMs, isObjection, maxWaitMs, retryPauseMs, triesFor } from './answers.ts';
import type { Task } from './types.ts';

export type Remedy = { do: 'retry'; task: Task; afterMs: number } | { do: 'fail' | 'drop-site'; failure: Failure };

/** For a failure that may pass. Tells the site's pace about it, and gives nothing once the task's tries are spent. */
export function retryRemedy(
  task: Task,
  failure: Failure,
  response: HttpResponse | undefined,
  pace: Pace,
): Remedy | undefined {
  const now = performance.now();
  const failures = (task.failures ?? 0) + 1;
  if (response && isObjection(response.status)) {
    const waitMs = askedWaitMs(response);
    const detail = `Retry-After: ${response.headers['retry-after']}`;
    if (waitMs > maxWaitMs) return { do: 'drop-site', failure: { reason: 'long-wait', detail } };
    pace.objected(now, waitMs);
  }
  // A page that fails again says nothing new about its site, and a 500 is usually one page's own fault.
  if (failures === 1 && response?.status !== 500) pace.failed(now);
  if (pace.isDown(now)) return { do: 'drop-site', failure: { reason: 'site-down', detail: failure.detail } };
  if (failures >= triesFor(task, failure, response?.status)) return undefined;
  return { do: 'retry', task: { ...task, failures }, afterMs: retryPauseMs(failures) };
}
