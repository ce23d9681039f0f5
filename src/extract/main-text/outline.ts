// One walk turns a page into its outline: the lines of text ("blocks") that are kept or dropped whole, and the
// elements around them ("boxes"). A box's blocks are a run of the page's, so any sum over it is a subtraction.
import { type Display, displayOf, isSpace, LineReader, type RawLine } from '../../html/text.ts';
import { type Element, following, type Text } from '../../html/tree.ts';
import { Box, isHiding, type Markup, Markups, Trait } from './box.ts';
import { ADDRESS, addNameTokens, DECLARED_TYPE } from './tokens.ts';
import { stemsOf, Wording } from './wording.ts';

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
  /** The blocks' boxes and their ancestors, each parent before its children. The first is the root. */
  boxes: Box[];
  markups: Markup[];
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

/** Most pieces have white space at an end, and `trim` would make a new string of each. */
function trimmedLength(text: string): number {
  let start = 0;
  let end = text.length;
  while (start < end && isSpace(text.charCodeAt(start))) start++;
  while (end > start && isSpace(text.charCodeAt(end - 1))) end--;
  return end - start;
}

class OutlineReader extends LineReader {
  readonly blocks: Block[] = [];
  readonly boxes: Box[] = [];
  readonly markups = new Markups();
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
    this.box = new Box(root, this.markups.of(root), 'block', null, 0);
    this.list(this.box);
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
    if (!(this.box.traits & Trait.code) || this.displays[this.displays.length - 1] !== 'inline') this.openBoxes();
    const { block, box } = this;
    const length = trimmedLength(node.data);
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
    this.list(this.block.box);
    this.block.isRow = line.cells !== null;
    this.blocks.push(this.block.measure(line.cells ? `${line.cells.join(' ')} ${line.text}` : line.text));
    this.block = new Block();
  }

  private openBoxes(): void {
    for (; this.boxed < this.elements.length; this.boxed++) {
      const element = this.elements[this.boxed] as Element;
      const display = this.displays[this.boxed] as Display;
      this.box = new Box(element, this.markups.of(element), display, this.box, this.blocks.length);
      if (element.name === 'a') this.block.links++;
      if (this.box.container !== this.box) this.block.inlineHints |= this.box.hints;
    }
  }

  /** Most inline boxes hold no block's longest piece, and nothing more is asked of those. */
  private list(box: Box): void {
    const { boxes } = this;
    let end = boxes.length;
    for (let at: Box | null = box; at && at.index < 0; at = at.parent) end = boxes.push(at);
    for (let at: Box | null = box; at && at.index < 0; at = at.parent) {
      at.index = --end;
      boxes[end] = at;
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
  return {
    outline: { blocks, boxes, markups: reader.markups.all, title, description, kindTokens, pathDepth },
    passages,
  };
}
