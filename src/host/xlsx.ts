// An Excel workbook (ECMA-376) with typed cells. Strings are inline, so nothing is gathered in memory.
import { type Cell, columnTypes } from '../protocol/types.ts';
import { sentDateReader } from './dates.ts';
import type { Column } from './describe.ts';
import { maxCellChars, sheetColumns, sheetLines, type Table } from './table.ts';
import { type ZipEntry, zip } from './zip.ts';

/** What one sheet holds. More rows go on to the next. */
const maxSheetRows = 1_048_576;
/** Keeps a sheet under 4 GB, the size of a plain zip entry, at three bytes a character. */
const maxSheetChars = 1e9;
const pieceChars = 1 << 17;
const fastestLevel = 1;

const declaration = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const schemas = 'http://schemas.openxmlformats.org';
const main = `xmlns="${schemas}/spreadsheetml/2006/main"`;
const relation = `${schemas}/officeDocument/2006/relationships`;

/** Indexes into `cellXfs` below. */
const style = { heading: 1, date: 2, notFormula: 3 };
const styles = `<styleSheet ${main}>
<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border/></borders>
<cellStyleXfs count="1"><xf/></cellStyleXfs>
<cellXfs count="4"><xf/><xf fontId="1" applyFont="1"/><xf numFmtId="22" applyNumberFormat="1"/><xf quotePrefix="1"/></cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>`;

export function xlsx(table: Table): Iterable<Uint8Array> {
  return zip(workbook(table), fastestLevel);
}

function* workbook(table: Table): Generator<ZipEntry> {
  const columns = sheetColumns(table);
  const writeRow = rowWriter(columns, table.dateFormat);
  const lines = sheetLines(table);
  let line = lines.next();

  function* sheet(): Generator<string> {
    let piece = sheetStart(columns);
    for (let number = 2, chars = 0; !line.done && number <= maxSheetRows && chars < maxSheetChars; number++) {
      piece += writeRow(line.value, number);
      line = lines.next();
      if (piece.length < pieceChars) continue;
      yield piece;
      chars += piece.length;
      piece = '';
    }
    yield `${piece}</sheetData></worksheet>`;
  }

  const sheets: string[] = [];
  do {
    sheets.push(`worksheets/sheet${sheets.length + 1}.xml`);
    yield [`xl/${sheets.at(-1)}`, sheet()];
  } while (!line.done);
  for (const [name, xml] of Object.entries(frame(sheets))) yield [name, [declaration + xml]];
}

function sheetStart(columns: Column[]): string {
  const headings = columns.map(({ name }, index) => textCell(`${columnName(index)}1`, name, style.heading));
  return `${declaration}<worksheet ${main}>
<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" state="frozen"/></sheetView></sheetViews>
<cols><col min="1" max="3" width="45" customWidth="1"/><col min="4" max="${columns.length + 1}" width="20" customWidth="1"/></cols>
<sheetData><row r="1">${headings.join('')}</row>`;
}

function rowWriter(columns: Column[], dateFormat?: string): (cells: (Cell | undefined)[], number: number) => string {
  const readDate = sentDateReader(dateFormat);
  const names = columns.map((_, index) => columnName(index));
  const cell = (place: string, value: Cell, type?: string): string => {
    if (typeof value === 'boolean') return `<c r="${place}" t="b"><v>${Number(value)}</v></c>`;
    if (typeof value === 'number' && fitsExcel(value)) return `<c r="${place}"><v>${value}</v></c>`;
    const text = String(value);
    const days = type === columnTypes.datetime ? serialDays(readDate(text)) : undefined;
    if (days) return `<c r="${place}" s="${style.date}"><v>${days}</v></c>`;
    return textCell(place, text, /^[=+@-]/.test(text) ? style.notFormula : 0);
  };
  return (cells, number) => {
    let xml = `<row r="${number}">`;
    for (const [index, value] of cells.entries()) {
      if (value !== undefined && value !== '') xml += cell(`${names[index]}${number}`, value, columns[index]?.type);
    }
    return `${xml}</row>`;
  };
}

/** Excel keeps 15 digits, and would turn the last one of a 16-digit ID into a zero. */
const fitsExcel = (value: number): boolean =>
  Number.isSafeInteger(value) ? Math.abs(value) < 1e15 : Number.isFinite(value);

/** The clock's reading in days since 30 December 1899. Excel's calendar is wrong before March 1900. */
function serialDays(date: string | undefined): number | undefined {
  if (!date || date < '1900-03') return undefined;
  const clockMs = Date.parse(date.length > 10 ? `${date.slice(0, 19)}Z` : date);
  return (clockMs - Date.UTC(1899, 11, 30)) / 86_400_000;
}

const entities: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '\r': '&#13;' };
/** Markup, what XML forbids, and text that looks like Excel's own `_xHHHH_` escape. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it finds
const unsafe = /[&<>\0-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[\da-fA-F]{4}_)/g;

function textCell(place: string, text: string, styleIndex: number): string {
  const fitting = text.length > maxCellChars ? text.slice(0, maxCellChars).replace(/[\ud800-\udbff]$/, '') : text;
  const escaped = fitting.replace(
    unsafe,
    (char) => entities[char] ?? `_x${char.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
  );
  const styled = styleIndex ? ` s="${styleIndex}"` : '';
  return `<c r="${place}"${styled} t="inlineStr"><is><t xml:space="preserve">${escaped}</t></is></c>`;
}

/** A, B … Z, AA. */
function columnName(index: number): string {
  return (index < 26 ? '' : columnName(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
}

/** The small parts that tie the sheets into a workbook. */
function frame(sheets: string[]): Record<string, string> {
  const parts = [...sheets.map((path) => ({ path, kind: 'worksheet' })), { path: 'styles.xml', kind: 'styles' }];
  const relationships = (targets: typeof parts): string =>
    `<Relationships xmlns="${schemas}/package/2006/relationships">${targets
      .map(({ path, kind }, index) => `<Relationship Id="r${index}" Type="${relation}/${kind}" Target="${path}"/>`)
      .join('')}</Relationships>`;
  const types = [...parts, { path: 'workbook.xml', kind: 'sheet.main' }].map(
    ({ path, kind }) =>
      `<Override PartName="/xl/${path}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${kind}+xml"/>`,
  );
  const tabs = sheets.map((_, index) => `<sheet name="Rows ${index + 1}" sheetId="${index + 1}" r:id="r${index}"/>`);
  return {
    'xl/styles.xml': styles,
    'xl/workbook.xml': `<workbook ${main} xmlns:r="${relation}"><bookViews><workbookView/></bookViews><sheets>${tabs.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relationships(parts),
    '_rels/.rels': relationships([{ path: 'xl/workbook.xml', kind: 'officeDocument' }]),
    '[Content_Types].xml': `<Types xmlns="${schemas}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>${types.join('')}</Types>`,
  };
}
