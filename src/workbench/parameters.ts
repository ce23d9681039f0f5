// What the editor knows about the ready scraper's parameters. All of it comes from the scraper's own declarations.
import type { Message } from '../messages/text.ts';
import { parseIni } from '../protocol/ini.ts';
import { compileRecipe, type Recipe } from '../recipe/recipe.ts';
import { type ColumnSection, type RowsSection, recipeSections } from '../recipe/sections.ts';
import { builtInColumns, builtInParams, builtInSections } from '../sdk/built-in.ts';
import type { Param, Sections } from '../sdk/params.ts';
import { readParams } from '../sdk/read-params.ts';

export interface Word {
  name: string;
  help?: Message | string;
}

/** The kinds of section, each with its keys, and each key with its values if there are only a few. */
export type Vocabulary = (Word & { named: boolean; keys: (Word & { values: readonly string[] })[] })[];

export function vocabulary(): Vocabulary {
  const sections: Sections = {
    ...recipeSections,
    DEFAULT: { params: builtInParams },
    headers: { params: {} },
    ...builtInSections,
  };
  const valuesOf = (param: Param): readonly string[] =>
    'choices' in param ? param.choices : param.type === 'boolean' ? ['yes', 'no'] : [];
  return Object.entries(sections).map(([name, { help, named, params }]) => ({
    name,
    help,
    named: named === true,
    keys: Object.entries(params).map(([name, param]) => ({ name, help: param.help, values: valuesOf(param) })),
  }));
}

export interface ReadRecipe {
  recipe: Recipe;
  rows?: RowsSection;
  columns: ColumnSection[];
}

/** Throws the `LineError` that a run would. */
export function readRecipe(params: string): ReadRecipe {
  const { sections } = readParams([parseIni(params)], { sections: recipeSections });
  const [rows] = sections('rows') as RowsSection[];
  const columns = sections('column') as ColumnSection[];
  return { recipe: compileRecipe(rows, columns, builtInColumns), rows, columns };
}

/** Only the parameters that say how to reach a page or its cards, each on its own line still, for errors' sake. */
export function fetchingParams(params: string, isCard: boolean): string {
  const wanted: Record<string, string[]> = {
    default: Object.keys(builtInSections.site.params).filter((name) => name !== 'concurrency'),
    rows: isCard ? ['each', 'table', 'open'] : [],
    column: [],
  };
  const lines = params.split('\n').map(() => '');
  for (const { heading, line, entries } of parseIni(params)) {
    const [kind = ''] = heading.toLowerCase().split(' ');
    const names = Object.hasOwn(wanted, kind) ? wanted[kind] : undefined;
    if (names?.length === 0) continue;
    if (line > 1 || kind !== 'default') lines[line - 1] = `[${heading}]`;
    for (const { name, value, line } of entries) {
      if (names && !names.includes(name.toLowerCase())) continue;
      lines[line - 1] = value === undefined ? name : `${name} = ${value.replaceAll('\n', ' ')}`;
    }
  }
  return lines.join('\n');
}
