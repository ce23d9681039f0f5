// Fits the lexicon's two linear models by AdaGrad.
import { type LexicalScores, Lexicon, pageKinds } from '../../src/extract/main-text/lexicon.ts';
import { inherit, Sums, sigmoid } from '../../src/extract/main-text/measures.ts';
import type { Block } from '../../src/extract/main-text/outline.ts';
import type { Example } from './examples.ts';
import { seededRandom, shuffled } from './random.ts';

/** A token must occur on this many sites, so that the model cannot learn any one of them. */
const minSites = { markup: 6, text: 12 };
const epochs = 4;

class AdaGrad {
  readonly weights: Float32Array;
  private readonly squares: Float32Array;
  private readonly rate: number;

  /** `inertia` keeps a weight near zero until there is much evidence for it. */
  constructor(size: number, rate: number, inertia: number) {
    this.weights = new Float32Array(size);
    this.squares = new Float32Array(size).fill(inertia);
    this.rate = rate;
  }

  step(index: number, gradient: number): void {
    const squares = (this.squares[index] as number) + gradient * gradient;
    this.squares[index] = squares;
    this.weights[index] = (this.weights[index] as number) - (this.rate * gradient) / Math.sqrt(squares);
  }
}

function pageTokens({ outline }: Example): Set<number> {
  const tokens = new Set(outline.kindTokens);
  for (const markup of outline.markups) for (const token of markup.tokens) tokens.add(token);
  return tokens;
}

function textTokens({ outline }: Example): Set<number> {
  const tokens = new Set<number>();
  for (const block of outline.blocks) for (const token of block.stems) tokens.add(token);
  return tokens;
}

function commonTokens(examples: Example[], tokensOf: (example: Example) => Set<number>, least: number): number[] {
  const sites = new Map<number, Set<string>>();
  for (const example of examples) {
    for (const token of tokensOf(example)) {
      const known = sites.get(token);
      if (!known) sites.set(token, new Set([example.site]));
      else if (known.size < least) known.add(example.site);
    }
  }
  return [...sites].filter(([, known]) => known.size >= least).map(([token]) => token);
}

/** Length and links explain much on their own. With a bias for each mix of them, tokens learn only the rest. */
function shapeOf({ words, linkShare }: Block): number {
  return Math.min(7, Math.floor(Math.log2(words + 1))) * 3 + Math.round(2 * linkShare);
}
const shapeCount = 24;

export function fitLexicon(examples: Example[]): Lexicon {
  const ofMarkup = commonTokens(examples, pageTokens, minSites.markup);
  const tokens = Int32Array.from(new Set([...ofMarkup, ...commonTokens(examples, textTokens, minSites.text)]));
  const entries = new Map([...tokens].map((token, entry) => [token, entry]));
  const content = new AdaGrad(tokens.length, 0.25, 0.02);
  const shapes = new AdaGrad(shapeCount, 0.3, 0.02);
  const kinds = new AdaGrad(ofMarkup.length * pageKinds.length, 0.5, 0.01);
  const lexicon = new Lexicon({ tokens, weights: content.weights, kindWeights: kinds.weights });

  const learnContent = ({ outline: { blocks, boxes }, targets, weights }: Example, scores: LexicalScores): void => {
    const gradients = new Map<number, number>();
    const blame = (owned: number[], error: number): void => {
      if (error === 0) return;
      for (const token of owned) gradients.set(token, (gradients.get(token) ?? 0) + error / Math.sqrt(owned.length));
    };
    const markup = inherit(boxes, 0, (box, sum) => sum + (scores.markup[box.index] as number));
    const errors = new Sums(blocks.length, (index) => {
      const block = blocks[index] as Block;
      const shape = shapeOf(block);
      const logit = (markup[block.box.index] as number) + (scores.wording[index] as number);
      const chance = sigmoid(logit + (shapes.weights[shape] as number));
      const error = (chance - (targets[index] as number)) * (weights[index] as number);
      shapes.step(shape, error);
      blame(block.stems, error);
      return error;
    });
    for (const box of boxes) if (!box.isPage) blame(box.markup.tokens, errors.within(box));
    for (const [token, gradient] of gradients) {
      const entry = entries.get(token);
      if (entry !== undefined) content.step(entry, gradient);
    }
  };

  const learnKind = (example: Example, scores: LexicalScores): void => {
    const known = [...pageTokens(example)].flatMap((token) => entries.get(token) ?? []);
    scores.kinds.forEach((chance, kind) => {
      const gradient = (chance - Number(pageKinds[kind] === example.kind)) / Math.sqrt(known.length);
      for (const entry of known) kinds.step(entry * pageKinds.length + kind, gradient);
    });
  };

  const random = seededRandom(1);
  for (let epoch = 0; epoch < epochs; epoch++) {
    for (const example of shuffled(examples, random)) {
      const scores = lexicon.score(example.outline);
      learnContent(example, scores);
      learnKind(example, scores);
    }
  }
  return lexicon;
}
