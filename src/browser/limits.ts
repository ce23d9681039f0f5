import { megabyte } from '../net/limits.ts';

/** What one rendered page may cost. The manual states the same figures. */
export const renderLimits = {
  /** Pages shown at once. Each tab is a process of 100 MB or so. */
  tabs: 8,
  /** A page whose scripts hold its thread for this long has hung. */
  hungMs: 10_000,
  /** The wait for a page's content, and again after each scroll or click. */
  readyMs: 20_000,
  /** All of a page's scrolling and clicking. */
  stepsMs: 300_000,
  clicks: 1000,
  /** Requests that one page may make, and how many at once to one site. */
  requests: 10_000,
  requestsAtOnce: 6,
  /** One script or one answer to a script. The browser's pipe takes no more than 100 MB of Base64. */
  resourceBytes: 64 * megabyte,
};

export type RenderLimits = typeof renderLimits;
