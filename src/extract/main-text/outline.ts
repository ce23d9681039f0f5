// One walk turns a page into its outline: the lines of text ("blocks") that are kept or dropped whole, and the
// elements around them ("boxes"). A box's blocks are a run of the page's, so any sum over it is a subtraction.
import { type Display, displayOf, isBlank, LineReader, type RawLine } from '../../html/text.ts';
import type { Element, Text } from '../../html/tree.ts';
import { hintsOf } from './hints.ts';
import { ADDRESS, addNameTokens, DECLARED_TYPE, MARKUP, mix } from './tokens.ts';
import { Wording } from './wording.ts';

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
const hidingStyle = /display\s*:\s*none|visibility\s*:\s*hidden/i;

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
  /** Equal for boxes of the same tag and first class. */
  look = 0;
  /** Equal for boxes with the same look and the same tags above them: the posts of a thread, the items of a menu. */
  readonly path: number;

  constructor(element: Element, parent: Box | null, index: number, start: number) {
    this.name = element.name;
    this.parent = parent;
    this.index = index;
    this.depth = parent ? parent.depth + 1 : 0;
    const display = displayOf(element);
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

  private readMarkup({ name, attrs }: Element): void {
    const { tokens } = this;
    if (name.length > 2) addNameTokens(name, MARKUP, tokens);
    if (tokens.length === 0) tokens.push(mix(mix(MARKUP, name.charCodeAt(0)), name.charCodeAt(1) || 0));
    this.look = tokens[0] as number;
    for (let i = 0; attrs && i < attrs.length; i += 2) this.readAttribute(attrs[i] as string, attrs[i + 1] as string);
  }

  private readAttribute(name: string, value: string): void {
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
        if (hidingStyle.test(value)) this.traits |= Trait.hidden;
        break;
      case 'hidden':
        this.traits |= Trait.hidden;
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
  linkChars = 0;
  boldChars = 0;
  startsWithLink = false;
  endsWithLink = false;
  /** The hints of the inline elements in it. */
  inlineHints = 0;
  /** What lies between the previous block's end and this one's. */
  tags = 0;
  images = 0;
  fields = 0;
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

/** Whether the main text may come from inside `element`. Some sites give their whole text only in `<noscript>`. */
export function isReadable(element: Element, display = displayOf(element)): boolean {
  return display === 'none' ? element.name === 'noscript' : !isPermalink(element);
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
  private readonly boxless: Element[] = [];

  constructor(root: Element) {
    super();
    this.box = new Box(root, null, 0, 0);
    this.boxes.push(this.box);
  }

  override enter(element: Element): boolean {
    const display = displayOf(element);
    this.note(element);
    if (!isReadable(element, display) && element.name !== 'head') return false;
    this.open(element, shown(display));
    this.boxless.push(element);
    return true;
  }

  override leave(element: Element): void {
    this.close(element, shown(displayOf(element)));
    if (this.boxless.pop()) return;
    this.box.end = this.blocks.length + (this.block.pieces > 0 ? 1 : 0);
    this.box = this.box.parent ?? this.box;
  }

  override text(node: Text): void {
    super.text(node);
    if (isBlank(node.data)) return;
    const { block } = this;
    if (this.boxless.length > 0) this.openBoxes();
    const { box } = this;
    const before = block.chars;
    block.add(node.data);
    const chars = block.chars - before;
    const isLink = (box.traits & Trait.link) !== 0;
    if (block.pieces++ === 0) block.startsWithLink = isLink;
    if (chars > block.longestPiece || block.pieces === 1) {
      block.longestPiece = chars;
      block.box = box;
    }
    this.first ??= node;
    this.last = node;
    if (chars > 1) block.endsWithLink = isLink;
    if (isLink) block.linkChars += chars;
    if (box.traits & Trait.bold) block.boldChars += chars;
  }

  protected onLine(line: RawLine): void {
    this.passages.push({ line, first: this.first as Text, last: this.last as Text });
    this.first = null;
    this.block.isRow = line.cells !== null;
    this.blocks.push(this.block);
    this.block = new Block();
  }

  private openBoxes(): void {
    for (const element of this.boxless) {
      this.box = new Box(element, this.box, this.boxes.length, this.blocks.length);
      this.boxes.push(this.box);
      if (element.name === 'a') this.block.links++;
      if (this.box.container !== this.box) this.block.inlineHints |= this.box.hints;
    }
    this.boxless.length = 0;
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

function shown(display: Display): Display {
  return display === 'none' ? 'block' : display;
}

function stemsOf(text: string): number[] {
  const wording = new Wording();
  wording.add(text);
  return wording.stems;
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
