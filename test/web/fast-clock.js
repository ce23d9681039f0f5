// Preloaded into the scraper so that its time limits pass TIME_FACTOR times sooner.
const factor = Number(process.env.TIME_FACTOR);

for (const name of ['setTimeout', 'setInterval']) {
  const real = globalThis[name];
  globalThis[name] = (callback, ms = 0, ...rest) => real(callback, ms / factor, ...rest);
}
const now = performance.now.bind(performance);
performance.now = () => now() * factor;
