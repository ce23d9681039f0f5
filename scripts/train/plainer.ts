// The corpus holds long pages with rich markup. Intranets, old sites and notices are short and plain, so training
// also sees a cut-down copy of some pages: the start of the text, a little of what surrounds it, and fewer classes.
import { hintsOfName } from '../../src/extract/main-text/hints.ts';
import { keptNodes } from '../../src/extract/main-text/kept-nodes.ts';
import type { Passage } from '../../src/extract/main-text/outline.ts';
import { childElements, Element, find, rawText, Text, walk } from '../../src/html/tree.ts';

export interface PlainerPage {
  root: Element;
  /** The text node of the full page that each one here is a copy of. */
  originals: Map<Text, Text>;
}

/** As likely to be from 2 to 4 as from 20 to 40. */
function anyScale(low: number, high: number, random: () => number): number {
  return Math.round(low * (high / low) ** random());
}

function chooseBlocks(targets: number[], random: () => number): boolean[] {
  const isMain = targets.map((target) => target >= 0.5);
  const mainIndexes = isMain.flatMap((main, index) => (main ? [index] : []));
  const [first = 0, last = 0] = [mainIndexes[0], mainIndexes.at(-1)];
  const cut = mainIndexes[anyScale(1, 40, random)] ?? last;
  const [atEdges, before, after] = [anyScale(1, 12, random), anyScale(1, 12, random), anyScale(1, 40, random)];
  return targets.map(
    (_, index) =>
      index < atEdges - 1 ||
      index > targets.length - atEdges ||
      (index > first - before && index <= cut) ||
      (index > last && index < last + after),
  );
}

/** The attributes that a page written by hand would have: links, and perhaps a class that says what it holds. */
function plainAttributes(element: Element, withClasses: boolean): string[] | null {
  const attrs = ['href', 'style', 'hidden'].flatMap((name) => {
    const value = element.attr(name);
    return value === undefined ? [] : [name, value];
  });
  const telling = `${element.attr('id') ?? ''} ${element.attr('class') ?? ''}`.split(/\s+/).find(hintsOfName);
  if (withClasses && telling) attrs.push('class', telling);
  return attrs.length > 0 ? attrs : null;
}

export function plainer(page: Element, passages: Passage[], targets: number[], random: () => number): PlainerPage {
  const kept = keptNodes(page, passages, chooseBlocks(targets, random));
  const withClasses = random() < 0.65;
  const originals = new Map<Text, Text>();
  const root = new Element('#document');
  const title = new Element('title');
  title.appendText(rawText(find(page, ({ name }) => name === 'title') ?? title));
  root.append(title);
  const parents = [root];
  walk(page, {
    enter(element) {
      if (!kept.has(element)) return false;
      const parent = parents.at(-1) as Element;
      const copy = new Element(element.name);
      copy.attrs = plainAttributes(element, withClasses);
      const [only, second] = childElements(element).filter((child) => kept.has(child));
      const isWrapper = element.name === 'div' && !copy.attrs && only?.name === 'div' && !second;
      if (!isWrapper) parent.append(copy);
      parents.push(isWrapper ? parent : copy);
      return true;
    },
    leave: () => parents.pop(),
    text(node) {
      if (!kept.has(node)) return;
      const copy = new Text(node.data);
      originals.set(copy, node);
      parents.at(-1)?.append(copy);
    },
  });
  return { root, originals };
}
