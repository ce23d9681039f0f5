import { mix, TEXT } from './tokens.ts';

/** The first words of a line tell "Share this" from a sentence; later ones only tell its topic. */
const maxStems = 12;
/** A word is known by its first letters, which stands in for stemming. */
const stemLength = 6;

// Kinds of character. Those up to IDEOGRAPH make words.
const SMALL = 0;
const CAPITAL = 1;
const DIGIT = 2;
const IDEOGRAPH = 3;
const SPACE = 4;
const COMMA = 5;
const STOP = 6;
const QUOTE = 7;
const COLON = 8;
const SEPARATOR = 9;
const CURRENCY = 10;
const ELLIPSIS = 11;
const OTHER = 12;
const kindCount = 13;

const kinds = new Uint8Array(0x10000).fill(OTHER);
kinds.fill(SPACE, 0, 0x21).fill(DIGIT, 0x30, 0x3a).fill(CAPITAL, 0x41, 0x5b).fill(SMALL, 0x61, 0x7b);
kinds.fill(SMALL, 0xc0, 0x2000).fill(CAPITAL, 0xc0, 0xdf).fill(CAPITAL, 0x410, 0x430);
kinds.fill(IDEOGRAPH, 0x3040, 0xa000).fill(SMALL, 0xac00, 0xd800);
for (const [kind, chars] of [
  [SMALL, '\xad'],
  [SPACE, '\xa0\u2009\u200b\u202f\u3000'],
  [COMMA, ',;，、'],
  [STOP, '.!?。！？'],
  [QUOTE, '"“”„«»'],
  [COLON, ':：'],
  [SEPARATOR, '|/·•›>→'],
  [CURRENCY, '$€£¥₽₹₴'],
  [ELLIPSIS, '…'],
] as const) {
  for (const char of chars) kinds[char.charCodeAt(0)] = kind;
}

/** Characters by kind: first those that follow a word's character, then the others. Reused for every line. */
const tally = new Int32Array(2 * kindCount);

function count(kind: number): number {
  return (tally[kind] as number) + starts(kind);
}

function starts(kind: number): number {
  return tally[kindCount + kind] as number;
}

/** What a line's text is made of. */
export class Wording {
  words = 0;
  /** Without white space. */
  chars = 0;
  capitalised = 0;
  capitals = 0;
  numbers = 0;
  commas = 0;
  stops = 0;
  colons = 0;
  quotes = 0;
  separators = 0;
  currencies = 0;
  /** The kinds of the first and the last character. */
  opening = 0;
  ending = 0;
  /** The number of words before a colon near the start, as in "Read also:", or 0. */
  labelWords = 0;
  /** Nearly always different for different lines. */
  hash = 0;
  /** Tokens of the first words, and of marks such as © among them. */
  readonly stems: number[] = [];

  measure(line: string): this {
    const text = line.trim();
    this.countKinds(text);
    this.readStems(text);
    this.opening = text ? (kinds[text.charCodeAt(0)] as number) : SPACE;
    this.ending = text ? (kinds[text.charCodeAt(text.length - 1)] as number) : SPACE;
    return this;
  }

  /** Every character of a page's text passes through this loop, so it has no branch. */
  private countKinds(text: string): void {
    for (let i = 0; i < tally.length; i++) tally[i] = 0;
    for (let i = 0, half = kindCount; i < text.length; i++) {
      const kind = kinds[text.charCodeAt(i)] as number;
      tally[half + kind] = (tally[half + kind] as number) + 1;
      half = kindCount * +(kind > IDEOGRAPH);
    }
    // In scripts without spaces, a word is about two characters.
    this.words = starts(SMALL) + starts(CAPITAL) + starts(DIGIT) + ((count(IDEOGRAPH) + 1) >> 1);
    this.chars = text.length - count(SPACE);
    this.capitalised = starts(CAPITAL);
    this.capitals = count(CAPITAL);
    this.numbers = starts(DIGIT);
    this.commas = count(COMMA);
    this.stops = count(STOP);
    this.colons = count(COLON);
    this.quotes = count(QUOTE);
    this.separators = count(SEPARATOR);
    this.currencies = count(CURRENCY);
  }

  private readStems(text: string): void {
    const { stems } = this;
    let hash = this.chars;
    let stem = TEXT;
    let length = 0;
    for (let i = 0; i <= text.length && stems.length < maxStems; i++) {
      const code = i < text.length ? text.charCodeAt(i) : 32;
      const kind = kinds[code] as number;
      if (kind <= IDEOGRAPH) {
        if (length++ < stemLength) stem = mix(stem, kind === DIGIT ? 0x30 : kind === CAPITAL ? code + 32 : code);
        hash = (hash * 31 + code) & 0xff_ffff;
        continue;
      }
      if (length > 0) stems.push(stem);
      if (kind === COLON) this.labelWords ||= stems.length;
      if (kind >= COLON) stems.push(mix(TEXT, code));
      stem = TEXT;
      length = 0;
    }
    this.hash = hash;
  }
}

export function stemsOf(text: string): number[] {
  return new Wording().measure(text).stems;
}
