const treeDepth = 6;
export const leavesPerTree = 1 << treeDepth;

/**
 * Gradient-boosted trees, a multiple of four of them. Every tree is complete and stored like a binary heap, so a
 * prediction is index arithmetic with no branch to mispredict.
 */
export interface Forest {
  /** For each split, the feature that it reads and the highest value that goes left. */
  features: Uint8Array;
  thresholds: Float32Array;
  leaves: Float32Array;
}

/** The log-odds that the block with these features is main text. */
export function predict({ features, thresholds, leaves }: Forest, values: Float32Array): number {
  let logit = 0;
  // Each step down a tree waits for memory, so four trees go down side by side.
  for (let a = 0; a < leaves.length; a += 4 * leavesPerTree) {
    const b = a + leavesPerTree;
    const c = b + leavesPerTree;
    const d = c + leavesPerTree;
    let inA = 1;
    let inB = 1;
    let inC = 1;
    let inD = 1;
    for (let level = 0; level < treeDepth; level++) {
      inA = 2 * inA + +((values[features[a + inA] as number] as number) > (thresholds[a + inA] as number));
      inB = 2 * inB + +((values[features[b + inB] as number] as number) > (thresholds[b + inB] as number));
      inC = 2 * inC + +((values[features[c + inC] as number] as number) > (thresholds[c + inC] as number));
      inD = 2 * inD + +((values[features[d + inD] as number] as number) > (thresholds[d + inD] as number));
    }
    logit += (leaves[a + inA - leavesPerTree] as number) + (leaves[b + inB - leavesPerTree] as number);
    logit += (leaves[c + inC - leavesPerTree] as number) + (leaves[d + inD - leavesPerTree] as number);
  }
  return logit;
}
