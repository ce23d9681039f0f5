// What the Command line fixes for every run: the language, the recipe and so the columns.
import { didYouMean } from '../messages/nearest.ts';
import { type Lang, UserError } from '../messages/text.ts';
import { type IniSection, parseIni } from '../protocol/ini.ts';
import { columnTypes } from '../protocol/types.ts';
import { builtInParams } from './built-in.ts';
import type { Flags } from './flags.ts';
import { readParams } from './read-params.ts';
import type { Columns, Definition, Registration } from './types.ts';

/** The flags that shape rows, as plain data. */
export interface Registered {
  lang: Lang;
  recipe?: { file: string; text: string };
  spareColumns: number;
  dateFormat?: string;
}

const defaultSpareColumns = 3;

export async function readRegistered(flags: Flags, lang: Lang): Promise<Registered> {
  const { recipe: file, 'date-format': dateFormat } = flags;
  if (dateFormat !== undefined) (await import('../values/write-date.ts')).dateWriter({ pattern: dateFormat });
  const spareColumns = Number(flags['spare-columns'] ?? (file ? 0 : defaultSpareColumns));
  if (file === undefined) return { lang, spareColumns, dateFormat };
  const { readTextFile } = await import('../protocol/text-file.ts');
  const text = readTextFile(file, { en: 'The recipe', ru: 'Рецепт' });
  return { lang, spareColumns, dateFormat, recipe: { file, text } };
}

export const recipeLayer = ({ recipe }: Registered): IniSection[] => (recipe ? parseIni(recipe.text, recipe.file) : []);

export function register(
  definition: Definition,
  registered: Registered,
): { registration: Registration; columns: Columns } {
  checkParamNames(definition);
  const { sections } = readParams([recipeLayer(registered)], definition, { partial: true });
  const registration = { lang: registered.lang, spareColumns: registered.spareColumns, sections };
  const own = typeof definition.columns === 'function' ? definition.columns(registration) : definition.columns;
  const columns: Columns = { ...own, Error: 'string' };
  for (const [name, type] of Object.entries(columns)) {
    if (Object.hasOwn(columnTypes, type)) continue;
    const advice = didYouMean(String(type), Object.keys(columnTypes));
    throw new UserError({
      en: `Column "${name}" has the unknown type "${type}".${advice.en}`,
      ru: `У колонки «${name}» неизвестный тип «${type}».${advice.ru}`,
    });
  }
  return { registration, columns };
}

function checkParamNames({ params = {} }: Definition): void {
  const taken = Object.keys(params).find((name) => Object.hasOwn(builtInParams, name.toLowerCase()));
  if (!taken) return;
  throw new UserError({
    en: `Every scraper already has the parameter "${taken}". Give yours another name.`,
    ru: `Параметр «${taken}» уже есть у любого скрапера. Назовите свой иначе.`,
  });
}
