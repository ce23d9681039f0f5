import { strFromU8, unzipSync } from 'fflate';
import { DomUtils, parseDocument } from 'htmlparser2';

/** The cells of a workbook's sheet as strings, numbers, booleans and dates, which are read as UTC. */
export function readSheet(bytes, number = 1) {
  const path = `xl/worksheets/sheet${number}.xml`;
  const xml = strFromU8(unzipSync(bytes, { filter: ({ name }) => name === path })[path]);
  return DomUtils.getElementsByTagName('row', parseDocument(xml, { xmlMode: true })).map((row) => {
    const cells = [];
    for (const cell of row.children) cells[cell.attribs.r.charCodeAt(0) - 65] = cellValue(cell);
    return cells;
  });
}

function cellValue(cell) {
  const text = DomUtils.textContent(cell);
  if (cell.attribs.t) return cell.attribs.t === 'b' ? text === '1' : text;
  return cell.attribs.s ? new Date(Math.round(Date.UTC(1899, 11, 30) + text * 86_400_000)) : Number(text);
}
