// Gradient boosting with logistic loss, on histograms.
import { type Forest, leavesPerTree } from '../../src/extract/main-text/forest.ts';
import { sigmoid } from '../../src/extract/main-text/measures.ts';
import { binCount, type Dataset } from './dataset.ts';
import { seededRandom, shuffled } from './random.ts';

export interface ForestSettings {
  /** A multiple of four. */
  trees: number;
  learningRate: number;
  /** The share of the features that each tree may use. */
  featureShare: number;
  /** About how many rows each tree sees. */
  rowsPerTree: number;
  /** Added to each leaf's curvature, where a whole page weighs about 1. */
  smoothing: number;
  /** The least curvature that a leaf may have. */
  minCurvature: number;
}

interface Split {
  feature: number;
  bin: number;
}

class Booster {
  readonly forest: Forest;
  private readonly data: Dataset;
  private readonly settings: ForestSettings;
  private readonly random = seededRandom(2);
  private readonly logits: Float32Array;
  private readonly gradients: Float32Array;
  private readonly curvatures: Float32Array;
  /** The tree being grown: where it starts in the forest, the features it may use, and its splits as bins. */
  private offset = 0;
  private features = new Uint8Array();
  private readonly splitBins: Uint8Array;

  constructor(data: Dataset, settings: ForestSettings) {
    const size = settings.trees * leavesPerTree;
    this.data = data;
    this.settings = settings;
    this.logits = new Float32Array(data.targets.length);
    this.gradients = new Float32Array(data.targets.length);
    this.curvatures = new Float32Array(data.targets.length);
    this.splitBins = new Uint8Array(leavesPerTree);
    this.forest = {
      features: new Uint8Array(size),
      thresholds: new Float32Array(size),
      leaves: new Float32Array(size),
    };
  }

  addTree(): void {
    const { width } = this.data;
    const all = Array.from({ length: width }, (_, feature) => feature);
    this.features = Uint8Array.from(shuffled(all, this.random).slice(0, width * this.settings.featureShare)).sort();
    const rows = this.sampleRows();
    this.grow(1, rows, this.histogramOf(rows));
    this.applyTree();
    this.offset += leavesPerTree;
  }

  /** Rows that are already judged well teach little, so few of them are drawn, and those count for the others. */
  private sampleRows(): Int32Array {
    const { logits, gradients, curvatures } = this;
    const { targets, weights } = this.data;
    const importance = (row: number): number => Math.abs(gradients[row] as number) + (curvatures[row] as number);
    let total = 0;
    for (let row = 0; row < logits.length; row++) {
      const chance = sigmoid(logits[row] as number);
      gradients[row] = (chance - (targets[row] as number)) * (weights[row] as number);
      curvatures[row] = chance * (1 - chance) * (weights[row] as number);
      total += importance(row);
    }
    const rows: number[] = [];
    for (let row = 0; row < logits.length; row++) {
      const chance = Math.min(1, (importance(row) * this.settings.rowsPerTree) / total);
      if (this.random() >= chance) continue;
      gradients[row] = (gradients[row] as number) / chance;
      curvatures[row] = (curvatures[row] as number) / chance;
      rows.push(row);
    }
    return Int32Array.from(rows);
  }

  /** The sums of gradient and curvature, in turn, for each bin of each feature. */
  private histogramOf(rows: Int32Array): Float64Array {
    const { features } = this;
    const { bins, width } = this.data;
    const histogram = new Float64Array(features.length * binCount * 2);
    for (const row of rows) {
      const gradient = this.gradients[row] as number;
      const curvature = this.curvatures[row] as number;
      for (let column = 0; column < features.length; column++) {
        const cell = 2 * (column * binCount + (bins[row * width + (features[column] as number)] as number));
        histogram[cell] = (histogram[cell] as number) + gradient;
        histogram[cell + 1] = (histogram[cell + 1] as number) + curvature;
      }
    }
    return histogram;
  }

  private grow(node: number, rows: Int32Array, histogram: Float64Array): void {
    const { learningRate, smoothing } = this.settings;
    let [gradient, curvature] = [0, 0];
    for (let bin = 0; bin < binCount; bin++) {
      gradient += histogram[2 * bin] as number;
      curvature += histogram[2 * bin + 1] as number;
    }
    if (node >= leavesPerTree) {
      this.forest.leaves[this.offset + node - leavesPerTree] = (-learningRate * gradient) / (curvature + smoothing);
      return;
    }
    // With no split worth making, everything goes left.
    const { feature, bin } = this.bestSplit(histogram, gradient, curvature) ?? { feature: 0, bin: binCount };
    this.splitBins[node] = bin;
    this.forest.features[this.offset + node] = feature;
    this.forest.thresholds[this.offset + node] = this.data.edges[feature]?.[bin] ?? Number.POSITIVE_INFINITY;

    const leftCount = this.partition(rows, { feature, bin });
    const [left, right] = [rows.subarray(0, leftCount), rows.subarray(leftCount)];
    const isLeftSmaller = left.length < right.length;
    const smaller = this.histogramOf(isLeftSmaller ? left : right);
    for (let cell = 0; cell < histogram.length; cell++) {
      histogram[cell] = (histogram[cell] as number) - (smaller[cell] as number);
    }
    this.grow(2 * node, left, isLeftSmaller ? smaller : histogram);
    this.grow(2 * node + 1, right, isLeftSmaller ? histogram : smaller);
  }

  private bestSplit(histogram: Float64Array, gradient: number, curvature: number): Split | undefined {
    const { smoothing, minCurvature } = this.settings;
    let best: Split | undefined;
    let bestGain = gradient ** 2 / (curvature + smoothing);
    this.features.forEach((feature, column) => {
      let leftGradient = 0;
      let leftCurvature = 0;
      const edgeCount = this.data.edges[feature]?.length ?? 0;
      for (let bin = 0; bin < edgeCount; bin++) {
        leftGradient += histogram[2 * (column * binCount + bin)] as number;
        leftCurvature += histogram[2 * (column * binCount + bin) + 1] as number;
        if (leftCurvature < minCurvature || curvature - leftCurvature < minCurvature) continue;
        const gain =
          leftGradient ** 2 / (leftCurvature + smoothing) +
          (gradient - leftGradient) ** 2 / (curvature - leftCurvature + smoothing);
        if (gain <= bestGain) continue;
        bestGain = gain;
        best = { feature, bin };
      }
    });
    return best;
  }

  /** Moves the rows that go left to the front, and counts them. */
  private partition(rows: Int32Array, { feature, bin }: Split): number {
    const { bins, width } = this.data;
    let count = 0;
    for (let at = 0; at < rows.length; at++) {
      const row = rows[at] as number;
      if ((bins[row * width + feature] as number) > bin) continue;
      rows[at] = rows[count] as number;
      rows[count++] = row;
    }
    return count;
  }

  private applyTree(): void {
    const { logits, splitBins, offset } = this;
    const { bins, width } = this.data;
    const { features, leaves } = this.forest;
    for (let row = 0; row < logits.length; row++) {
      let node = 1;
      while (node < leavesPerTree) {
        const bin = bins[row * width + (features[offset + node] as number)] as number;
        node = 2 * node + +(bin > (splitBins[node] as number));
      }
      logits[row] = (logits[row] as number) + (leaves[offset + node - leavesPerTree] as number);
    }
  }
}

export function fitForest(data: Dataset, settings: ForestSettings): Forest {
  const booster = new Booster(data, settings);
  for (let tree = 0; tree < settings.trees; tree++) booster.addTree();
  return booster.forest;
}
