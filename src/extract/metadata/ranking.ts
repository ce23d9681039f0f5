// A page mentions many titles, names and dates. Each mention is described by clues, each clue has a learned
// weight (`npm run train:metadata`), and mentions of one value pool their chances.

export interface Mention {
  value: string;
  /** The same for mentions that mean the same, such as two times on one day. Empty for "the page has none". */
  key: string;
  clues: string[];
}

export type Weights = Record<string, number>;

export interface Model {
  title: Weights;
  author: Weights;
  published: Weights;
}

/** Each mention's chance of being the right one: a softmax over the sums of the weights. */
export function chances(mentions: Mention[], weights: Weights): number[] {
  const odds = mentions.map(({ clues }) => Math.exp(clues.reduce((sum, clue) => sum + (weights[clue] ?? 0), 0)));
  const total = odds.reduce((sum, value) => sum + value, 0);
  return odds.map((value) => value / total);
}

/** The mentions of the likeliest value, the likeliest first. None if its chance is under `leastChance`. */
export function likeliest<T extends Mention>(mentions: T[], weights: Weights, leastChance = 0): T[] {
  const byMention = chances(mentions, weights);
  const byKey = new Map<string, number>();
  for (const [i, { key }] of mentions.entries()) byKey.set(key, (byKey.get(key) ?? 0) + (byMention[i] ?? 0));
  let [bestKey, bestChance] = ['', leastChance];
  for (const [key, chance] of byKey) if (key && chance > bestChance) [bestKey, bestChance] = [key, chance];
  return mentions
    .map((mention, i) => ({ mention, chance: byMention[i] ?? 0 }))
    .filter(({ mention }) => bestKey && mention.key === bestKey)
    .sort((a, b) => b.chance - a.chance)
    .map(({ mention }) => mention);
}

/** Which step of a scale a value is on, as a clue. */
export function step(name: string, value: number, limits: number[]): string {
  const limit = limits.find((it) => value <= it);
  return limit === undefined ? `${name}>${limits.at(-1)}` : `${name}<=${limit}`;
}

/** Tells each mention which other kinds of source give its value. A mention's first clue names its source. */
export function noteAgreement(mentions: Mention[]): void {
  const sources = new Map<string, Set<string>>();
  for (const { key, clues } of mentions) sources.set(key, (sources.get(key) ?? new Set<string>()).add(clues[0] ?? ''));
  for (const { key, clues } of mentions) {
    const agreeing = sources.get(key) ?? new Set();
    for (const source of agreeing) if (source !== clues[0]) clues.push(`also ${source}`);
    if (agreeing.size === 1) clues.push(`only ${clues[0]}`);
  }
}

/** Lower case with no spaces or punctuation, to compare texts by. */
export const comparable = (text: string): string =>
  text.toLowerCase().replace(/[\0-/:-@[-`{-¿\u2000-\u2bff\u3000-\u303f]+/g, '');
