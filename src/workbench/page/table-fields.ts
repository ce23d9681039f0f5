// The columns of the table of rows, each as wide as its first values need.
import { type Lang, say } from '../../messages/text.ts';
import { columnTypes } from '../../protocol/types.ts';
import type { ShownRow, Status } from '../shown-run.ts';
import { cellText, textOf } from './row-dialog.tsx';
import { typeName } from './type-names.ts';

export interface TableField {
  name: string;
  typeLabel: string;
  isNumeric: boolean;
  widthPx: number;
  text(row: ShownRow): string;
}

const numericTypes: string[] = [columnTypes.number, columnTypes.integer, columnTypes.integerId];
const charPx = 7.6;
const paddingPx = 30;
const widthsPx = { least: 80, most: 260 };

export function tableFields(columns: Status['columns'], firstRows: ShownRow[], lang: Lang): TableField[] {
  const field = (name: string, type: string, text: TableField['text']): TableField => {
    const typeLabel = say(typeName(type), lang);
    const chars = Math.max(name.length, typeLabel.length, ...firstRows.map((row) => text(row).length));
    const widthPx = Math.min(Math.max(chars * charPx + paddingPx, widthsPx.least), widthsPx.most);
    return { name, typeLabel, isNumeric: numericTypes.includes(type), widthPx, text };
  };
  return [
    field({ en: 'Title', ru: 'Заголовок' }[lang], '', (row) => row.title),
    field({ en: 'Text', ru: 'Текст' }[lang], '', (row) => say(textOf(row), lang)),
    ...columns.map(({ name, type }) => field(name, type, (row) => cellText(row.columns[name], lang))),
    field('URL', '', (row) => row.docurl),
  ];
}
