// The parts of the HTML standard's tree construction that decide where text ends up: implied end tags, and the
// scopes that an end tag cannot leave. The standard searches the stack of open elements at every tag; here each
// entry remembers the answers, so a tag costs the same at any depth.
import { Element } from './tree.ts';

const VOID = 1;
/** The standard's "special" elements, which the end tag of an inline element cannot close. */
const SPECIAL = 2;
/** End tags inside such an element do not reach outside it. */
const SCOPE = 4;
const ENDS_PARAGRAPH = 8;
const HEADING = 16;
const FORMATTING = 32;
const HEAD_CONTENT = 64;
const TABLE_PART = 128;
/** A new list item looks through these for the item to end. */
const INSIDE_ITEM = 256;
const FOREIGN = 512;
/** Holds HTML inside SVG or MathML. */
const HTML_ISLAND = 1024;

const namesByTraits: [traits: number, names: string][] = [
  [VOID, 'area base basefont bgsound br col embed frame hr img input keygen link meta param source track wbr'],
  [SPECIAL | ENDS_PARAGRAPH, 'address article aside blockquote center dd details dialog dir div dl dt fieldset'],
  [SPECIAL | ENDS_PARAGRAPH, 'figcaption figure footer form header hgroup hr li listing main menu nav ol p'],
  [SPECIAL | ENDS_PARAGRAPH, 'plaintext pre search section summary table ul xmp'],
  [SPECIAL | ENDS_PARAGRAPH | HEADING, 'h1 h2 h3 h4 h5 h6'],
  [SPECIAL, 'body button head html noscript select'],
  [SPECIAL | SCOPE, 'applet caption marquee object table td template th'],
  [SPECIAL | TABLE_PART, 'caption col colgroup tbody td tfoot th thead tr'],
  [FORMATTING, 'a b big code em font i nobr s small strike strong tt u'],
  [HEAD_CONTENT, 'base basefont bgsound link meta noframes noscript script style template title'],
  [INSIDE_ITEM, 'address div p'],
  [FOREIGN, 'math svg'],
  [HTML_ISLAND, 'annotation-xml foreignobject'],
];
const traitsByName = new Map<string, number>();
for (const [traits, names] of namesByTraits) {
  for (const name of names.split(' ')) traitsByName.set(name, traits | (traitsByName.get(name) ?? 0));
}

interface Tag {
  readonly traits: number;
  /** The innermost open element of this name. */
  open: Entry | null;
  seen: boolean;
}

/** One open element. */
class Entry {
  readonly element: Element;
  readonly tag: Tag;
  readonly outer: Entry;
  readonly outerNamesake: Entry | null;
  readonly depth: number;
  /** The nearest of each kind, this one included. */
  readonly scope: Entry;
  readonly special: Entry;
  readonly itemLimit: Entry;
  readonly isForeign: boolean;
  /** Its end tag came too early, so it ends when the elements inside it do. */
  isEnding = false;

  constructor(element: Element, tag: Tag, outer?: Entry) {
    const { traits } = tag;
    this.element = element;
    this.tag = tag;
    this.outer = outer ?? this;
    this.outerNamesake = tag.open;
    this.depth = outer ? outer.depth + 1 : 0;
    this.scope = !outer || traits & SCOPE ? this : outer.scope;
    this.special = !outer || traits & SPECIAL ? this : outer.special;
    this.itemLimit = !outer || (traits & (SPECIAL | INSIDE_ITEM)) === SPECIAL ? this : outer.itemLimit;
    this.isForeign = (traits & FOREIGN) !== 0 || (outer?.isForeign === true && !(traits & HTML_ISLAND));
  }
}

/** Builds a tree from start tags, end tags and text. */
export class OpenElements {
  readonly root = new Element('#document');
  private readonly tags = new Map<string, Tag>();
  private readonly paragraph = this.tag('p');
  private readonly table = this.tag('table');
  private readonly head = this.tag('head');
  private top = new Entry(this.root, this.tag('#document'));

  get current(): Element {
    return this.top.element;
  }

  /** Inside SVG or MathML, where `<a/>` is whole and `<title>` holds markup. */
  get isForeign(): boolean {
    return this.top.isForeign;
  }

