// A page mentions many titles, names and dates. Each mention is described by clues, each clue has a learned
// weight (scripts/metadata), and the mentions of one value pool their chances.

export interface Mention {
  value: string;
  /** The same for mentions that mean the same, such as two times on one day. Empty for "the page has none". */
  key: string;
  /** The kind of place that gives it, such as `h1` or `json-ld`. */
  source: string;
  clues: string[];
}

export type Weights = ReadonlyMap<string, number>;

export type Model = Record<'title' | 'author' | 'published', Weights>;

/** Each mention's chance of being the right one: a softmax over the sums of the weights. */
export function chances(mentions: Mention[], weights: Weights): number[] {
  let total = 0;
  const odds = mentions.map(({ source, clues }) => {
    let sum = weights.get(source) ?? 0;
    for (const clue of clues) sum += weights.get(clue) ?? 0;
    total += Math.exp(sum);
    return Math.exp(sum);
  });
  return odds.map((value) => value / total);
}

/** The mentions of the likeliest value, the likeliest first. None if its chance is under `leastChance`. */
export function likeliest<T extends Mention>(mentions: T[], weights: Weights, leastChance = 0): T[] {
  if (mentions.length < 2) return mentions.filter(({ key }) => key);
  const ranked = chances(mentions, weights).map((chance, i) => ({ chance, mention: mentions[i] as T }));
  const pooled = new Map<string, number>();
  let best: string | undefined;
  let bestChance = leastChance;
  for (const { chance, mention } of ranked) {
    const sum = (pooled.get(mention.key) ?? 0) + chance;
    pooled.set(mention.key, sum);
    if (!mention.key || sum <= bestChance) continue;
    best = mention.key;
    bestChance = sum;
  }
  return ranked
    .filter(({ mention }) => mention.key === best)
    .sort((a, b) => b.chance - a.chance)
    .map(({ mention }) => mention);
}

/** Turns a number into the clue for its step on a scale. */
export function scale(name: string, limits: number[]): (value: number) => string {
  const clues = limits.map((limit) => `${name} <= ${limit}`);
  const beyond = `${name} > ${limits.at(-1)}`;
  return (value) => clues[limits.findIndex((limit) => value <= limit)] ?? beyond;
}

/** Tells each mention which other sources give its value. */
export function noteAgreement(mentions: Mention[]): void {
  for (const { key, source, clues } of mentions) {
    const agreeing = [source];
    for (const other of mentions) {
      if (other.key !== key || agreeing.includes(other.source)) continue;
      agreeing.push(other.source);
      clues.push(`also ${other.source}`);
    }
    if (agreeing.length === 1) clues.push(`only ${source}`);
  }
}

/** Lower case with no spaces or punctuation, to compare texts by. */
export const comparable = (text: string): string =>
  text.toLowerCase().replace(/[ -/:-@[-`{-¿\u2000-\u2bff\u3000-\u303f]+/g, '');
