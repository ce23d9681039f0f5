// The xpath library reads the W3C DOM. This is our tree seen through as much of that interface as it uses.
import { type Element, find, following, type Node, Text } from '../tree.ts';

const nodeTypes = { element: 1, attribute: 2, text: 3, document: 9 };
const positions = { preceding: 2, following: 4 };

/** A page's views in document order, so that comparing two places is one subtraction. */
type Views = Map<Node | null, NodeView>;

abstract class View {
  readonly source: Node;
  readonly order: number;

  constructor(source: Node, order: number) {
    this.source = source;
    this.order = order;
  }

  get nodeValue(): string | null {
    return this.source.isText ? this.source.data : null;
  }

  compareDocumentPosition(other: View): number {
    return other.order < this.order ? positions.preceding : positions.following;
  }
}

class AttributeView extends View {
  readonly nodeType = nodeTypes.attribute;
  readonly nodeName: string;
  readonly name: string;
  readonly ownerElement: NodeView;

  constructor(owner: NodeView, name: string, value: string, order: number) {
    super(new Text(value), order);
    this.nodeName = this.name = name;
    this.ownerElement = owner;
  }

  get ownerDocument(): NodeView | undefined {
    return this.ownerElement.ownerDocument;
  }
}

type AttributeList = AttributeView[] & { item(index: number): AttributeView | undefined };

export class NodeView extends View {
  private readonly views: Views;
  private attributeList?: AttributeList;

  constructor(source: Node, views: Views) {
    super(source, views.size);
    this.views = views;
  }

  get nodeType(): number {
    if (this.source.isText) return nodeTypes.text;
    return this.source.name === '#document' ? nodeTypes.document : nodeTypes.element;
  }

  get nodeName(): string {
    return this.source.isText ? '#text' : this.source.name;
  }

  get ownerDocument(): NodeView | undefined {
    return this.views.values().next().value;
  }

  get parentNode(): NodeView | undefined {
    return this.views.get(this.source.parent);
  }

  get firstChild(): NodeView | undefined {
    return this.source.isText ? undefined : this.views.get(this.source.first);
  }

  get nextSibling(): NodeView | undefined {
    return this.views.get(this.source.next);
  }

  get previousSibling(): NodeView | undefined {
    return this.views.get(this.source.prev);
  }

  get attributes(): AttributeList {
    if (this.attributeList) return this.attributeList;
    const attrs = (!this.source.isText && this.source.attrs) || [];
    const list: AttributeView[] = [];
    // Attributes come after their element and before its first child.
    for (let i = 0; i < attrs.length; i += 2)
      list.push(new AttributeView(this, attrs[i] ?? '', attrs[i + 1] ?? '', this.order + (i + 1) / attrs.length));
    this.attributeList = Object.assign(list, { item: (index: number) => list[index] });
    return this.attributeList;
  }

  /** The view of another node of the same page. */
  viewOf(node: Node | null): NodeView | undefined {
    return this.views.get(node);
  }

  getElementById(id: string): NodeView | undefined {
    return this.views.get(find(this.source as Element, (element) => element.attr('id') === id) ?? null);
  }
}

const viewsOfRoot = new WeakMap<Element, Views>();

export function viewOf(element: Element): NodeView {
  let root = element;
  while (root.parent) root = root.parent;
  let views = viewsOfRoot.get(root);
  if (!views) {
    views = new Map();
    for (let node: Node | null = root; node; node = following(node, root)) views.set(node, new NodeView(node, views));
    viewsOfRoot.set(root, views);
  }
  return views.get(element) as NodeView;
}
