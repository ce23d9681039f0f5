import type { Element } from './tree.ts';

/** How many columns a merged cell may leave empty. */
const maxSpan = 50;

/** Gathers a table's rows. A merged cell's text stands in its first place, and the others stay empty. */
export class MarkdownTable {
  row?: Element;
  private readonly rows: string[][] = [];
  /** For each column, the number of rows that the cells so far reach down to. */
  private readonly filledRows: number[] = [];

  startRow(row: Element): void {
    this.row = row;
    this.rows.push([]);
  }

  addCell(cell: Element, markdown: string): void {
    const cells = this.rows.at(-1) ?? [];
    const span = (name: string): number => Math.max(1, Number.parseInt(cell.attr(name) ?? '', 10) || 1);
    while (cells.length < maxSpan && (this.filledRows[cells.length] ?? 0) >= this.rows.length) cells.push('');
    for (let i = 0; i < Math.min(span('colspan'), maxSpan); i++) {
      this.filledRows[cells.length] = this.rows.length - 1 + span('rowspan');
      cells.push(i ? '' : markdown);
    }
  }

  lines(): string[] {
    const [head, ...body] = this.rows.filter((cells) => cells.some(Boolean));
    if (!head) return [];
    // Readers drop the cells beyond the first row's, and fill in those that later rows lack.
    const width = body.reduce((widest, cells) => Math.max(widest, cells.length), head.length);
    const header = Array.from({ length: width }, (_, column) => head[column] ?? '');
    return [header, header.map(() => '---'), ...body].map((cells) => `| ${cells.join(' | ')} |`);
  }
}
