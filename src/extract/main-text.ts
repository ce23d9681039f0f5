import { cleanRawLine, displayOf, fullText } from '../html/text.ts';
import type { Element, Node } from '../html/tree.ts';
import { choose } from './main-text/choose.ts';
import { judge, type Model } from './main-text/judge.ts';
import { keptNodes } from './main-text/kept-nodes.ts';
import storedModel from './main-text/main-text.model.json' with { type: 'json' };
import { readOutline } from './main-text/outline.ts';
import { loadModel } from './main-text/stored-model.ts';

export interface MainContent {
  /** Paragraphs, list items and table rows, each on a line of its own. */
  text: string;
  /** Whether a node is part of the main content or holds a part of it. */
  keeps(node: Node): boolean;
}

let model: Model | undefined;

/** What the page is about, without its menus, teasers and footers. The tree is only read. */
export function mainContent(root: Element, { url }: { url?: string } = {}): MainContent {
  model ??= loadModel(storedModel);
  const { outline, passages } = readOutline(root, url);
  const isKept = choose(judge(model, outline));
  const lines = passages.filter((_, index) => isKept[index]).map(({ line }) => cleanRawLine(line));
  const text = lines.filter(Boolean).join('\n');
  // All that the page shows may be signs that the outline leaves out.
  if (!text) return { text: fullText(root), keeps: (node) => node.isText || displayOf(node) !== 'none' };
  let nodes: Set<Node> | undefined;
  return {
    text,
    keeps(node) {
      nodes ??= keptNodes(root, passages, isKept);
      return nodes.has(node);
    },
  };
}
