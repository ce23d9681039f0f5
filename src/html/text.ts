import { type Element, type Node, walk } from './tree.ts';

const unseen = new Set(['head', 'title', 'script', 'style', 'noscript', 'template', 'svg', 'iframe', 'select']);
const blocks = new Set(
  `address article aside blockquote body br caption dd details div dl dt fieldset figcaption figure footer form
  h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section summary table td th tr ul`.split(/\s+/),
);

/** Whole words in NFC on one line: no soft hyphens or zero-width marks, and single spaces. */
export function cleanLine(text: string): string {
  return text
    .replace(/[\u00ad\u200b\u2060\ufeff]/g, '')
    .replace(/\s+/g, ' ')
    .trim()
    .normalize('NFC');
}

/** What a reader sees under `root`, with paragraphs, list items and table rows on lines of their own. */
export function fullText(root: Element): string {
  const lines: string[] = [];
  let line = '';
  const endLine = (element: Element): void => {
    if (element !== root && !blocks.has(element.name)) return;
    const clean = cleanLine(line);
    if (clean) lines.push(clean);
    line = '';
  };
  walk(root, {
    enter(element) {
      endLine(element);
      return !unseen.has(element.name);
    },
    leave: endLine,
    text(node) {
      line += node.data;
    },
  });
  endLine(root);
  return lines.join('\n');
}

/** What a reader sees in `node`, on one line. */
export function lineText(node: Node): string {
  return cleanLine(node.isText ? node.data : fullText(node));
}