  start(element: Element, isSelfClosing: boolean): void {
    const tag = this.tag(element.name);
    if (tag.traits & ENDS_PARAGRAPH) while (this.top.isForeign) this.pop();
    if (this.top.tag === this.head && !(tag.traits & HEAD_CONTENT)) this.pop();
    if (!this.top.isForeign && !this.makeRoom(element.name, tag)) return;
    tag.seen = true;
    this.top.element.append(element);
    if (tag.traits & VOID || (isSelfClosing && (this.top.isForeign || tag.traits & FOREIGN))) return;
    this.top = new Entry(element, tag, this.top);
    tag.open = this.top;
  }

  end(name: string): void {
    // Browsers put whatever follows these into the body.
    if (name === 'body' || name === 'html') return;
    if (name === this.top.element.name) this.close(this.top);
    else this.endOutOfTurn(name);
  }

  text(data: string): void {
    if (this.top.tag === this.head && data.trim()) this.pop();
    this.top.element.appendText(data);
  }

  private tag(name: string): Tag {
    let tag = this.tags.get(name);
    if (!tag) {
      tag = { traits: traitsByName.get(name) ?? 0, open: null, seen: false };
      this.tags.set(name, tag);
    }
    return tag;
  }

  /** Ends the elements that a start tag implies the end of. False if a browser would ignore the tag. */
  private makeRoom(name: string, tag: Tag): boolean {
    if (tag.traits & TABLE_PART) return this.makeRoomInTable(name);
    switch (name) {
      case 'html':
        return !tag.seen;
      case 'head':
        return !tag.seen && this.top.depth <= 1;
      case 'body':
        if (this.head.open) this.close(this.head.open);
        return !tag.seen;
      case 'li':
        if (this.top.itemLimit.tag === tag) this.close(this.top.itemLimit);
        break;
      case 'dd':
      case 'dt':
        if (['dd', 'dt'].includes(this.top.itemLimit.element.name)) this.close(this.top.itemLimit);
        break;
      case 'a':
      case 'button':
      case 'option':
      case 'select':
        if (tag.open) this.end(name);
        break;
      case 'table':
        if (this.top.scope.tag === tag) this.close(this.top.scope);
    }
    if (tag.traits & ENDS_PARAGRAPH && this.top.special.tag === this.paragraph) this.close(this.top.special);
    if (tag.traits & this.top.tag.traits & HEADING) this.close(this.top);
    return true;
  }

  private makeRoomInTable(name: string): boolean {
    if (this.top.scope.element.name === 'template') return true;
    if (!this.table.open) return false;
    const isCell = name === 'td' || name === 'th';
    for (; this.top.tag !== this.table; this.pop()) {
      const open = this.top.element.name;
      if (open === 'tr' && isCell) break;
      if ((open === 'tbody' || open === 'thead' || open === 'tfoot') && (isCell || name === 'tr')) break;
      if (open === 'colgroup' && name === 'col') break;
    }
    if (isCell && this.top.element.name !== 'tr') this.start(new Element('tr'), false);
    return true;
  }

  private endOutOfTurn(name: string): void {
    const tag = this.tag(name);
    const { open, traits } = tag;
    const { scope, special } = this.top;
    if (traits & HEADING && special.tag.traits & HEADING) this.close(special);
    else if (name === 'br' || (name === 'p' && special.tag !== tag)) this.top.element.append(new Element(name));
    else if (!open) return;
    else if (name === 'template') this.close(open);
    else if (traits & TABLE_PART || tag === this.table) {
      if (open.depth >= (this.table.open?.depth ?? 0)) this.close(open);
    } else if (open.depth >= special.depth) this.close(open);
    else if (open.depth < scope.depth) return;
    else if (traits & FORMATTING || name === 'form') open.isEnding = true;
    else if (traits & SPECIAL && !(name === 'li' && this.isListInside(open))) this.close(open);
  }

  private isListInside({ depth }: Entry): boolean {
    return ['ul', 'ol'].some((name) => (this.tag(name).open?.depth ?? 0) > depth);
  }

  private close({ depth }: Entry): void {
    while (this.top.depth >= depth || this.top.isEnding) this.pop();
  }

  private pop(): void {
    this.top.tag.open = this.top.outerNamesake;
    this.top = this.top.outer;
  }
}
