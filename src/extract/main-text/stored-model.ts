// The model as a JSON file. Its arrays are base64, which loads many times faster than lists of numbers.
import type { Model } from './judge.ts';
import { Lexicon } from './lexicon.ts';

export interface StoredModel {
  lexicon: { tokens: string; weights: string; kindWeights: string };
  forests: { features: string; thresholds: string; leaves: string }[];
}

function pack({ buffer, byteOffset, byteLength }: ArrayBufferView): string {
  return Buffer.from(buffer, byteOffset, byteLength).toString('base64');
}

function unpack(text: string): ArrayBuffer {
  return new Uint8Array(Buffer.from(text, 'base64')).buffer;
}

export function storeModel({ lexicon: { data }, forests }: Model): StoredModel {
  return {
    lexicon: { tokens: pack(data.tokens), weights: pack(data.weights), kindWeights: pack(data.kindWeights) },
    forests: forests.map(({ features, thresholds, leaves }) => ({
      features: pack(features),
      thresholds: pack(thresholds),
      leaves: pack(leaves),
    })),
  };
}

export function loadModel({ lexicon, forests }: StoredModel): Model {
  return {
    lexicon: new Lexicon({
      tokens: new Int32Array(unpack(lexicon.tokens)),
      weights: new Float32Array(unpack(lexicon.weights)),
      kindWeights: new Float32Array(unpack(lexicon.kindWeights)),
    }),
    forests: forests.map(({ features, thresholds, leaves }) => ({
      features: new Uint8Array(unpack(features)),
      thresholds: new Float32Array(unpack(thresholds)),
      leaves: new Float32Array(unpack(leaves)),
    })),
  };
}
