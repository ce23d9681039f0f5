/**
 * Much of a crawl's code is only lukewarm, and Node 20 spends a quarter of a run optimising it. This makes it wait
 * longer, inline only what is small and copy no loops. Later versions have a quicker compiler for such code, and would
 * reject these flags aloud.
 */
export function tuneV8(): void {
  if (!process.versions.v8.startsWith('11.3.')) return;
  const flags = [
    '--interrupt-budget=200000',
    '--max-inlined-bytecode-size-cumulative=150',
    '--max-inlined-bytecode-size-small=45',
    '--no-turbo-loop-peeling',
  ];
  process.getBuiltinModule('node:v8').setFlagsFromString(flags.join(' '));
}
