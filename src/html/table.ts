import { lineText } from './text.ts';
import { childElements, type Element } from './tree.ts';

export interface TableLine {
  /** The `tr`. */
  element: Element;
  /** One for each column. A merged cell stands in every place that it covers. */
  cells: (Element | undefined)[];
}

export interface Table {
  /** Each column's headings from the top down, such as `['Price', 'Retail']`. */
  headings: string[][];
  /** The lines of data, without headings, repeated headings, empty lines and captions that span the table. */
  lines: TableLine[];
}

/** The limit that the HTML standard puts on `colspan`. */
const maxColumnSpan = 1000;
/** How far down a heading made of plain cells is looked for. */
const maxHeadingLines = 5;

/**
 * Lays out a table as a browser does. Many tables write their headings in plain cells: `isHeading` tells them from
 * data by their text.
 */
export function readTable(table: Element, isHeading: (text: string) => boolean = () => false): Table {
  const grid = lineGroups(table).flatMap(layOut);
  const width = grid.reduce((widest, { cells }) => Math.max(widest, cells.length), 0);
  const isCaption = ({ cells }: TableLine): boolean =>
    width > 1 && cells.length === width && cells.every((cell) => cell === cells[0]);
  const lines = grid.filter((line) => !isCaption(line) && line.cells.some(hasContent));
  const head = lines.slice(0, countMarkedHeadings(lines) || countPlainHeadings(lines, isHeading));
  const headTexts = new Set(head.map(textOf));
  const firstTexts = new Set(head.map(({ cells }) => cellText(cells[0])));
  const repeatsHead = (line: TableLine): boolean =>
    head.length > 0 && firstTexts.has(cellText(line.cells[0])) && headTexts.has(textOf(line));
  return {
    headings: Array.from({ length: width }, (_, column) =>
      [...new Set(head.map(({ cells }) => cells[column]))].map(cellText).filter(Boolean),
    ),
    lines: lines.slice(head.length).filter((line) => !repeatsHead(line)),
  };
}

const cellText = (cell: Element | undefined): string => (cell ? lineText(cell) : '');
const hasContent = (cell: Element | undefined): boolean =>
  cell !== undefined && (childElements(cell).length > 0 || cellText(cell) !== '');
const textOf = ({ cells }: TableLine): string => cells.map(cellText).join('\t');

/** The `tr`s of the head, each body and the foot, in the order that they are shown. */
function lineGroups(table: Element): Element[][] {
  const parts = childElements(table);
  const named = (name: string): Element[] => parts.filter((part) => part.name === name);
  return [...named('thead'), table, ...named('tbody'), ...named('tfoot')].map((group) =>
    childElements(group).filter((child) => child.name === 'tr'),
  );
}

function layOut(group: Element[]): TableLine[] {
  /** For each column, the cell that last covered it and the line before which that cell ends. */
  const covers: ({ cell: Element; end: number } | undefined)[] = [];
  return group.map((element, line) => {
    const cells = Array.from(covers, (cover) => (cover && cover.end > line ? cover.cell : undefined));
    let column = 0;
    for (const cell of childElements(element)) {
      if (cell.name !== 'td' && cell.name !== 'th') continue;
      while (cells[column]) column++;
      // A `rowspan` of 0 reaches the end of the group.
      const cover = { cell, end: line + (span(cell, 'rowspan') || group.length) };
      for (let left = Math.min(span(cell, 'colspan') || 1, maxColumnSpan); left > 0; left--, column++) {
        cells[column] = cell;
        covers[column] = cover;
      }
    }
    return { element, cells };
  });
}

function span(cell: Element, name: string): number {
  const value = Number.parseInt(cell.attr(name) ?? '', 10);
  return value >= 0 ? value : 1;
}

/** The leading lines that are in `thead` or made of `th`, apart from an empty corner. */
function countMarkedHeadings(lines: TableLine[]): number {
  const isInHead = ({ element }: TableLine): boolean => element.parent?.name === 'thead';
  const isAllHeadings = ({ cells }: TableLine): boolean =>
    cells.at(-1)?.name === 'th' && cells.every((cell) => cell?.name === 'th' || !cellText(cell));
  const isMarked = lines[0] && isInHead(lines[0]) ? isInHead : isAllHeadings;
  const firstData = lines.findIndex((line) => !isMarked(line));
  return firstData < 0 ? lines.length : firstData;
}

/** The lines down to the first with a known heading, and those that merged cells tie to it. */
function countPlainHeadings(lines: TableLine[], isHeading: (text: string) => boolean): number {
  const hasHeading = ({ cells }: TableLine): boolean => cells.some((cell) => isHeading(cellText(cell)));
  let count = lines.slice(0, maxHeadingLines).findIndex(hasHeading) + 1;
  for (; count > 0 && count < lines.length; count++) {
    const [above, line] = lines.slice(count - 1, count + 1) as [TableLine, TableLine];
    const sharesCell = line.cells.some((cell, column) => cell && cell === above.cells[column]);
    const splitsCell = new Set(above.cells).size < above.cells.length && hasHeading(line);
    if (!sharesCell && !splitsCell) break;
  }
  return count;
}
