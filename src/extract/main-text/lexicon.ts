import type { Block, Outline } from './outline.ts';
import { TokenTable } from './token-table.ts';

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
  markup: Float64Array;
  /** By block index: the evidence of its first words. */
  wording: Float64Array;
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
  private readonly entries: TokenTable;
  /** Which entries the page being scored has had, so that each counts once towards its kind. */
  private readonly isMet: Uint8Array;

  constructor(data: LexiconData) {
    this.data = data;
    this.entries = new TokenTable(data.tokens.length);
    this.isMet = new Uint8Array(data.tokens.length);
    for (let entry = 0; entry < data.tokens.length; entry++) this.entries.set(data.tokens[entry] as number, entry);
  }

  score({ boxes, blocks, markups, kindTokens }: Outline): LexicalScores {
    const met: number[] = [];
    const markup = new Float64Array(boxes.length);
    const wording = new Float64Array(blocks.length);
    this.sum(kindTokens, met);
    const sums = markups.map(({ tokens }) => this.sum(tokens, met));
    for (const box of boxes) if (!box.isPage) markup[box.index] = sums[box.markup.index] as number;
    for (let index = 0; index < blocks.length; index++) wording[index] = this.sum((blocks[index] as Block).stems, null);
    for (const entry of met) this.isMet[entry] = 0;
    return { markup, wording, kinds: this.kindsOf(met) };
  }

  private sum(tokens: number[], met: number[] | null): number {
    let sum = 0;
    for (let i = 0; i < tokens.length; i++) {
      const entry = this.entries.get(tokens[i] as number);
      if (entry < 0) continue;
      sum += this.data.weights[entry] as number;
      if (!met || this.isMet[entry]) continue;
      this.isMet[entry] = 1;
      met.push(entry);
    }
    return sum / Math.sqrt(tokens.length || 1);
  }

  private kindsOf(entries: number[]): number[] {
    const logits = pageKinds.map((_, kind) => {
      let sum = 0;
      for (const entry of entries) sum += this.data.kindWeights[entry * pageKinds.length + kind] ?? 0;
      return sum / Math.sqrt(entries.length || 1);
    });
    return softmax(logits);
  }
}
