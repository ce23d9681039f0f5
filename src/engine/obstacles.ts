import { isGarbled, mayBeGarbled } from '../extract/sniff.ts';
import { findWall, isShell, type PageFacts } from '../extract/walls.ts';
import { refreshTarget } from '../html/links.ts';
import type { Failure } from '../messages/reasons.ts';
import { isSuccess, statusFailure } from './answers.ts';
import type { Source } from './source.ts';
import type { Reading } from './types.ts';

export interface ObstacleOptions {
  /** The bytes are handed over untouched, so they need not be readable. */
  isRaw: boolean;
  /** Rows hold the main text. Otherwise it is found only to confirm a suspicion, as it costs more than the tests. */
  usesMainText: boolean;
}

const shell: Reading = { is: 'shell' };
const fail = (failure: Failure): Reading => ({ is: 'failure', failure });

/** Whatever shows that these bytes are not yet the page that was asked for. */
export function obstacleIn(source: Source, { isRaw, usesMainText }: ObstacleOptions): Reading | undefined {
  const { job, response, rendered } = source.read;
  const { kind } = source.body;
  const hasMainText = usesMainText && job.wantsRows;
  const confirmed = <T>(test: (root: Source['root'], facts: PageFacts) => T): T | undefined => {
    const testWith = (text: string): T => test(source.root, { url: source.url, status: response.status, text });
    return hasMainText || testWith('') ? testWith(source.main.text) : undefined;
  };
  const wall = (): Reading | undefined => {
    const reason = confirmed(findWall);
    return reason && fail({ reason });
  };

  if (!isSuccess(response.status)) {
    const found = kind === 'html' ? wall() : undefined;
    const isCheck = found?.is === 'failure' && found.failure.reason === 'blocked';
    return isCheck && job.render?.always && !rendered ? shell : (found ?? fail(statusFailure(response)));
  }
  if (kind === 'document') return undefined;
  const isSuspect = !isRaw && (hasMainText || mayBeGarbled(source.text));
  if (isSuspect && isGarbled(shownText(source), source.body.bytes)) return fail({ reason: 'garbled' });
  if (kind !== 'html') return undefined;
  // The browser had trouble, and what it showed is still only "Loading…".
  if (rendered?.warning && confirmed(isShell)) return fail({ reason: 'render', detail: rendered.warning });
  if (rendered) return wall();

  if (job.render?.always) return shell;
  const url = refreshTarget(source.root, source.place, response.headers.refresh);
  if (url) return { is: 'redirect', url };
  return wall() ?? (job.render && confirmed(isShell) ? shell : undefined);
}

/** What a row would show of the page. Damage in its comments and scripts harms nobody. */
function shownText(source: Source): string {
  if (!source.isMarkup) return source.text;
  return `${/<title>([^<]*)/i.exec(source.text)?.[1] ?? ''} ${source.main.text}`;
}
