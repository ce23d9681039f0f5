// What `selectors: false` does without: the exact parser, CSS, XPath and JSON.
import type { PageKind } from '../engine/types.ts';
import { parseJson } from '../html/json.ts';
import { resolveUrl } from '../html/links.ts';
import { parseExact } from '../html/parse-exact.ts';
import { parseXml } from '../html/parse-xml.ts';
import { compileSelector, type Selector } from '../html/select.ts';
import { lineText } from '../html/text.ts';
import { type Element, find, type Node } from '../html/tree.ts';
import { readNumber } from '../values/numbers.ts';
import { readDate } from '../values/read-date.ts';
import type { IsoDate, ReadingHints } from '../values/types.ts';
import type { Part } from './types.ts';

/** What a part needs to know about its page. */
export interface Surroundings {
  readonly base: string;
  readonly encoding: string;
  readonly hints: ReadingHints;
}

const compiled = new Map<string, Selector>();
/** Handlers may build selectors from a page's text, so there may be no end to them. */
const maxCompiled = 1000;

function compile(selector: string): Selector {
  if (compiled.size > maxCompiled) compiled.clear();
  const known = compiled.get(selector) ?? compileSelector(selector);
  compiled.set(selector, known);
  return known;
}

class PagePart implements Part {
  readonly node: Node;
  readonly #page: Surroundings;

  constructor(node: Node, page: Surroundings) {
    this.node = node;
    this.#page = page;
  }

  all(selector: string): Part[] {
    return this.node.isText
      ? []
      : compile(selector)
          .all(this.node)
          .map((node) => new PagePart(node, this.#page));
  }

  first(selector: string): Part | undefined {
    const node = this.#find(selector);
    return node && new PagePart(node, this.#page);
  }

  text(selector?: string): string {
    const node = this.#find(selector);
    return node ? lineText(node) : '';
  }

  attr(name: string): string | undefined {
    return this.node.isText ? undefined : this.node.attr(name.toLowerCase());
  }

  link(selector?: string): string | undefined {
    const node = this.#find(selector);
    const href = node && hrefOf(node);
    return href === undefined ? undefined : resolveUrl(href, this.#page.base, this.#page.encoding);
  }

  number(selector?: string): number | undefined {
    return readNumber(this.text(selector), this.#page.hints);
  }

  date(selector?: string): IsoDate | undefined {
    const node = this.#find(selector);
    const exact = node && !node.isText ? node.attr('datetime') : undefined;
    return node && readDate(exact ?? lineText(node), this.#page.hints);
  }

  #find(selector: string | undefined): Node | undefined {
    if (selector === undefined) return this.node;
    return this.node.isText ? undefined : compile(selector).first(this.node);
  }
}

function hrefOf(node: Node): string | undefined {
  if (node.isText) return node.data;
  return node.attr('href') ?? node.attr('src') ?? find(node, (inner) => inner.attr('href'))?.attr('href');
}

export const selection = {
  parse: (markup: string, kind: PageKind): Element => (kind === 'xml' ? parseXml(markup) : parseExact(markup)),
  parseJson,
  partOf: (node: Node, page: Surroundings): Part => new PagePart(node, page),
};

export type Selection = typeof selection;
