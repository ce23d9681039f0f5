import { isUpperCase, mix, stemLength, TEXT, toLowerCase } from './tokens.ts';

/** The first words of a line tell "Share this" from a sentence; later ones only tell its topic. */
const maxStems = 12;
/** Scripts written without spaces start here. Two of their characters count as a word. */
const firstIdeograph = 0x2e80;

function isLetter(code: number): boolean {
  if (code < 0x80) return (code | 32) >= 0x61 && (code | 32) <= 0x7a;
  return code >= 0xc0 ? code < 0x2000 || (code >= 0x3040 && code < 0xd800) : code === 0xad;
}

/** Counts of what a line's text is made of, gathered piece by piece in one pass. */
export class Wording {
  words = 0;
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
  firstChar = 0;
  lastChar = 0;
  /** Equal for lines of the same letters and digits. */
  hash = 0;
  /** Tokens of the first words, and of marks such as © among them. */
  readonly stems: number[] = [];

  add(text: string): void {
    let { hash, chars, lastChar } = this;
    let length = 0;
    let stem = TEXT;
    for (let i = 0; i <= text.length; i++) {
      const code = i < text.length ? text.charCodeAt(i) : 32;
      const isDigit = code >= 0x30 && code <= 0x39;
      if (isDigit || isLetter(code)) {
        if (isUpperCase(code)) this.capitals++;
        if (length === 0 || (code >= firstIdeograph && length % 2 === 0)) this.startWord(code, isDigit);
        if (length++ < stemLength) stem = mix(stem, isDigit ? 0x30 : toLowerCase(code));
        hash = (hash * 31 + code) & 0xffffff;
      } else {
        if (length > 0 && this.stems.length < maxStems) this.stems.push(stem);
        length = 0;
        stem = TEXT;
        if (code <= 32 || code === 0xa0) continue;
        this.addMark(code);
      }
      if (chars++ === 0) this.firstChar = code;
      lastChar = code;
    }
    this.hash = hash;
    this.chars = chars;
    this.lastChar = lastChar;
  }

  private startWord(code: number, isDigit: boolean): void {
    this.words++;
    if (isDigit) this.numbers++;
    else if (isUpperCase(code)) this.capitalised++;
  }

  private addMark(code: number): void {
    const mark = marks.get(code);
    if (mark === 'commas') this.commas++;
    else if (mark === 'stops') this.stops++;
    else if (mark === 'quotes') this.quotes++;
    else {
      if (mark === 'colons') this.colons++;
      else if (mark === 'separators') this.separators++;
      else if (mark === 'currencies') this.currencies++;
      if (this.stems.length < maxStems) this.stems.push(mix(TEXT, code));
    }
  }
}

const marksByKind = {
  commas: ',;，、',
  stops: '.!?。！？',
  colons: ':：',
  quotes: '"“”„«»',
  separators: '|/·•›>→',
  currencies: '$€£¥₽₹₴',
  ellipses: '…',
};
type Mark = keyof typeof marksByKind;
const markKinds = Object.keys(marksByKind) as Mark[];
const marks = new Map(markKinds.flatMap((kind) => [...marksByKind[kind]].map((mark) => [mark.charCodeAt(0), kind])));

/** A small number for the kind of a character: digit, capital, small letter, a kind of mark, or other. */
export function charKind(code: number): number {
  if (code >= 0x30 && code <= 0x39) return 0;
  if (isLetter(code)) return isUpperCase(code) ? 1 : 2;
  const mark = marks.get(code);
  return mark ? 4 + markKinds.indexOf(mark) : 3;
}
