// Finds the value that stands next to some words: in a table, a definition list or "Label: value".
import { nextElement } from '../html/select/siblings.ts';
import { readTable } from '../html/table.ts';
import { cleanLine, displayOf, isBlank, lineText } from '../html/text.ts';
import { after, childElements, Element, following, type Node, Text } from '../html/tree.ts';
import { plainName, withoutUnit } from './names.ts';

/** How sure it is that words are a label. The same word may be a menu item or a heading elsewhere on the page. */
const certainty = { marked: 3, withUnit: 2, bare: 1 };

interface Labelled {
  values: Node[];
  certainty: number;
}

/** A label is short, so an element with more nodes than this is not one. */
const maxLabelNodes = 16;

/** The values of every surest place where `label` stands in `scope`. */
export function findLabelled(scope: Element, label: string): Node[] {
  const wanted = plainName(label);
  const [firstWord = ''] = wanted.split(' ');
  const found: Labelled[] = [];
  for (let node = scope.first; node; ) {
    if (node.isText && !isBlank(node.data) && plainName(cleanLine(node.data)).includes(firstWord)) {
      const labelled = asElement(node, wanted, scope) ?? inSentence(node, wanted);
      if (labelled) found.push(labelled);
    }
    node = !node.isText && displayOf(node) === 'none' ? after(node, scope) : following(node, scope);
  }
  const best = found.reduce((most, labelled) => Math.max(most, labelled.certainty), 0);
  return found.flatMap((labelled) => (labelled.certainty === best ? labelled.values : []));
}

/** The label fills an element, such as `<th>`, `<dt>` or `<b>`, and the value follows it. */
function asElement(start: Text, wanted: string, scope: Element): Labelled | undefined {
  let holder: Element | undefined;
  let text = '';
  for (let at = start.parent; at && at !== scope && isSmall(at); at = at.parent) {
    const words = lineText(at);
    // An element with more words holds the value too, even if that is only a dash.
    if ((holder && plainName(words) !== plainName(text)) || /: ?[—–-]$/.test(words)) break;
    if (plainName(words) === wanted || (endsAsLabel(at, words) && plainName(withoutUnit(words)) === wanted))
      [holder, text] = [at, words];
    if (holder && isTerm(holder)) break;
  }
  if (!holder) return undefined;
  const isMarked = endsAsLabel(holder, text) || (holder.next?.isText && holder.next.data.trimStart().startsWith(':'));
  if (!isMarked && start.parent?.name === 'a') return undefined;
  const exactly = isMarked ? certainty.marked : certainty.bare;
  return { values: valuesAfter(holder), certainty: plainName(text) === wanted ? exactly : certainty.withUnit };
}

const isTerm = ({ name }: Element): boolean => name === 'dt' || name === 'th' || name === 'td';
const endsAsLabel = (element: Element, words: string): boolean => isTerm(element) || words.endsWith(':');

function isSmall(element: Element): boolean {
  let node = element.first;
  for (let count = 0; node && count < maxLabelNodes; count++) node = following(node, element);
  return !node;
}

function valuesAfter(label: Element): Node[] {
  if (displayOf(label) === 'cell') return cellBeside(label);
  if (label.name !== 'dt') return lineFrom(label.next, '');
  const values: Node[] = [];
  for (let at = nextElement(label); at?.name === 'dd'; at = nextElement(at)) values.push(at);
  return values;
}

/** The cell to the right or, in a line of headings, those beneath. */
function cellBeside(label: Element): Node[] {
  const line = label.parent as Element;
  const table = line.parent?.parent;
  if (table && (line.parent?.name === 'thead' || childElements(line).every(({ name }) => name === 'th'))) {
    const { headings, lines } = readTable(table);
    const column = headings.findIndex((path) => path.includes(lineText(label)));
    if (column >= 0 && lines.length) return lines.flatMap(({ cells }) => cells[column] ?? []);
  }
  let cell = nextElement(label);
  if (cell && lineText(cell) === ':') cell = nextElement(cell);
  return cell ? [cell] : [];
}

/** "Label: value" within one text, perhaps among others: "Price: 5; Due: today". */
function inSentence(node: Text, wanted: string): Labelled | undefined {
  const phrases = node.data.split(/(?<=[:：])(?![\d/])|(?<=\D:)(?=\d)|(?<=\s[—–])(?=\s)/);
  for (let i = 0; i < phrases.length; i++) {
    const phrase = phrases[i] ?? '';
    if (!/[:：—–]$/.test(phrase)) continue;
    const isExact = endsWithClause(phrase, wanted, i > 0);
    if (!isExact && (i > 0 || plainName(withoutUnit(phrase)) !== wanted)) continue;
    const rest = phrases.slice(i + 1);
    const values = rest.length > 1 ? [new Text(beforeNextLabel(rest))] : lineFrom(node.next, rest[0] ?? '');
    return { values, certainty: isExact && phrase.endsWith(':') ? certainty.marked : certainty.withUnit };
  }
  return undefined;
}

const clauseEnd = /[;|·•\n]|[.,]\s/g;
const clauseEndOrCapital = /[;|·•\n]|[.,]\s|\s(?=\p{Lu})/u;
const maxLabelClauses = 4;

/** "Delivery price:" is not "Price:". After another label's value, a capital letter is enough to start a new one. */
function endsWithClause(phrase: string, wanted: string, followsLabel: boolean): boolean {
  const clauses = phrase.split(followsLabel ? clauseEndOrCapital : clauseEnd).slice(-maxLabelClauses);
  return clauses.some((_, from) => plainName(cleanLine(clauses.slice(from).join(' '))) === wanted);
}

/** The value in "5; Due: today". With no mark before the next colon, that colon is the value's own. */
function beforeNextLabel(phrases: string[]): string {
  const at = phrases.findIndex((phrase) => phrase.endsWith(':') && phrase.trim().search(clauseEnd) >= 0);
  if (at < 0) return phrases.join('');
  const last = (phrases[at] ?? '').trimEnd();
  return phrases.slice(0, at).join('') + last.slice(0, [...last.matchAll(clauseEnd)].at(-1)?.index);
}

const startsWithLabel = /^[^\d:]+:\s/;

/** A block that is built like the label's own is the next field rather than this one's value. */
const isAlike = (block: Element, label?: Node | null): boolean =>
  label instanceof Element && label.name === block.name && label.attr('class') === block.attr('class');

/** The rest of a line up to the next label or, if that is blank, the next line. `start` is its beginning. */
function lineFrom(first: Node | null, start: string): Node[] {
  const parts: Node[] = [];
  let text = start;
  const isEmpty = (): boolean => !/[^\s:]/.test(text);
  for (let node = first; node; node = node.next) {
    if (!node.isText && displayOf(node) === 'none') continue;
    const words = node.isText ? node.data : lineText(node);
    if (!node.isText && (words.endsWith(':') || (node.next?.isText && node.next.data.startsWith(':')))) break;
    if (node.isText || ['inline', 'code', 'control'].includes(displayOf(node))) text += words;
    else if (!isEmpty()) break;
    else if (words) return startsWithLabel.test(words) && isAlike(node, first?.prev) ? [] : [node];
    else if (node.name === 'br' && node.next?.isText && startsWithLabel.test(node.next.data)) break;
    if (!isBlank(words)) parts.push(node);
  }
  const value = cleanLine(text).replace(/^(?::|[—–-] )\s*|\s?[;,|·•]$/g, '');
  // A lone element keeps its attributes for `attr` and `<time>`.
  return [parts.find((part) => part instanceof Element && lineText(part) === value) ?? new Text(value)];
}
