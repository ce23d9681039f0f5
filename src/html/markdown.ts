// A tree as CommonMark, with GitHub's tables. Whatever the site wrote is escaped, so it stays text.
import { imageSource } from './images.ts';
import { resolveUrl } from './links.ts';
import { MarkdownTable } from './markdown-table.ts';
import { cleanLine, cleanRawLine, displayOf, isBlank, isDataRow } from './text.ts';
import { type Element, type Node, type Text, type Visitor, walk } from './tree.ts';

export interface MarkdownOptions {
  /** What links and images are resolved against. */
  base: string;
  encoding?: string;
  /** Which nodes to write. By default, all that a reader sees. */
  keeps?: (node: Node) => boolean;
}

export function toMarkdown(root: Element, options: MarkdownOptions): string {
  const writer = new MarkdownWriter(options);
  writer.open(root);
  walk(root, writer);
  writer.leave(root);
  return writer.finish();
}

/** Deeper quotes and lists are written flat, since every line repeats the prefix of each level. */
const maxNesting = 12;

/** A quote or a list item: what starts its first line, and each line after that. */
interface Container {
  element: Element;
  first: string;
  rest: string;
  isStarted: boolean;
}

/** Emphasis or a link. It is written only once text comes, and again in each block that it spans. */
interface Mark {
  element: Element;
  start: string;
  end: string;
  isWritten: boolean;
}

const emphasis = new Map(Object.entries({ b: '**', strong: '**', i: '*', em: '*', s: '~~', del: '~~', strike: '~~' }));

class MarkdownWriter implements Visitor {
  private readonly options: MarkdownOptions;
  private readonly lines: string[] = [];
  private readonly containers: Container[] = [];
  private readonly marks: Mark[] = [];
  private readonly nextNumbers = new Map<Element | null, number>();
  /** The block being written, without the white space that may follow it. */
  private inline: string[] = [];
  private gap = '';
  private heading?: Element;
  /** The `<pre>` or `<code>` being read, and its text so far. */
  private code?: { element: Element; pieces: string[] };
  private table?: MarkdownTable;
  private lastList: Element | null | undefined;

  constructor(options: MarkdownOptions) {
    this.options = options;
  }

  enter(element: Element): boolean {
    if (!(this.options.keeps?.(element) ?? displayOf(element) !== 'none')) {
      if (displayOf(element) === 'cell' && element.parent === this.table?.row) this.table.addCell(element, '');
      else if (displayOf(element) === 'block' && !this.code) this.endBlock();
      return false;
    }
    this.open(element);
    return true;
  }

  open(element: Element): void {
    const { name } = element;
    const display = displayOf(element);
    if (this.code) {
      if (display === 'block' && (name === 'br' || !this.code.pieces.at(-1)?.endsWith('\n')))
        this.code.pieces.push('\n');
    } else if (display === 'pre' || (display === 'code' && name !== 'math')) this.code = { element, pieces: [] };
    else if (name === 'br') this.gap = this.heading || this.table?.row ? ' ' : '\n';
    else if (name === 'img') this.addImage(element);
    else if (display === 'inline') this.openMark(element);
    else if (display === 'control' || display === 'code') this.gap ||= ' ';
    else this.openBlock(element);
  }

  leave(element: Element): void {
    const display = displayOf(element);
    if (this.code) {
      if (this.code.element === element) this.endCode(this.code.pieces.join(''), display === 'pre' && !this.table?.row);
    } else if (this.marks.at(-1)?.element === element) {
      const mark = this.marks.pop();
      if (mark?.isWritten) this.inline.push(mark.end);
    } else if (display === 'control' || display === 'code') this.gap ||= ' ';
    else if (display !== 'inline' && element.name !== 'br') this.closeBlock(element);
  }

  text(node: Text): void {
    const { data } = node;
    if (this.code) this.code.pieces.push(data);
    else if (isBlank(data)) this.gap ||= ' ';
    else if (this.options.keeps?.(node) ?? true) {
      if (/^\s/.test(data)) this.gap ||= ' ';
      this.add(escapeInline(cleanLine(data)));
      if (/\s/.test(data.slice(-1))) this.gap ||= ' ';
    }
  }

  finish(): string {
    this.endBlock();
    this.endTable();
    return this.lines.join('\n');
  }

  private add(markdown: string): void {
    if (!markdown) return;
    const unwritten = this.marks.filter((mark) => !mark.isWritten);
    for (const mark of unwritten) mark.isWritten = true;
    const text = unwritten.map((mark) => mark.start).join('') + markdown;
    // After "!", a link would become an image.
    if (text.startsWith('[') && this.inline.at(-1)?.endsWith('!')) this.gap ||= ' ';
    if (this.inline.length) this.inline.push(this.gap === '\n' ? '  \n' : this.gap);
    this.inline.push(text);
    this.gap = '';
  }

