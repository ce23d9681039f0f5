export const megabyte = 2 ** 20;

/** What one request may cost. The manual states the same figures. */
export const limits = {
  /** A body, both as sent and as inflated. */
  bodyBytes: 128 * megabyte,
  /** Sound, video and event streams are refused unread, unless they declare a size within this. */
  mediaBytes: 16 * megabyte,
  /** All of a response's headers, as in Chrome. */
  headerBytes: 256 * 1024,
  /** Looking a name up, connecting, and the proxy's and TLS handshakes together. */
  connectMs: 20_000,
  /** The wait for an answer, and then for each next piece of it. */
  silenceMs: 30_000,
  /** A body gets `silenceMs`, and one more second for each so many bytes: a large file arrives, a trickle is cut. */
  slowestBytesPerSecond: 16 * 1024,
  /** A body at any speed. */
  totalMs: 600_000,
  /** Redirects from one URL. */
  redirects: 20,
  urlLength: 8192,
};

export type Limits = typeof limits;
