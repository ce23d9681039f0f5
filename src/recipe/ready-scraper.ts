import type { Columns, Definition } from '../sdk/types.ts';
import { declareColumns } from './columns.ts';
import { type RecipeSections, recipeHint, recipeSections } from './sections.ts';

/** The scraper that needs no code: a row for each page, or whatever a recipe asks for. */
export const readyScraper: Definition<Columns, Record<never, never>, RecipeSections> = {
  description: {
    en: `Turns web pages into rows: the main text, title, author and date, without menus or adverts.

Type the URLs of pages, feeds, sitemaps or documents. Set depth to follow links.
For lists, tables and JSON, add a recipe to the parameters: [rows] and a [column NAME] for each value.`,
    ru: `Превращает веб-страницы в строки: основной текст, заголовок, автор и дата, без меню и рекламы.

Введите адреса страниц, лент, карт сайта или документов. Чтобы идти по ссылкам, задайте depth.
Для списков, таблиц и JSON добавьте в параметры рецепт: раздел [rows] и по разделу [column ИМЯ] на каждое значение.`,
  },
  columns: declareColumns,
  sections: recipeSections,
  paramsHint: recipeHint,
  async prepare(setup) {
    const hasRecipe = setup.sections('rows').length > 0 || setup.sections('column').length > 0;
    if (!hasRecipe) return { threads: true, selectors: false };
    const { recipeHandlers } = await import('./handlers.ts');
    return recipeHandlers(setup);
  },
};
