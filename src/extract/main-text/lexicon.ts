import type { Outline } from './outline.ts';

export const pageKinds = ['article', 'documentation', 'forum', 'service', 'product', 'collection', 'listing'];

/** What training learned about single words of markup, text and addresses. */
export interface LexiconData {
  tokens: Int32Array;
  /** For each token, how much it speaks for main text. */
  weights: Float32Array;
  /** For each of the first tokens, how much it speaks for each kind of page. */
  kindWeights: Float32Array;
}

export interface LexicalScores {
  /** By box index: the evidence of its own markup. */
  markup: number[];
  /** By block index: the evidence of its first words. */
  wording: number[];
  /** The probability of each of `pageKinds`. */
  kinds: number[];
}

function softmax(logits: number[]): number[] {
  const highest = Math.max(...logits);
  const powers = logits.map((logit) => Math.exp(logit - highest));
  const total = powers.reduce((sum, power) => sum + power);
  return powers.map((power) => power / total);
}

/** Linear models over tokens, whose sums are features for the trees. */
export class Lexicon {
  readonly data: LexiconData;
  private readonly entries = new Map<number, number>();

  constructor(data: LexiconData) {
    this.data = data;
    for (let entry = 0; entry < data.tokens.length; entry++) this.entries.set(data.tokens[entry] as number, entry);
  }

  score({ boxes, blocks, kindTokens }: Outline): LexicalScores {
    const ofPage = new Set<number>();
    this.sum(kindTokens, ofPage);
    const markup = boxes.map((box) => this.sum(box.tokens, ofPage) * (box.isPage ? 0 : 1));
    return { markup, wording: blocks.map((block) => this.sum(block.stems)), kinds: this.kindsOf(ofPage) };
  }

  private sum(tokens: number[], met?: Set<number>): number {
    let sum = 0;
    for (const token of tokens) {
      const entry = this.entries.get(token);
      if (entry === undefined) continue;
      sum += this.data.weights[entry] as number;
      met?.add(entry);
    }
    return sum / Math.sqrt(tokens.length || 1);
  }

  private kindsOf(entries: Set<number>): number[] {
    const logits = pageKinds.map((_, kind) => {
      let sum = 0;
      for (const entry of entries) sum += this.data.kindWeights[entry * pageKinds.length + kind] as number;
      return sum / Math.sqrt(entries.size || 1);
    });
    return softmax(logits);
  }
}
