import { existsSync } from 'node:fs';

const lookEveryMs = 40;

/**
 * Calls `stop` when the file appears. It looks rather than watches, as watching is unreliable on network shares.
 * Returns a check for loops that keep timers from running.
 */
export function watchStopFile(path: string, stop: () => void): () => void {
  let lookedAt = 0;
  const look = (): void => {
    lookedAt = performance.now();
    if (existsSync(path)) stop();
  };
  setInterval(look, lookEveryMs).unref();
  look();
  return () => {
    if (performance.now() - lookedAt >= lookEveryMs) look();
  };
}
