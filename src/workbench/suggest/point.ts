// What a click on the page adds to the recipe.
import { readTable } from '../../html/table.ts';
import { lineText } from '../../html/text.ts';
import type { Element } from '../../html/tree.ts';
import { UserError } from '../../messages/text.ts';
import type { ColumnDraft, Draft } from './draft.ts';
import { describeColumn, type Field, fieldAt, findFields, findTitle, linksAt } from './fields.ts';
import { findLists, sample } from './lists.ts';
import { lineage } from './names.ts';
import { isLink, nextNear, selectorOfNext } from './pager.ts';
import { itemsOf, selectElements, selectorInside } from './selectors.ts';
import { describeList, findKey, itemsRead } from './suggest.ts';
import { tableColumn } from './tables.ts';

/** `auto` takes a pager for `next`, the first click for the item, and later ones for columns. */
export const roles = ['auto', 'each', 'column', 'title', 'text', 'open', 'next'] as const;
export type Role = (typeof roles)[number];

/** What the recipe says so far. */
export interface Written {
  each?: string;
  table?: string;
  title?: string;
  columnNames: string[];
}

export function point(element: Element, root: Element, role: Role, written: Written): Draft {
  const next = role === 'auto' || role === 'next' ? nextNear(element, root) : undefined;
  if (next || role === 'next')
    return { rows: { next: next ?? selectorOfNext(linkAround(element), root) }, columns: [] };
  if (role === 'each' || (role === 'auto' && !written.each && !written.table)) {
    return { rows: pointAtItem(element, root, written), columns: [] };
  }
  const items = itemsOf(root, written);
  const item = lineage(element).find((at) => items.includes(at));
  const peers = item ? [item, ...sample(items, itemsRead).filter((other) => other !== item)] : [root];
  if (role === 'auto' || role === 'column') {
    const from = item || !items.length ? undefined : 'page';
    const cell = pointAtCell(element, root, written);
    return { rows: {}, columns: [cell ?? { ...describeColumn(valueAt(element, peers), written.columnNames), from }] };
  }
  if (!item && items.length) {
    throw new UserError({
      en: 'Click inside one of the outlined items.',
      ru: 'Щёлкните внутри одного из выделенных элементов.',
    });
  }
  const { places } = valueAt(element, peers);
  if (role === 'open') linkAround(element);
  return { rows: { [role]: selectorInside(role === 'open' ? linksAt(places) : places) }, columns: [] };
}

function pointAtItem(element: Element, root: Element, written: Written): Draft['rows'] {
  const [list] = findLists(root, element);
  if (!list) {
    throw new UserError({
      en: 'Nothing like this repeats on the page. Click an item of a list, or choose "Column" to get one row a page.',
      ru: 'На странице нет похожих элементов. Щёлкните элемент списка или выберите «Колонка», чтобы получить одну строку со страницы.',
    });
  }
  const { each, table } = describeList(list.items, root);
  if (table) return { each, table };
  const title = written.title ? undefined : findTitle(findFields(sample(list.items, itemsRead)));
  return { each, key: findKey(list.items), title: title && selectorInside(title.places) };
}

/** The column of a cell, or of its heading, in the recipe's table. */
function pointAtCell(element: Element, root: Element, written: Written): ColumnDraft | undefined {
  const line = new Set<Element | undefined>(lineage(element));
  const found = written.table && selectElements(root, written.table).find((table) => line.has(table));
  if (!found) return undefined;
  const table = readTable(found);
  const cells = table.lines.find(({ element }) => line.has(element))?.cells;
  const heading = lineage(element).find((at) => at.name === 'th');
  const index = cells
    ? cells.findIndex((cell) => line.has(cell))
    : table.headings.findIndex((stack) => heading && stack.includes(lineText(heading)));
  return tableColumn(table, index, written.columnNames);
}

function valueAt(element: Element, items: Element[]): Field {
  const field = fieldAt(element, items);
  if (field?.texts.some(Boolean)) return field;
  throw new UserError({
    en: 'There is no value here. Click on the text itself.',
    ru: 'Здесь нет значения. Щёлкните сам текст.',
  });
}

function linkAround(element: Element): Element {
  const link = lineage(element).find(isLink);
  if (link) return link;
  throw new UserError({
    en: 'This is not a link. For a "show more" button, set the "click" parameter.',
    ru: 'Это не ссылка. Для кнопки «Показать ещё» задайте параметр click.',
  });
}
