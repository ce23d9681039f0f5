import { type Element, following, type Node, type Text, type Visitor, walk } from './tree.ts';

/** How an element shapes the text: `control` stands apart from its neighbours, but on their line. */
export type Display = 'inline' | 'control' | 'code' | 'block' | 'pre' | 'row' | 'cell' | 'none';

const namesByDisplay: [Display, string][] = [
  ['none', 'head title script style noscript template svg iframe noembed noframes select datalist textarea'],
  ['none', 'audio video annotation annotation-xml rp'],
  ['block', 'address article aside blockquote body br caption center dd details dialog dir div dl dt fieldset'],
  ['block', 'figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol'],
  ['block', 'option p search section summary table ul'],
  ['pre', 'pre xmp listing plaintext'],
  ['row', 'tr'],
  ['cell', 'td th'],
  ['code', 'code kbd samp tt math'],
  ['control', 'button label input'],
];
const displays = new Map(
  namesByDisplay.flatMap(([display, names]) => names.split(' ').map((name) => [name, display] as const)),
);

export function displayOf(element: Element): Display {
  return displays.get(element.name) ?? 'inline';
}

/** Soft hyphens, zero-width and direction marks, and control codes other than white space. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it removes
const invisible = /[\0-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/g;
/** Anything but a single space, which most gaps are already. */
const untidySpace = /\s{2,}|[^\S ]/g;
/** Anything but the Latin, Cyrillic and punctuation that need neither removing nor composing. */
const unusual = /[^\t\n\r -~\xa0-\xac\xae-\u02ff\u0400-\u045f\u2010-\u2027]/;

function wholeWords(text: string): string {
  return unusual.test(text) ? text.replace(invisible, '').normalize('NFC') : text;
}

/** Whole words in NFC on one line: no soft hyphens or zero-width marks, and single spaces. */
export function cleanLine(text: string): string {
  return wholeWords(text).trim().replace(untidySpace, ' ');
}

/** A paragraph, list item, table row or `<pre>` as the page has it. Cleaning waits until it is wanted. */
export interface RawLine {
  text: string;
  /** In a table row, the cells before the one in `text`. */
  cells: string[] | null;
  isPre: boolean;
}

export function cleanRawLine({ text, cells, isPre }: RawLine): string {
  if (cells) return [...cells, text].map(cleanLine).join('\t').trimEnd();
  if (!isPre) return cleanLine(text);
  const lines = wholeWords(text)
    .replaceAll('\xa0', ' ')
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd());
  return lines.slice(lines.findIndex(Boolean)).join('\n').trimEnd();
}

const layoutSigns = new Set(['table', 'form', 'pre', 'h1', 'h2', 'h3']);
const maxBreaksInCell = 6;
const maxCharsInCell = 1500;

/** Whether a row holds data, which reads across, rather than the columns of a page's layout. */
export function isDataRow(row: Element): boolean {
  let cells = 0;
  let breaks = 0;
  let chars = 0;
  for (let node = row.first; node; node = following(node, row)) {
    if (node.isText) chars += node.data.length;
    else if (layoutSigns.has(node.name)) return false;
    else if (node.parent === row) {
      cells++;
      breaks = 0;
      chars = 0;
    } else if (displayOf(node) === 'block') breaks++;
    if (breaks > maxBreaksInCell || chars > maxCharsInCell) return false;
  }
  return cells > 1;
}

export const isSpace = (code: number): boolean => code <= 32 || code === 0xa0;

export function isBlank(text: string): boolean {
  for (let i = 0; i < text.length; i++) if (!isSpace(text.charCodeAt(i))) return false;
  return true;
}

const endsWord = /[\p{Ll}\p{N}.,:!?)%]/u;
const startsWord = /[\p{Lu}\p{Sc}]/u;

/**
 * Whether two elements that touch hold separate words. Style sheets set `<span>Price</span><span>$5</span>` apart,
 * while `<b>W</b><i>ord</i>` is one word.
 */
