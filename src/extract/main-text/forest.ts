/**
 * Gradient-boosted trees. Every tree is complete and stored like a binary heap, so a prediction is index
 * arithmetic with no branch to mispredict.
 */
export interface Forest {
  depth: number;
  /** For each split, the feature that it reads and the highest value that goes left. */
  features: Uint8Array;
  thresholds: Float32Array;
  leaves: Float32Array;
}

/** The log-odds that the block with these features is main text. */
export function predict({ depth, features, thresholds, leaves }: Forest, values: Float32Array): number {
  const size = 1 << depth;
  let logit = 0;
  for (let tree = 0; tree < leaves.length; tree += size) {
    let node = 1;
    while (node < size) {
      const value = values[features[tree + node] as number] as number;
      node = 2 * node + +(value > (thresholds[tree + node] as number));
    }
    logit += leaves[tree + node - size] as number;
  }
  return logit;
}
