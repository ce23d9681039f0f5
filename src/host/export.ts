// A table as a file, piece by piece, so that its size does not matter.
import { type Options, stringify } from 'csv-stringify/sync';
import { readContent } from './content.ts';
import { sheetColumns, sheetLines, type Table, typedCell } from './table.ts';
import { xlsx } from './xlsx.ts';

const writers = { csv, xlsx, jsonl } satisfies Record<string, (table: Table) => Iterable<string | Uint8Array>>;

export type Format = keyof typeof writers;

export function exportRows(format: Format, table: Table): Iterable<string | Uint8Array> {
  return writers[format](table);
}

const pieceChars = 1 << 16;

/** Excel reads a CSV by the system's list separator and decimal mark, and as UTF-8 only after a byte order mark. */
const dialects = {
  en: { delimiter: ',', decimal: '.', yes: 'TRUE', no: 'FALSE' },
  ru: { delimiter: ';', decimal: ',', yes: 'ИСТИНА', no: 'ЛОЖЬ' },
};

function* csv(table: Table): Generator<string> {
  const { delimiter, decimal, yes, no } = dialects[table.lang];
  const options: Options = {
    delimiter,
    record_delimiter: 'windows',
    escape_formulas: true,
    // Both separators are quoted, so an Excel that splits by the other one still starts no cell inside a site's text.
    quoted_match: /[,;\r\n]/,
    cast: { number: (value) => String(value).replace('.', decimal), boolean: (value) => (value ? yes : no) },
  };
  let lines: unknown[][] = [];
  let chars = 0;
  yield stringify([sheetColumns(table).map(({ name }) => name)], { ...options, bom: true });
  for (const cells of sheetLines(table)) {
    lines.push(cells);
    for (const cell of cells) chars += typeof cell === 'string' ? cell.length + 1 : 1;
    if (chars < pieceChars) continue;
    yield stringify(lines, options);
    lines = [];
    chars = 0;
  }
  yield stringify(lines, options);
}

function* jsonl({ rows, columns }: Table): Generator<string> {
  let piece = '';
  for (let index = 0; index < rows.count; index++) {
    const row = rows.get(index);
    const bytes = rows.content(index);
    const { kind, text } = readContent(bytes);
    for (const column of columns) {
      const value = typedCell(row, column);
      if (value !== undefined) row.columns[column.name] = value;
    }
    // Where the text is not the whole content, the content goes along.
    const content = kind === 'text' ? undefined : bytes.toString('base64');
    piece += `${JSON.stringify({ docurl: row.docurl, title: row.title, text, columns: row.columns, content })}\n`;
    if (piece.length < pieceChars) continue;
    yield piece;
    piece = '';
  }
  yield piece;
}
