import { parse, html as standard, type Token, type TreeAdapter, type TreeAdapterTypeMap } from 'parse5';
import { Element, type Node, Text } from './tree.ts';

/** Comments and the doctype have no place in our tree, so they are `null`. */
type Child = Node | null;
type Tree = TreeAdapterTypeMap<Child, Element, Child, Element, Element, Element, null, Text, Element, null>;

/**
 * The tree that a browser builds, with implied `tbody`, `html` and `body`, so that a selector copied from a browser
 * finds the same elements. Scripts count as off, which makes the inside of `<noscript>` selectable.
 */
export function parseExact(html: string): Element {
  return parse<Tree>(html, { treeAdapter: treeBuilder(), scriptingEnabled: false });
}

function treeBuilder(): TreeAdapter<Tree> {
  const foreign = new Map<Element, standard.NS>();
  let mode = standard.DOCUMENT_MODE.NO_QUIRKS;
  return {
    ...plainSteps,
    createElement(name, namespace, attributes) {
      const element = new Element(name.toLowerCase());
      if (namespace !== standard.NS.HTML) foreign.set(element, namespace);
      for (const attribute of attributes) addAttribute(element, attribute);
      return element;
    },
    getNamespaceURI: (element) => foreign.get(element) ?? standard.NS.HTML,
    getDocumentMode: () => mode,
    setDocumentMode(_document, value) {
      mode = value;
    },
  };
}

type StatefulStep = 'createElement' | 'getNamespaceURI' | 'getDocumentMode' | 'setDocumentMode';
const ignore = (): void => {};

const plainSteps: Omit<TreeAdapter<Tree>, StatefulStep> = {
  createDocument: () => new Element('#document'),
  createDocumentFragment: () => new Element('#document'),
  createCommentNode: () => null,
  createTextNode: (data) => new Text(data),

  appendChild: (parent, node) => void (node && parent.append(node)),
  insertBefore,
  detachNode,
  insertText: (parent, data) => parent.appendText(data),
  insertTextBefore(parent, data, before) {
    if (before?.prev?.isText) before.prev.data += data;
    else insertBefore(parent, new Text(data), before);
  },
  adoptAttributes(element, attributes) {
    for (const attribute of attributes)
      if (element.attr(attribute.name) === undefined) addAttribute(element, attribute);
  },
  // As in a browser, a template's content is no part of the page.
  getTemplateContent: () => new Element('#document'),
  setTemplateContent: ignore,

  getFirstChild: (parent) => parent.first,
  getChildNodes(parent) {
    const children: Node[] = [];
    for (let node = parent.first; node; node = node.next) children.push(node);
    return children;
  },
  getParentNode: (node) => node?.parent ?? null,
  getAttrList: ({ attrs }) => attrs?.flatMap((name, i) => (i % 2 ? [] : [{ name, value: attrs[i + 1] ?? '' }])) ?? [],
  getTagName: (element) => element.name,
  getTextNodeContent: (text) => text.data,
  isTextNode: (node) => node instanceof Text,
  isElementNode: (node) => node instanceof Element,

  isCommentNode: (node) => node === null,
  isDocumentTypeNode: (node) => node === null,
  setDocumentType: ignore,
  getCommentNodeContent: () => '',
  getDocumentTypeNodeName: () => '',
  getDocumentTypeNodePublicId: () => '',
  getDocumentTypeNodeSystemId: () => '',
  getNodeSourceCodeLocation: () => null,
  setNodeSourceCodeLocation: ignore,
  updateNodeSourceCodeLocation: ignore,
};

function addAttribute(element: Element, { prefix, name, value }: Token.Attribute): void {
  element.attrs ??= [];
  element.attrs.push((prefix ? `${prefix}:${name}` : name).toLowerCase(), value);
}

function insertBefore(parent: Element, node: Child, before: Child): void {
  if (!node || !before) return;
  node.parent = parent;
  node.prev = before.prev;
  node.next = before;
  if (before.prev) before.prev.next = node;
  else parent.first = node;
  before.prev = node;
}

function detachNode(node: Child): void {
  if (!node?.parent) return;
  if (node.prev) node.prev.next = node.next;
  else node.parent.first = node.next;
  if (node.next) node.next.prev = node.prev;
  else node.parent.last = node.prev;
  node.parent = node.prev = node.next = null;
}
