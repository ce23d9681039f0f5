import { isBlank } from '../../html/text.ts';
import { type Element, type Node, walk } from '../../html/tree.ts';
import { isReadable, type Passage } from './outline.ts';

/**
 * The nodes of the kept blocks, the pictures, rules and empty cells among them, and all their ancestors.
 * A picture survives the loss of its caption or a byline, but not of a longer run of blocks.
 */
export function keptNodes(root: Element, passages: Passage[], isKept: boolean[]): Set<Node> {
  const kept = new Set<Node>();
  const keep = (node: Node): void => {
    for (let at: Node | null = node; at && !kept.has(at); at = at.parent) kept.add(at);
  };
  /** The block that the walk is in, or else the next one. */
  let index = 0;
  let isInBlock = false;
  const isKeptAt = (offset: number): boolean => isKept[index + offset] === true;
  const isAmongKept = (): boolean =>
    isInBlock ? isKeptAt(0) : (isKeptAt(-1) && (isKeptAt(0) || isKeptAt(1))) || (isKeptAt(-2) && isKeptAt(0));
  const isEdgeOfKeptRow = ({ name, parent }: Element): boolean =>
    (name === 'td' || name === 'th') && parent !== null && (kept.has(parent) || isKeptAt(0));

  walk(root, {
    enter(element) {
      if (!isReadable(element)) return false;
      if (!element.first && (isAmongKept() || isEdgeOfKeptRow(element))) keep(element);
      return true;
    },
    leave() {},
    text(node) {
      isInBlock ||= node === passages[index]?.first;
      if (isInBlock ? isKept[index] : isBlank(node.data) && isAmongKept()) keep(node);
      if (node !== passages[index]?.last) return;
      isInBlock = false;
      index++;
    },
  });
  return kept;
}
