import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { expect, onTestFinished, test } from 'vitest';
import { readContent } from '../../src/host/content.ts';
import { dateFormatOf } from '../../src/host/dates.ts';
import { exportRows } from '../../src/host/export.ts';
import { RowStore } from '../../src/host/rows.ts';
import { tempFolder } from '../support/scraper.ts';
import { readSheet } from '../support/xlsx.ts';

const types = { Цена: '$num', ID: '$id', Sold: '$bool', When: '$num_datetime', Code: '$cat_string' };

function save(format, docs, options = {}) {
  const rows = new RowStore(join(tempFolder(), 'rows'));
  onTestFinished(() => rows.close());
  let count = 0;
  for (const { content = ' ', ...row } of docs) {
    rows.put({ url: '', docurl: `u${++count}`, title: '', columns: {}, fileNames: [], ...row }, Buffer.from(content));
  }
  const notes = [];
  const columns = Object.entries(types).map(([name, type]) => ({ name, type }));
  const pieces = exportRows(format, { rows, columns, lang: 'en', note: ({ en }) => notes.push(en), ...options });
  return { bytes: Buffer.concat([...pieces].map((piece) => Buffer.from(piece))), notes };
}

const sample = {
  title: '=1+1',
  content: 'Первая\nвторая; "третья"',
  columns: { Цена: '-9.5', ID: 7, Sold: true, When: '03/05/2024 06:00:00 PM', Code: '007', Extra: 'x' },
};

test('CSV has a byte order mark and no formulas, in the dialect of the language', () => {
  expect(save('csv', [sample]).bytes.toString()).toBe(
    '\ufeffURL,Title,Text,Цена,ID,Sold,When,Code,Extra\r\n' +
      `u1,'=1+1,"Первая\nвторая; ""третья""",-9.5,7,TRUE,03/05/2024 06:00:00 PM,007,x\r\n`,
  );
  expect(save('csv', [sample], { lang: 'ru' }).bytes.toString()).toContain(';"-9,5";7;ИСТИНА;');
});

test('XLSX cells have their types, and text stays text', () => {
  expect(readSheet(save('xlsx', [sample]).bytes)).toEqual([
    ['URL', 'Title', 'Text', 'Цена', 'ID', 'Sold', 'When', 'Code', 'Extra'],
    ['u1', '=1+1', sample.content, -9.5, 7, true, new Date('2024-03-05T18:00Z'), '007', 'x'],
  ]);
});

test.each([
  ['When', '05.03.2024 18:00:00', undefined, new Date('2024-03-05T18:00Z')],
  ['When', '05/03/2024', 'dd/MM/yyyy', new Date('2024-03-05')],
  ['When', '2024-03-05T18:00:00+03:00', undefined, new Date('2024-03-05T18:00Z')],
  ['When', '05/03/2024', undefined, '05/03/2024'],
  ['When', '1812-09-07', undefined, '1812-09-07'],
  ['ID', 4276380012345678, undefined, '4276380012345678'],
  ['ID', '9007199254740993', undefined, '9007199254740993'],
  ['Цена', 'n/a', undefined, 'n/a'],
  ['Code', '<a>&\x01_x0041_', undefined, '<a>&_x0001__x005F_x0041_'],
])('XLSX holds %s = %j', (name, value, dateFormat, cell) => {
  const [headings, line] = readSheet(save('xlsx', [{ columns: { [name]: value } }], { dateFormat }).bytes);
  expect(line[headings.indexOf(name)]).toEqual(cell);
});

test('text too long for Excel is reported, cut in XLSX and whole elsewhere', () => {
  const docs = [{}, { content: '😀'.repeat(20_000) }];
  const { bytes, notes } = save('xlsx', docs);
  expect(readSheet(bytes)[2][2]).toBe('😀'.repeat(16_383));
  expect(notes).toEqual([expect.stringMatching(/too long for an Excel cell.*: 1, the first u2/)]);
  for (const format of ['csv', 'jsonl']) expect(save(format, docs).bytes.includes(docs[1].content)).toBe(true);
});

test('rows past the end of a sheet go on to the next', () => {
  const rows = { count: 1_048_577, filledColumns: new Set(), content: () => Buffer.of() };
  rows.get = (index) => ({ docurl: index > 1_048_573 ? `u${index}` : '', title: '', columns: {} });
  const { bytes } = save('xlsx', [], { rows, columns: [] });
  expect(readSheet(bytes, 2)).toEqual([['URL', 'Title', 'Text'], ['u1048575'], ['u1048576']]);
  const workbook = unzipSync(bytes, { filter: ({ name }) => name === 'xl/workbook.xml' })['xl/workbook.xml'];
  expect(strFromU8(workbook).match(/<sheet /g)).toHaveLength(2);
});

test('JSON lines hold the text, and the content too where that is more', () => {
  const docs = [sample, { content: '%PDF-1.7' }];
  const [first, second] = save('jsonl', docs)
    .bytes.toString()
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(first).toEqual({
    docurl: 'u1',
    title: '=1+1',
    text: sample.content,
    columns: { ...sample.columns, Цена: -9.5 },
  });
  expect(second).toMatchObject({ text: '', content: btoa('%PDF-1.7') });
  expect(save('csv', docs).notes).toEqual([expect.stringMatching(/hold a document.*: 1/)]);
});

test.each([
  [Buffer.from('<html><meta charset="windows-1251"><p>\xc4\xe0</p>', 'latin1'), 'html', 'Да'],
  ['<p>One</p><p>Two</p>\n', 'html', 'One\nTwo'],
  ['<div> is a block element.', 'text', '<div> is a block element.'],
  ['\ufeffТекст', 'text', 'Текст'],
  ['PK\x03\x04\0\0', 'document', ''],
])('the text of content %#', (content, kind, text) =>
  expect(readContent(Buffer.from(content))).toEqual({ kind, text }),
);

test("the analyst's date pattern beats the administrator's", () => {
  const program = { words: ['node', 'a.js', '--date-format', 'dd/MM/yyyy'] };
  expect(dateFormatOf(program, '')).toBe('dd/MM/yyyy');
  expect(dateFormatOf(program, 'Date_Format = yyyy.MM.dd')).toBe('yyyy.MM.dd');
});
