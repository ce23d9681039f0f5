// A run's rows as the node shows them: URL, title and text, then the scraper's columns with their types.
import type { Lang, Message } from '../messages/text.ts';
import { type Cell, columnTypes } from '../protocol/types.ts';
import { readContent } from './content.ts';
import type { Column } from './describe.ts';
import type { Row, RowStore } from './rows.ts';

export interface Table {
  rows: RowStore;
  /** The declared columns. Those that rows filled without declaring come after them. */
  columns: Column[];
  /** Excel's list separator and decimal mark follow it. */
  lang: Lang;
  /** The pattern that the scraper spells dates by, if it is not one of the defaults. */
  dateFormat?: string;
  /** Hears what the format could not hold. */
  note(message: Message): void;
}

/** Excel holds no more in a cell. */
export const maxCellChars = 32_767;

const numberTypes: string[] = [columnTypes.number, columnTypes.integer, columnTypes.integerId];
/** Excel keeps 15 digits, so a longer integer stays text. */
const plainNumber = /^[+-]?\d{1,15}(\.\d+)?(e[+-]?\d{1,2})?$/i;

export function allColumns({ rows, columns }: Pick<Table, 'rows' | 'columns'>): Column[] {
  const undeclared = [...rows.filledColumns].filter((name) => !columns.some((column) => column.name === name));
  return [...columns, ...undeclared.map((name) => ({ name, type: '' }))];
}

/** A row's value as its column's type. The vendor's scrapers send numbers as strings too. */
export function typedCell({ columns }: Row, { name, type }: Column): Cell | undefined {
  const value = Object.hasOwn(columns, name) ? columns[name] : undefined;
  if (typeof value !== 'string') return value;
  if (numberTypes.includes(type) && plainNumber.test(value.trim())) return Number(value);
  if (type === columnTypes.boolean && /^(true|false)$/i.test(value)) return value.toLowerCase() === 'true';
  return value;
}

export function sheetColumns(table: Table): Column[] {
  return [...['URL', 'Title', 'Text'].map((name) => ({ name, type: columnTypes.string })), ...allColumns(table)];
}

/** The cells of each row, in the order of `sheetColumns`. Ends by noting what a spreadsheet loses. */
export function* sheetLines(table: Table): Generator<(Cell | undefined)[]> {
  const { rows, note } = table;
  const columns = allColumns(table);
  const long = { count: 0, first: '' };
  let documentCount = 0;
  for (let index = 0; index < rows.count; index++) {
    const row = rows.get(index);
    const { kind, text } = readContent(rows.content(index));
    const cells = [row.docurl, row.title, text, ...columns.map((column) => typedCell(row, column))];
    if (kind === 'document') documentCount++;
    if (cells.some((cell) => typeof cell === 'string' && cell.length > maxCellChars) && !long.count++) {
      long.first = row.docurl;
    }
    yield cells;
  }
  if (long.count) {
    note({
      en: `Rows with text too long for an Excel cell (32,767 characters): ${long.count}, the first ${long.first}. It is cut in .xlsx, and whole in .csv and .jsonl.`,
      ru: `Строк с текстом длиннее ячейки Excel (32 767 знаков): ${long.count}, первая — ${long.first}. В .xlsx он обрезается, в .csv и .jsonl сохраняется целиком.`,
    });
  }
  if (documentCount) {
    note({
      en: `Rows that hold a document such as a PDF: ${documentCount}. Their Text is empty here; .jsonl keeps the documents.`,
      ru: `Строк с документами (PDF и т. п.): ${documentCount}. Колонка Text у них пуста; сами документы сохраняются в .jsonl.`,
    });
  }
}
