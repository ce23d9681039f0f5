// Learns the weight of each clue: a softmax over a page's mentions, fitted so that the right ones share the most chance.
import { chances, type Mention, type Weights } from '../../src/extract/metadata/ranking.ts';

export interface Example {
  site: string;
  mentions: Mention[];
  /** For each mention, whether it is a right answer. */
  isRight: boolean[];
  importance: number;
}

/** A clue must be seen on this many sites, so that no weight describes one site. */
const leastSites = 5;
const rounds = 150;
const learningRate = 0.3;

const allClues = ({ source, clues }: Mention): string[] => [source, ...clues];

function commonClues(examples: Example[]): string[] {
  const sites = new Map<string, Set<string>>();
  for (const { site, mentions } of examples) {
    for (const clue of mentions.flatMap(allClues)) sites.set(clue, (sites.get(clue) ?? new Set()).add(site));
  }
  return [...sites.keys()].filter((clue) => (sites.get(clue)?.size ?? 0) >= leastSites).sort();
}

/** The slope of the examples' loss along each weight. */
function slopes(examples: Example[], weights: Weights): Map<string, number> {
  const slope = new Map<string, number>();
  for (const { mentions, isRight, importance } of examples) {
    const chance = chances(mentions, weights);
    const rightChance = chance.reduce((sum, value, i) => sum + (isRight[i] ? value : 0), 0);
    for (const [i, mention] of mentions.entries()) {
      const excess = importance * (chance[i] ?? 0) * (1 - (isRight[i] ? 1 / rightChance : 0));
      if (Math.abs(excess) > 1e-4)
        for (const clue of allClues(mention)) slope.set(clue, (slope.get(clue) ?? 0) + excess);
    }
  }
  return slope;
}

/**
 * AdaGrad over all the examples at once. Nothing is random, so the same corpus gives the same weights. The `penalty`
 * pulls them toward zero.
 */
export function fit(all: Example[], penalty = 2): Weights {
  const examples = all.filter(({ isRight }) => isRight.includes(true));
  const clues = commonClues(examples);
  const weights = new Map(clues.map((clue) => [clue, 0]));
  const squares = clues.map(() => 1);
  for (let round = 0; round < rounds; round++) {
    const slope = slopes(examples, weights);
    for (const [i, clue] of clues.entries()) {
      const weight = weights.get(clue) ?? 0;
      const gradient = (slope.get(clue) ?? 0) + penalty * weight;
      squares[i] = (squares[i] ?? 0) + gradient ** 2;
      weights.set(clue, weight - (learningRate * gradient) / Math.sqrt(squares[i]));
    }
  }
  return new Map([...weights].map(([clue, weight]) => [clue, Number(weight.toFixed(2))]));
}
