import type { Element, Node } from '../tree.ts';

/** Searches relative to `scope`, in document order. XPath's attributes, strings and numbers come as `Text` nodes. */
export interface Selector {
  all(scope: Element): Node[];
  first(scope: Element): Node | undefined;
}
