// The sections that make up a recipe. This file is all that `--features` loads of it, along with `columns.ts`.
import type { Message } from '../messages/text.ts';
import type { Section, Sections } from '../sdk/params.ts';

const valueTypes = ['string', 'text', 'number', 'integer', 'boolean', 'datetime'] as const;
export type ValueType = (typeof valueTypes)[number];

const text = (en: string, ru: string): { type: 'string'; help: Message } => ({ type: 'string', help: { en, ru } });

export const recipeSections = {
  rows: {
    help: { en: 'Where the rows are on a page.', ru: 'Где на странице искать строки.' },
    params: {
      each: text('One row for each match of this selector.', 'По строке на каждое совпадение селектора.'),
      table: text('One row for each line of this table.', 'По строке на каждую строку этой таблицы.'),
      key: text('What tells an item from others, such as its id.', 'Чем элемент отличается от других, например id.'),
      title: text("The row's title.", 'Заголовок строки.'),
      text: text("The row's content.", 'Содержимое строки.'),
      open: text(
        "A link to the item's own page, which gives the content and any column that the item lacks.",
        'Ссылка на карточку: из неё берутся содержимое и недостающие колонки.',
      ),
      next: text("The next page's link, or in JSON its URL.", 'Ссылка на следующую страницу, а в JSON её адрес.'),
      empty: text(
        'A selector or words that the site shows when the list is rightly empty.',
        'Селектор или слова, которые сайт показывает, когда список и должен быть пуст.',
      ),
    },
  },
  column: {
    named: true,
    help: { en: 'One column of the table.', ru: 'Одна колонка таблицы.' },
    params: {
      type: {
        type: 'choice',
        choices: valueTypes,
        help: { en: 'The kind of value; string by default.', ru: 'Тип значения; по умолчанию string.' },
      },
      select: text('Where the value is: CSS, XPath or JSONPath.', 'Где находится значение: CSS, XPath или JSONPath.'),
      attr: text('The attribute to read instead of the text.', 'Атрибут, который нужно взять вместо текста.'),
      label: text('Take the value next to these words.', 'Взять значение рядом с этими словами.'),
      from: {
        type: 'choice',
        choices: ['item', 'page'],
        help: { en: 'With page, read outside the item.', ru: 'При page значение ищется по всей странице.' },
      },
      join: text(
        'Take all matches with this between them. Quotes keep spaces: ", ".',
        'Взять все совпадения через этот разделитель. Кавычки сохраняют пробелы: ", ".',
      ),
      regex: text('Keep the first group of this regular expression.', 'Оставить первую группу регулярного выражения.'),
      locale: text(
        "Read numbers and dates as this locale writes them; the page's language by default.",
        'В какой локали читать числа и даты; по умолчанию по языку страницы.',
      ),
    },
  },
} as const satisfies Sections;

export type RecipeSections = typeof recipeSections;
export type RowsSection = Section<RecipeSections['rows']['params']>;
export type ColumnSection = Section<RecipeSections['column']['params']>;

/** Closes the pre-filled Parameters box. As in the rest of it, a space after the `#` sets prose apart. */
export const recipeHint: Message = {
  en: ` For a list, a table or JSON, add a recipe. A selector is CSS, XPath or JSONPath.
[rows]
each = div.item
title = h3
open = h3 a
next = a.next
[column Price]
type = number
select = .price
[column Customer]
label = Customer`,
  ru: ` Для списка, таблицы или JSON добавьте рецепт. Селектор пишется на CSS, XPath или JSONPath.
[rows]
each = div.item
title = h3
open = h3 a
next = a.next
[column Цена]
type = number
select = .price
[column Заказчик]
label = Заказчик`,
};
