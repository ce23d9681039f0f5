/** Each feature's values are cut into at most this many ranges, and trees split only between ranges. */
export const binCount = 64;

/** Rows of features, each value replaced by the number of its range. */
export interface Dataset {
  width: number;
  bins: Uint8Array;
  /** For each feature, the highest value of each range but the last. */
  edges: number[][];
  targets: number[];
  weights: number[];
}

const sampleSize = 20_000;

function edgesOf(rows: Float32Array[], feature: number): number[] {
  const step = Math.ceil(rows.length / sampleSize);
  const sample = Float32Array.from({ length: rows.length / step }, (_, at) => rows[at * step]?.[feature] as number);
  sample.sort();
  const edges = new Set<number>();
  for (let bin = 0; bin < binCount - 1; bin++) {
    edges.add(sample[Math.floor((bin * sample.length) / (binCount - 1))] as number);
  }
  return [...edges];
}

function binOf(edges: number[], value: number): number {
  let [low, high] = [0, edges.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (value > (edges[middle] as number)) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function datasetOf(rows: Float32Array[], targets: number[], weights: number[]): Dataset {
  const width = rows[0]?.length ?? 0;
  const edges = Array.from({ length: width }, (_, feature) => edgesOf(rows, feature));
  const bins = new Uint8Array(rows.length * width);
  rows.forEach((row, index) => {
    for (let feature = 0; feature < width; feature++) {
      bins[index * width + feature] = binOf(edges[feature] as number[], row[feature] as number);
    }
  });
  return { width, bins, edges, targets, weights };
}
