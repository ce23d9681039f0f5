import { mix } from '../../src/extract/main-text/tokens.ts';

/** Numbers from 0 to 1 that are the same on every run, so that training is repeatable. */
export function seededRandom(seed: number): () => number {
  let count = 0;
  return () => mix(mix(mix(seed, 1), count++), 2) / 2 ** 30;
}

export function shuffled<T>(items: T[], random: () => number): T[] {
  return items
    .map((item) => ({ item, place: random() }))
    .sort((a, b) => a.place - b.place)
    .map(({ item }) => item);
}
