import { decodeHTML, decodeHTMLAttribute } from 'entities/decode';
import { Tokenizer, type TokenizerCallbacks } from 'htmlparser2';
import { OpenElements } from './open-elements.ts';
import { Element } from './tree.ts';

/**
 * The quick parse, for text and links. It ends elements where a browser does, but moves none and adds no
 * `html`, `body` or `tbody`, so a user's selectors run on the tree from `parse-exact.ts` instead.
 */
export function parseHtml(html: string): Element {
  const reader = new TokenReader(html);
  const tokenizer = new WholePageTokenizer({ decodeEntities: false }, reader);
  // This hands over all the text. Calling `end` would only add the remains of a tag that was cut off, as text.
  tokenizer.write(html);
  return reader.elements.root;
}

/** The private members of the library's tokenizer that we adjust. Tests of the parse notice if they change. */
interface TokenizerInternals extends Pick<Tokenizer, 'write'> {
  readonly cbs: TokenReader;
  readonly buffer: string;
  index: number;
  fastForwardTo(code: number): boolean;
  stateCDATASequence(code: number): void;
  stateInSpecialComment(code: number): void;
}
const OpenTokenizer = Tokenizer as unknown as new (
  ...parameters: ConstructorParameters<typeof Tokenizer>
) => TokenizerInternals;

class WholePageTokenizer extends OpenTokenizer {
  /**
   * Most of a page is scripts, text and attribute values, which the library crosses a character at a time because
   * it reads streams. With the whole page in hand, `indexOf` does that many times faster.
   */
  override fastForwardTo(code: number): boolean {
    const found = this.buffer.indexOf(String.fromCharCode(code), this.index + 1);
    this.index = found < 0 ? this.buffer.length - 1 : found;
    return found >= 0;
  }

  /** In HTML, `<![CDATA[` ends at the next `>`. Waiting for `]]>` would lose the rest of a page that has none. */
  override stateCDATASequence(code: number): void {
    if (this.cbs.isInForeignContext()) super.stateCDATASequence(code);
    else this.stateInSpecialComment(code);
  }
}

/** Elements in which `&amp;` is just five characters. */
const rawTextElements = new Set(['script', 'style', 'xmp', 'iframe', 'noembed', 'noframes', 'plaintext']);

const nameSlots = 4096;
const recentNames: string[] = new Array(nameSlots).fill('');

/** A tag's or attribute's name in lower case. Pages repeat a few dozen names, so most need no new string. */
function nameAt(html: string, start: number, end: number): string {
  let hash = 0;
  for (let i = start; i < end; i++) hash = (hash * 37 + html.charCodeAt(i)) & (nameSlots - 1);
  const recent = recentNames[hash] as string;
  let same = recent.length === end - start;
  for (let i = start; same && i < end; i++) same = recent.charCodeAt(i - start) === html.charCodeAt(i);
  if (same) return recent;
  // V8 keeps one copy of each property key, so this string compares by address and does not hold the page alive.
  const [name = ''] = Object.keys({ [html.slice(start, end).toLowerCase()]: true });
  recentNames[hash] = name;
  return name;
}

/** Turns the tokenizer's offsets into elements and text. */
class TokenReader implements TokenizerCallbacks {
  readonly elements = new OpenElements();
  private readonly html: string;
  private element = this.elements.root;
  private attributeName = '';
  private attributeValue = '';
  private nextAmpersand = -1;

  constructor(html: string) {
    this.html = html;
  }

  onopentagname(start: number, end: number): void {
    this.element = new Element(nameAt(this.html, start, end));
  }

  onattribname(start: number, end: number): void {
    this.attributeName = nameAt(this.html, start, end);
    this.attributeValue = '';
  }

  onattribdata(start: number, end: number): void {
    const value = this.html.slice(start, end);
    this.attributeValue = this.hasAmpersand(start, end) ? decodeHTMLAttribute(value) : value;
  }

  onattribend(): void {
    const { element, attributeName: name, attributeValue: value } = this;
    const { attrs } = element;
    if (!attrs) element.attrs = [name, value];
    // A push makes room for sixteen more, and most elements stop at two.
    else if (attrs.length === 2) element.attrs = [attrs[0] as string, attrs[1] as string, name, value];
    else attrs.push(name, value);
  }

  onopentagend(): void {
    this.elements.start(this.element, false);
  }

  onselfclosingtag(): void {
    this.elements.start(this.element, true);
  }

  onclosetag(start: number, end: number): void {
    this.elements.end(nameAt(this.html, start, end));
  }

  ontext(start: number, end: number): void {
    const text = this.html.slice(start, end);
    const hasEntities = this.hasAmpersand(start, end) && !rawTextElements.has(this.elements.current.name);
    this.elements.text(hasEntities ? decodeHTML(text) : text);
  }

  isInForeignContext(): boolean {
    return this.elements.isForeign;
  }

  onattribentity(): void {}
  ontextentity(): void {}
  oncdata(): void {}
  oncomment(): void {}
  ondeclaration(): void {}
  onprocessinginstruction(): void {}
  onend(): void {}

  /** Ranges come in order, so one search serves all those before the next `&`. */
  private hasAmpersand(start: number, end: number): boolean {
    if (this.nextAmpersand < start) {
      const found = this.html.indexOf('&', start);
      this.nextAmpersand = found < 0 ? this.html.length : found;
    }
    return this.nextAmpersand < end;
  }
}
