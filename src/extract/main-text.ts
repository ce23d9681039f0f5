import { cleanRawLine } from '../html/text.ts';
import type { Element, Node } from '../html/tree.ts';
import { keptNodes } from './main-text/kept-nodes.ts';
import { readOutline } from './main-text/outline.ts';

export interface MainContent {
  /** Paragraphs, list items and table rows, each on a line of its own. */
  text: string;
  /** Whether a node is part of the main content or holds a part of it. */
  keeps(node: Node): boolean;
}

/** What the page is about, without its menus, teasers and footers. The tree is only read. */
export function mainContent(root: Element, _page: { url?: string } = {}): MainContent {
  const { blocks } = readOutline(root);
  const isProse = blocks.map((block) => block.words >= 10 && block.linkChars < block.chars / 2);
  const isKept = isProse.includes(true) ? isProse : blocks.map(() => true);
  const lines = blocks.filter((_, index) => isKept[index]).map((block) => cleanRawLine(block.line));
  let nodes: Set<Node> | undefined;
  return {
    text: lines.filter(Boolean).join('\n'),
    keeps(node) {
      nodes ??= keptNodes(root, blocks, isKept);
      return nodes.has(node);
    },
  };
}
