// One walk turns a page into its outline: the lines of text ("blocks") that are kept or dropped whole, and the
// elements around them ("boxes"). A box's blocks are a run of the page's, so any sum over it is a subtraction.
import { type Display, displayOf, LineReader, type RawLine } from '../../html/text.ts';
import { type Element, following, type Text } from '../../html/tree.ts';
import { hintsOf } from './hints.ts';
import { ADDRESS, addNameTokens, DECLARED_TYPE, MARKUP, mix } from './tokens.ts';
import { stemsOf, Wording } from './wording.ts';

/** Facts about a box that hold for everything inside it. */
export const Trait = {
  link: 1,
  linkWithinPage: 2,
  bold: 4,
  italic: 8,
  small: 16,
  control: 32,
  hidden: 64,
  ariaHidden: 128,
  noscript: 256,
  listItem: 512,
  table: 1024,
  code: 2048,
} as const;

const traitsByName = new Map<string, number>([
  ['b', Trait.bold],
  ['strong', Trait.bold],
  ['i', Trait.italic],
  ['em', Trait.italic],
  ['small', Trait.small],
  ['button', Trait.control],
  ['label', Trait.control],
  ['noscript', Trait.noscript],
  ['li', Trait.listItem],
  ['table', Trait.table],
  ['pre', Trait.code],
  ['code', Trait.code],
]);

function isHiding(style: string | undefined): boolean {
  return style !== undefined && /display\s*:\s*none|visibility\s*:\s*hidden/i.test(style);
}

/** An element that holds text. */
export class Box {
  readonly name: string;
  readonly parent: Box | null;
  readonly index: number;
  readonly depth: number;
  /** The nearest box that starts a line, this one included. */
  readonly container: Box;
  /** Its blocks are those from `start` to before `end`. */
  readonly start: number;
  end: number;
  /** The words of its tag name, class, id and role. */
  readonly tokens: number[] = [];
  readonly hints: number;
  traits: number;
  /** Hidden, and with no other attribute by which a script might show it as a tab or an answer. */
  isHiddenForGood = false;
  /** Equal for boxes of the same tag and first class. */
  look = 0;
  /** Equal for boxes with the same look and the same tags above them: the posts of a thread, the items of a menu. */
  readonly path: number;

  constructor(element: Element, display: Display, parent: Box | null, index: number, start: number) {
    this.name = element.name;
    this.parent = parent;
    this.index = index;
    this.depth = parent ? parent.depth + 1 : 0;
    this.container = parent && (display === 'inline' || display === 'code') ? parent.container : this;
    this.start = start;
    this.end = start;
    this.traits = (parent?.traits ?? 0) | (traitsByName.get(element.name) ?? 0);
    this.readMarkup(element);
    // The classes of `body` describe the whole page: "has-sidebar" does not put everything in a sidebar.
    this.hints = this.isPage ? 0 : hintsOf(this.tokens);
    this.path = mix(parent?.path ?? 0, this.look);
  }

  get isPage(): boolean {
    return !this.parent || this.name === 'body' || this.name === 'html';
  }

  private readMarkup(element: Element): void {
    const { tokens } = this;
    const { name, attrs } = element;
    if (name.length > 2) addNameTokens(name, MARKUP, tokens);
    if (tokens.length === 0) tokens.push(mix(mix(MARKUP, name.charCodeAt(0)), name.charCodeAt(1) || 0));
    this.look = tokens[0] as number;
    for (let i = 0; attrs && i < attrs.length; i += 2)
      this.readAttribute(element, attrs[i] as string, attrs[i + 1] as string);
  }

  private hide(element: Element): void {
    this.traits |= Trait.hidden;
    this.isHiddenForGood = element.attrs?.length === 2;
  }

  private readAttribute(element: Element, name: string, value: string): void {
    const { tokens } = this;
    switch (name) {
      case 'class': {
        const first = tokens.length;
        addNameTokens(value, MARKUP, tokens);
        if (tokens.length > first) this.look = mix(this.look, tokens[first] as number);
        break;
      }
      case 'id':
      case 'role':
      case 'itemprop':
      case 'data-testid':
        addNameTokens(value, MARKUP, tokens);
        break;
      case 'itemtype':
        addNameTokens(value.slice(value.lastIndexOf('/') + 1), MARKUP, tokens);
        break;
      case 'href':
        this.traits |= value.startsWith('#') ? Trait.link | Trait.linkWithinPage : Trait.link;
        break;
      case 'style':
        if (isHiding(value)) this.hide(element);
        break;
      case 'hidden':
        this.hide(element);
        break;
      case 'aria-hidden':
        if (value === 'true') this.traits |= Trait.ariaHidden;
    }
  }
}

/** A paragraph, heading, list item, table row or `<pre>`. */
export class Block extends Wording {
  isRow = false;
  /** The box of its longest piece of text. */
  box!: Box;
  longestPiece = 0;
  pieces = 0;
  links = 0;
  /** The length of its pieces of text, and of those in links and in bold. */
  length = 0;
  linkLength = 0;
  boldLength = 0;
  startsWithLink = false;
  endsWithLink = false;
  /** The hints of the inline elements in it. */
  inlineHints = 0;
  /** What lies between the previous block's end and this one's. */
  tags = 0;
  images = 0;
  fields = 0;

  get linkShare(): number {
    return this.linkLength / (this.length || 1);
  }
}

/** All that the model sees of a page. It holds no part of the tree, so training can keep thousands. */
export interface Outline {
  blocks: Block[];
  /** In document order, so a parent comes before its children. The first is the root. */
  boxes: Box[];
  /** The stems of `<title>` and of the description in `<meta>`. */
  title: number[];
  description: number[];
  /** The words of the address and of `og:type`, which tell the kind of page. */
  kindTokens: number[];
  pathDepth: number;
}

