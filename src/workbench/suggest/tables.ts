// A list that is a table with headings becomes `table`, whose columns need no selectors.
import { readTable, type Table } from '../../html/table.ts';
import { lineText } from '../../html/text.ts';
import type { Element } from '../../html/tree.ts';
import type { ColumnDraft } from './draft.ts';
import { freeName, guessType } from './guess.ts';
import { sample } from './lists.ts';
import { lineage } from './names.ts';

const linesRead = 200;

export function tableAround(element: Element): Element | undefined {
  return lineage(element).find((at) => at.name === 'table');
}

/** Whether the table has a heading over most of its columns, and data under them. */
export function hasHeadings(table: Element): boolean {
  const { headings, lines } = readTable(table);
  return lines.length > 1 && headings.filter((stack) => stack.length).length >= Math.max(2, headings.length / 2);
}

/** Nothing for a column with no heading, or no values. */
export function tableColumn({ headings, lines }: Table, index: number, taken: string[]): ColumnDraft | undefined {
  const heading = headings[index]?.join(' ');
  const texts = sample(lines, linesRead).flatMap(({ cells }) => (cells[index] ? lineText(cells[index]) || [] : []));
  if (!heading || !texts.length) return undefined;
  const type = guessType(texts, heading);
  const name = freeName(heading, type, taken);
  return { name, type, label: name === heading ? undefined : heading };
}