  private address(href = ''): string | undefined {
    const url = /^[^#]/.test(href) ? resolveUrl(href, this.options.base, this.options.encoding) : undefined;
    return url?.replace(/[()|\\]/g, (char) => `%${char.charCodeAt(0).toString(16).toUpperCase()}`);
  }

  private openMark(element: Element): void {
    const url = element.name === 'a' && this.address(element.attr('href'));
    const start = url ? '[' : emphasis.get(element.name);
    if (!start || this.marks.some((mark) => mark.start === start)) return;
    this.marks.push({ element, start, end: url ? `](${url})` : start, isWritten: false });
  }

  private addImage(image: Element): void {
    const url = this.address(imageSource(image));
    if (url) this.add(`![${escapeInline(cleanLine(image.attr('alt') ?? ''))}](${url})`);
  }

  private endCode(source: string, isBlock: boolean): void {
    const language = this.code && languageOf(this.code.element);
    this.code = undefined;
    const text = isBlock ? cleanRawLine({ text: source, cells: null, isPre: true }) : cleanLine(source);
    if (!text) return;
    const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
    const fence = '`'.repeat(Math.max(longest + 1, isBlock ? 3 : 1));
    if (isBlock) {
      this.endBlock();
      this.endTable();
      this.write([fence + language, ...text.split('\n'), fence]);
      return;
    }
    // Two spans that touch would be read as one longer fence.
    if (/^\s/.test(source) || this.inline.at(-1)?.endsWith('`')) this.gap ||= ' ';
    const inCell = this.table?.row ? text.replaceAll('|', '\\|') : text;
    this.add(longest ? `${fence} ${inCell} ${fence}` : fence + inCell + fence);
    if (/\s/.test(source.slice(-1))) this.gap ||= ' ';
  }

  private openBlock(element: Element): void {
    const { name } = element;
    this.endBlock();
    if (this.table?.row) return;
    if (name === 'tr' && isDataRow(element)) {
      this.table ??= new MarkdownTable();
      this.table.startRow(element);
    } else if (/^h[1-6]$/.test(name)) this.heading ??= element;
    else if (name === 'hr') this.write(['___']);
    else if ((name === 'li' || name === 'blockquote') && this.containers.length < maxNesting) {
      const first = name === 'li' ? this.listMarker(element.parent) : '> ';
      this.containers.push({
        element,
        first,
        rest: name === 'li' ? ' '.repeat(first.length) : first,
        isStarted: false,
      });
    }
  }

  private listMarker(list: Element | null): string {
    if (list?.name !== 'ol') return '- ';
    const number = this.nextNumbers.get(list) ?? Number(/^\d{1,8}$/.exec(list.attr('start') ?? '') ?? 1);
    this.nextNumbers.set(list, number + 1);
    return `${number}. `;
  }

  private closeBlock(element: Element): void {
    const { table } = this;
    if (table?.row && element.parent === table.row) table.addCell(element, this.takeInline());
    else if (table?.row === element) table.row = undefined;
    else this.endBlock();
    if (element.name === 'table') this.endTable();
    if (this.heading === element) this.heading = undefined;
    if (this.containers.at(-1)?.element === element) this.containers.pop();
  }

  private takeInline(): string {
    let inline = this.inline.join('');
    for (const mark of this.marks.toReversed()) {
      if (mark.isWritten) inline += mark.end;
      mark.isWritten = false;
    }
    this.inline = [];
    this.gap = '';
    return inline;
  }

  private endBlock(): void {
    if (this.table?.row) {
      this.gap = ' ';
      return;
    }
    const inline = this.takeInline();
    if (!inline) return;
    this.endTable();
    if (this.heading)
      this.write([`${'#'.repeat(Number(this.heading.name[1]))} ${inline.replace(/(^| )#(?=#*$)/, '$1\\#')}`]);
    else this.write(inline.split('\n').map(escapeLineStart));
  }

  private endTable(): void {
    const lines = this.table?.lines();
    this.table = undefined;
    if (lines?.length) this.write(lines);
  }

  /** Writes one block inside the open quotes and list items. */
  private write(block: string[]): void {
    const started = this.containers.filter((container) => container.isStarted);
    const list = this.containers.find(({ element }) => element.name === 'li')?.element.parent;
    const startsItem = this.containers[started.length]?.element.name === 'li';
    const prefix = (containers: Container[]): string =>
      containers.map(({ isStarted, first, rest }) => (isStarted ? rest : first)).join('');
    if (this.lines.length && !(startsItem && list === this.lastList)) this.lines.push(prefix(started).trimEnd());
    this.lastList = list;
    for (const line of block) {
      this.lines.push(line ? prefix(this.containers) + line : prefix(this.containers).trimEnd());
      for (const container of this.containers) container.isStarted = true;
    }
  }
}

function languageOf(pre: Element): string {
  const inner = pre.first?.isText === false ? pre.first.attr('class') : '';
  return /\blang(?:uage)?-([\w+#-]+)/.exec(`${pre.attr('class')} ${inner}`)?.[1] ?? '';
}

/** An underscore inside a word, and an ampersand that starts no entity, mean nothing and are left alone. */
function escapeInline(text: string): string {
  return text.replace(/[\\`*[\]<|~]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|&(?=#?\w{0,32}(?:;|$))/gu, '\\$&');
}

function escapeLineStart(line: string): string {
  return line.replace(/^(?:[>=]|#(?=#*(?: |$))|[+:-](?=[ :-]|$))/, '\\$&').replace(/^(\d{1,9})([.)](?: |$))/, '$1\\$2');
}
