// The one tree that both parsers fill and everything else reads. Nodes are linked to their neighbours, so
// a walk needs neither recursion nor arrays, however deep the page.

export type Node = Element | Text;

export class Text {
  readonly isText = true;
  parent: Element | null = null;
  prev: Node | null = null;
  next: Node | null = null;
  data: string;

  constructor(data: string) {
    this.data = data;
  }
}

/** An element, or the document itself under the name `#document`. Names are in lower case. */
export class Element {
  readonly isText = false;
  parent: Element | null = null;
  prev: Node | null = null;
  next: Node | null = null;
  first: Node | null = null;
  last: Node | null = null;
  /** Names and values in turn: cheaper to build than an object, and most are never read. */
  attrs: string[] | null = null;
  readonly name: string;

  constructor(name: string) {
    this.name = name;
  }

  attr(name: string): string | undefined {
    const { attrs } = this;
    if (attrs) for (let i = 0; i < attrs.length; i += 2) if (attrs[i] === name) return attrs[i + 1];
    return undefined;
  }

  append(node: Node): void {
    node.parent = this;
    node.prev = this.last;
    if (this.last) this.last.next = node;
    else this.first = node;
    this.last = node;
  }

  /** Adds text, joining it to the text that the element ends with. */
  appendText(data: string): void {
    if (this.last?.isText) this.last.data += data;
    else this.append(new Text(data));
  }
}

/** The node after `node` and all its descendants in document order, staying inside `root`. */
export function after(node: Node, root: Node): Node | null {
  for (let at: Node | null = node; at && at !== root; at = at.parent) if (at.next) return at.next;
  return null;
}

/** The next node in document order, staying inside `root`. */
export function following(node: Node, root: Node): Node | null {
  return (!node.isText && node.first) || after(node, root);
}

/** The descendants of `root` that pass `test`, in document order. */
export function findAll(root: Element, test: (element: Element) => unknown): Element[] {
  const found: Element[] = [];
  for (let node = root.first; node; node = following(node, root)) if (!node.isText && test(node)) found.push(node);
  return found;
}

export function find(root: Element, test: (element: Element) => unknown): Element | undefined {
  for (let node = root.first; node; node = following(node, root)) if (!node.isText && test(node)) return node;
  return undefined;
}

export function childElements(parent: Element): Element[] {
  const children: Element[] = [];
  for (let node = parent.first; node; node = node.next) if (!node.isText) children.push(node);
  return children;
}

export interface Visitor {
  /** Returning `false` skips the element's content and its `leave`. */
  enter(element: Element): boolean;
  leave(element: Element): void;
  text(node: Text): void;
}

/** Visits the descendants of `root` in document order. */
export function walk(root: Element, visitor: Visitor): void {
  let node: Node | null = root.first;
  while (node) {
    if (node.isText) visitor.text(node);
    else if (visitor.enter(node)) {
      if (node.first) {
        node = node.first;
        continue;
      }
      visitor.leave(node);
    }
    while (!node.next && node.parent && node.parent !== root) {
      node = node.parent;
      visitor.leave(node);
    }
    node = node.next;
  }
}

/** All the text under `root` exactly as written, scripts included. For what a reader sees, use `text.ts`. */
export function rawText(root: Element): string {
  let text = '';
  for (let node = root.first; node; node = following(node, root)) if (node.isText) text += node.data;
  return text;
}