/** Where a block came from. */
export interface Passage {
  line: RawLine;
  first: Text;
  last: Text;
}

const permalinkSign = /^\s*[¶#§🔗]\s*$/u;

/** The sign that documentation puts after each heading, shown only under the pointer. */
function isPermalink({ name, first }: Element): boolean {
  return (
    name === 'a' && first?.isText === true && !first.next && first.data.length < 4 && permalinkSign.test(first.data)
  );
}

/** Some sites give their whole text only in `<noscript>`. Most give a line that asks for scripts. */
function isWholeText(noscript: Element): boolean {
  let [nodes, chars] = [0, 0];
  for (let node = noscript.first; node; node = following(node, noscript)) {
    if (node.isText) chars += node.data.length;
    if (++nodes > 40 || chars > 600) return true;
  }
  return false;
}

/** Hidden words inside a line would end up in the middle of a sentence. */
function isHiddenPhrase(element: Element): boolean {
  const isPhrase = element.name === 'span' && element.first?.isText === true && !element.first.next;
  return isPhrase && (element.attr('hidden') !== undefined || isHiding(element.attr('style')));
}

/** Whether the main text may come from inside `element`. */
export function isReadable(element: Element, display = displayOf(element)): boolean {
  if (display === 'none') return element.name === 'noscript' && isWholeText(element);
  return display !== 'inline' || !(isPermalink(element) || isHiddenPhrase(element));
}

class OutlineReader extends LineReader {
  readonly blocks: Block[] = [];
  readonly boxes: Box[] = [];
  readonly passages: Passage[] = [];
  title = '';
  description = '';
  type = '';
  private first: Text | null = null;
  private last: Text | null = null;
  private block = new Block();
  /** The innermost open element that has a box. Elements get one only when text turns up in them. */
  private box: Box;
  /** The open elements, of which the first `boxed` have boxes. */
  private readonly elements: Element[] = [];
  private readonly displays: Display[] = [];
  private boxed = 0;

  constructor(root: Element) {
    super();
    this.box = new Box(root, 'block', null, 0, 0);
    this.boxes.push(this.box);
  }

  override enter(element: Element): boolean {
    const display = displayOf(element);
    this.note(element);
    if (!isReadable(element, display) && element.name !== 'head') return false;
    const shown = display === 'none' ? 'block' : display;
    this.open(element, shown);
    this.elements.push(element);
    this.displays.push(shown);
    return true;
  }

  override leave(element: Element): void {
    this.elements.pop();
    this.close(element, this.displays.pop() as Display);
    if (this.boxed <= this.elements.length) return;
    this.boxed--;
    this.box.end = this.blocks.length + (this.block.pieces > 0 ? 1 : 0);
    this.box = this.box.parent as Box;
  }

  protected override onWords(node: Text): void {
    // Highlighted code has an element for every word, and none of them tells anything.
    if (!(this.box.traits & Trait.code) || this.displays.at(-1) !== 'inline') this.openBoxes();
    const { block, box } = this;
    const { length } = node.data.trim();
    const isLink = (box.traits & Trait.link) !== 0;
    if (block.pieces++ === 0) block.startsWithLink = isLink;
    if (length > block.longestPiece || block.pieces === 1) {
      block.longestPiece = length;
      block.box = box;
    }
    this.first ??= node;
    this.last = node;
    block.length += length;
    if (length > 1) block.endsWithLink = isLink;
    if (isLink) block.linkLength += length;
    if (box.traits & Trait.bold) block.boldLength += length;
  }

  protected onLine(line: RawLine): void {
    this.passages.push({ line, first: this.first as Text, last: this.last as Text });
    this.first = null;
    this.block.isRow = line.cells !== null;
    this.blocks.push(this.block.measure(line.cells ? `${line.cells.join(' ')} ${line.text}` : line.text));
    this.block = new Block();
  }

  private openBoxes(): void {
    for (; this.boxed < this.elements.length; this.boxed++) {
      const element = this.elements[this.boxed] as Element;
      this.box = new Box(
        element,
        this.displays[this.boxed] as Display,
        this.box,
        this.boxes.length,
        this.blocks.length,
      );
      this.boxes.push(this.box);
      if (element.name === 'a') this.block.links++;
      if (this.box.container !== this.box) this.block.inlineHints |= this.box.hints;
    }
  }

  private note(element: Element): void {
    this.block.tags++;
    switch (element.name) {
      case 'img':
        this.block.images++;
        break;
      case 'input':
      case 'select':
      case 'textarea':
        this.block.fields++;
        break;
      case 'meta':
        this.noteMeta(element);
        break;
      case 'title':
        if (element.first?.isText) this.title ||= element.first.data;
    }
  }

  private noteMeta(meta: Element): void {
    const name = meta.attr('property') ?? meta.attr('name');
    if (name === 'og:type') this.type = meta.attr('content') ?? '';
    else if (name === 'description' || name === 'og:description') this.description ||= meta.attr('content') ?? '';
  }
}

export function readOutline(root: Element, url = ''): { outline: Outline; passages: Passage[] } {
  const reader = new OutlineReader(root);
  reader.read(root);
  const { blocks, boxes, passages } = reader;
  (boxes[0] as Box).end = blocks.length;
  const kindTokens: number[] = [];
  addNameTokens(url, ADDRESS, kindTokens);
  addNameTokens(reader.type, DECLARED_TYPE, kindTokens);
  const pathDepth = url.split('/').slice(3).filter(Boolean).length;
  const [title, description] = [stemsOf(reader.title), stemsOf(reader.description)];
  return { outline: { blocks, boxes, title, description, kindTokens, pathDepth }, passages };
}
