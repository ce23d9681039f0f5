// Dates arrive as text, spelled for the server's users. This reads them back.
import { resolve } from 'node:path';
import { parseIni } from '../protocol/ini.ts';
import { readTextFile } from '../protocol/text-file.ts';
import type { IsoDate } from '../values/types.ts';
import { dateReader, defaultDatePattern } from '../values/write-date.ts';
import type { Program } from './launch.ts';

const usualPatterns = [
  ...Object.values(defaultDatePattern),
  "yyyy-MM-dd'T'HH:mm:ss",
  "yyyy-MM-dd'T'HH:mm:ssXXX",
  "yyyy-MM-dd'T'HH:mm:ss.SSSXXX",
  'yyyy-MM-dd HH:mm:ss',
  'yyyy-MM-dd',
  'dd.MM.yyyy',
];

/** The pattern that a scraper made with the SDK was told to use: by the analyst, its recipe or its flag. */
export function dateFormatOf({ words, folder = '' }: Program, params: string): string | undefined {
  const flag = (name: string): string | undefined =>
    words.map((word, at) => (word === name ? words[at + 1] : word.split(`${name}=`)[1])).findLast(Boolean);
  const parameter = (ini: string): string | undefined =>
    parseIni(ini)
      .flatMap(({ entries }) => entries)
      .find(({ name }) => name.toLowerCase() === 'date_format')?.value;
  try {
    const recipe = flag('--recipe');
    const recipeText = recipe ? readTextFile(resolve(folder, recipe), { en: 'The recipe', ru: 'Рецепт' }) : '';
    const pattern = parameter(params) || parameter(recipeText) || flag('--date-format');
    if (pattern) dateReader(pattern);
    return pattern;
  } catch {
    // Another maker's scraper may mean something else by these names. Its dates get the usual patterns.
    return undefined;
  }
}

/** Reads by `pattern`, and then by the usual patterns, none of which can be taken for another. */
export function sentDateReader(pattern?: string): (text: string) => IsoDate | undefined {
  const readers = (pattern ? [pattern, ...usualPatterns] : usualPatterns).map(dateReader);
  return (text) => {
    for (const read of readers) {
      const date = read(text);
      if (date) return date;
    }
    return undefined;
  };
}
