import type { Display } from '../../html/text.ts';
import type { Element } from '../../html/tree.ts';
import { hintsOf } from './hints.ts';
import { addNameTokens, MARKUP, mix } from './tokens.ts';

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

export function isHiding(style: string | undefined): boolean {
  return style !== undefined && /display\s*:\s*none|visibility\s*:\s*hidden/i.test(style);
}

/** What an element's tag name, class, id and role say. */
export interface Markup {
  /** Its place among the page's distinct ones. */
  readonly index: number;
  readonly tokens: number[];
  readonly hints: number;
  /** Equal for elements of the same tag and first class. */
  readonly look: number;
}

/** A page has a few hundred distinct markups for its thousands of elements, so each is read once. */
export class Markups {
  readonly all: Markup[] = [];
  private readonly byHash = new Map<number, Markup>();

  of(element: Element): Markup {
    const { name, attrs } = element;
    let hash = hashOf(name, 0);
    for (let i = 0; attrs && i < attrs.length; i += 2) {
      const attribute = attrs[i] as string;
      if (isNaming(attribute)) hash = hashOf(attrs[i + 1] as string, mix(hash, attribute.length));
    }
    return this.byHash.get(hash) ?? this.read(element, hash);
  }

  private read({ name, attrs }: Element, hash: number): Markup {
    const tokens: number[] = [];
    if (name.length > 2) addNameTokens(name, MARKUP, tokens);
    if (tokens.length === 0) tokens.push(mix(mix(MARKUP, name.charCodeAt(0)), name.charCodeAt(1) || 0));
    let look = tokens[0] as number;
    for (let i = 0; attrs && i < attrs.length; i += 2) {
      const [attribute, value, first] = [attrs[i] as string, attrs[i + 1] as string, tokens.length];
      if (!isNaming(attribute)) continue;
      addNameTokens(attribute === 'itemtype' ? value.slice(value.lastIndexOf('/') + 1) : value, MARKUP, tokens);
      if (attribute === 'class' && tokens.length > first) look = mix(look, tokens[first] as number);
    }
    const markup = { index: this.all.length, tokens, hints: hintsOf(tokens), look };
    this.all.push(markup);
    this.byHash.set(hash, markup);
    return markup;
  }
}

const isNaming = (name: string): boolean =>
  name === 'class' ||
  name === 'id' ||
  name === 'role' ||
  name === 'itemprop' ||
  name === 'itemtype' ||
  name === 'data-testid';

function hashOf(text: string, seed: number): number {
  let hash = seed;
  for (let i = 0; i < text.length; i++) hash = (Math.imul(hash, 65_599) + text.charCodeAt(i)) | 0;
  return mix(hash, text.length);
}

/** An element that holds text. */
export class Box {
  readonly name: string;
  readonly parent: Box | null;
  /** Its place in the outline's list, or -1 while it holds no block's longest piece of text. */
  index = -1;
  readonly depth: number;
  /** The nearest box that starts a line, this one included. */
  readonly container: Box;
  /** Its blocks are those from `start` to before `end`. */
  readonly start: number;
  end: number;
  readonly markup: Markup;
  readonly hints: number;
  traits: number;
  /** Hidden, and with no other attribute by which a script might show it as a tab or an answer. */
  isHiddenForGood = false;
  /** Equal for boxes with the same look and the same tags above them: the posts of a thread, the items of a menu. */
  readonly path: number;

  constructor(element: Element, markup: Markup, display: Display, parent: Box | null, start: number) {
    const { name, attrs } = element;
    this.name = name;
    this.parent = parent;
    this.depth = parent ? parent.depth + 1 : 0;
    this.container = parent && (display === 'inline' || display === 'code') ? parent.container : this;
    this.start = start;
    this.end = start;
    this.markup = markup;
    // The classes of `body` describe the whole page: "has-sidebar" does not put everything in a sidebar.
    this.hints = this.isPage ? 0 : markup.hints;
    this.path = mix(parent?.path ?? 0, markup.look);
    this.traits = (parent?.traits ?? 0) | (traitsByName.get(name) ?? 0);
    for (let i = 0; attrs && i < attrs.length; i += 2) {
      const attribute = attrs[i];
      const value = attrs[i + 1] as string;
      if (attribute === 'href') this.traits |= value[0] === '#' ? Trait.link | Trait.linkWithinPage : Trait.link;
      else if (attribute === 'aria-hidden' && value === 'true') this.traits |= Trait.ariaHidden;
      else if (attribute === 'hidden' || (attribute === 'style' && isHiding(value))) {
        this.traits |= Trait.hidden;
        this.isHiddenForGood = attrs.length === 2;
      }
    }
  }

  get isPage(): boolean {
    return !this.parent || this.name === 'body' || this.name === 'html';
  }
}
