const retryPausesMs = [5, 10, 20, 50, 100, 200, 400, 800, 1600];

/** Antivirus software briefly holds new files on Windows. */
export function patiently<T>(act: () => T): T {
  for (const pauseMs of retryPausesMs) {
    try {
      return act();
    } catch (error) {
      if (!['EPERM', 'EBUSY'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pauseMs);
    }
  }
  return act();
}
