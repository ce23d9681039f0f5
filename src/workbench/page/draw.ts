// Builds a scraped page inside the sandboxed frame, node by node. No markup is ever parsed here, so what the
// server left out cannot come back through a parser's repairs, and each element keeps the server's number.
import type { Picture } from '../picture.ts';

const namespaces = { html: 'http://www.w3.org/1999/xhtml', svg: 'http://www.w3.org/2000/svg' };

/** Returns the frame's nodes in the order of `picture.nodes`. */
export function draw(frame: Document, picture: Picture): Node[] {
  const root = frame.createDocumentFragment();
  const drawn: Node[] = [];
  for (const node of picture.nodes) {
    const parent = drawn[node.parent] ?? root;
    const made = 'text' in node ? frame.createTextNode(node.text) : makeElement(frame, node.name, parent);
    if ('attrs' in node) {
      for (const [name, value] of node.attrs) (made as Element).setAttribute(name, value);
      if (node.image !== undefined) (made as Element).setAttribute('src', picture.images[node.image] ?? '');
    }
    drawn.push(parent.appendChild(made));
  }
  frame.documentElement.replaceWith(root);
  return drawn;
}

function makeElement(frame: Document, name: string, parent: Node): Element {
  const inSvg = name === 'svg' || (parent as Element).namespaceURI === namespaces.svg;
  return frame.createElementNS(inSvg ? namespaces.svg : namespaces.html, name);
}