function areSeparate(before: string, after: string): boolean {
  return startsWord.test(after.charAt(0)) && endsWord.test(before.charAt(before.length - 1));
}

/** Cuts what a walk meets into lines. */
export abstract class LineReader implements Visitor {
  private line = '';
  private lastPiece = '';
  private cells: string[] | null = null;
  private hasText = false;
  private dataRow: Element | null = null;
  private preDepth = 0;
  private codeDepth = 0;
  private hasLeftElement = false;
  private isBetweenElements = false;

  /** Hears of each text node that is not blank, before the line that it is in. */
  protected onWords?(node: Text): void;
  protected abstract onLine(line: RawLine): void;

  /** Reads `root` itself even if it is of a kind that is not shown. */
  read(root: Element): void {
    const display = displayOf(root);
    this.open(root, display);
    walk(root, this);
    this.close(root, display);
    this.endLine();
  }

  enter(element: Element): boolean {
    const display = displayOf(element);
    if (display !== 'none') this.open(element, display);
    return display !== 'none';
  }

  leave(element: Element): void {
    this.close(element, displayOf(element));
  }

  text(node: Text): void {
    const isWords = !isBlank(node.data);
    if (isWords || this.hasText || this.preDepth > 0) this.add(node.data);
    if (!isWords) return;
    this.hasText = true;
    this.onWords?.(node);
  }

  private add(data: string): void {
    if (this.isBetweenElements && this.preDepth + this.codeDepth === 0 && areSeparate(this.lastPiece, data)) {
      this.line += ' ';
    }
    this.line += data;
    this.lastPiece = data;
    this.hasLeftElement = false;
    this.isBetweenElements = false;
  }

  protected open(element: Element, display: Display): void {
    this.isBetweenElements = this.hasLeftElement;
    if (display === 'inline') return;
    if (display === 'code') this.codeDepth++;
    else if (display === 'cell' && element.parent === this.dataRow) this.startCell();
    else if (element.name === 'br' && this.preDepth > 0) this.add('\n');
    else this.separate(display);
    if (display === 'pre') this.preDepth++;
    else if (display === 'row' && !this.dataRow && this.preDepth === 0 && isDataRow(element)) this.dataRow = element;
  }

  protected close(element: Element, display: Display): void {
    this.hasLeftElement = this.hasText;
    if (display === 'inline') return;
    if (element === this.dataRow) this.dataRow = null;
    if (display === 'code') this.codeDepth--;
    else if (display !== 'pre') this.separate(display);
    else {
      if (this.preDepth === 1) this.endLine();
      this.preDepth--;
    }
  }

  private startCell(): void {
    if (this.cells) {
      this.cells.push(this.line);
      this.line = '';
    } else this.cells = [];
  }

  private separate(display: Display): void {
    if (this.preDepth > 0) {
      if (display !== 'control' && !this.lastPiece.endsWith('\n')) this.add('\n');
    } else if (display !== 'control' && !this.dataRow) this.endLine();
    else if (this.hasText) this.add(' ');
  }

  private endLine(): void {
    if (this.hasText) this.onLine({ text: this.line, cells: this.cells, isPre: this.preDepth > 0 });
    this.line = '';
    this.lastPiece = '';
    this.cells = null;
    this.hasText = false;
    this.hasLeftElement = false;
  }
}

class FullTextReader extends LineReader {
  readonly lines: string[] = [];

  protected onLine(line: RawLine): void {
    const clean = cleanRawLine(line);
    if (clean) this.lines.push(clean);
  }
}

/**
 * What a reader sees under `root`. Paragraphs, list items and table rows stand on lines of their own, with tabs
 * between cells, and `<pre>` keeps its lines and indents.
 */
export function fullText(root: Element): string {
  const reader = new FullTextReader();
  reader.read(root);
  return reader.lines.join('\n');
}

/** What a reader sees in `node`, on one line. */
export function lineText(node: Node): string {
  if (node.isText) return cleanLine(node.data);
  return cleanLine(node.first?.isText && !node.first.next ? node.first.data : fullText(node));
}
