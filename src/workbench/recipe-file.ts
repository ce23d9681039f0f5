// Saves parameters as a recipe that an administrator can fix into a registration.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readyScraper } from '../cli/ready-scraper.ts';
import { joinCommand } from '../host/command.ts';
import { registryFile } from '../host/registry.ts';
import { UserError } from '../messages/text.ts';
import { parseIni } from '../protocol/ini.ts';
import { recipeSections } from '../recipe/sections.ts';
import { readFlags } from '../sdk/flags.ts';
import { readIdentities } from '../sdk/identities.ts';
import { readParams } from '../sdk/read-params.ts';
import { readSecrets } from '../sdk/secrets-file.ts';
import { readRecipe } from './parameters.ts';

export interface RecipeToSave {
  name: string;
  params: string;
  replace: boolean;
}

/** No folders, and nothing that Windows forbids or takes for a device. */
const fileName = /^(?!(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))[\p{L}\d][\p{L}\d ._()-]{0,79}$/iu;

/** `command` is missing if a recipe of that name is in the way. */
export function saveRecipe(recipe: RecipeToSave, flags: string[]): { path: string; command?: string } {
  const name = recipe.name.trim().replace(/\.ini$/i, '');
  if (!fileName.test(name)) {
    throw new UserError({
      en: 'Name the recipe with letters, digits, spaces and dashes, such as "city tenders".',
      ru: 'Имя рецепта может состоять из букв, цифр, пробелов и дефисов, например «закупки города».',
    });
  }
  // What the registration would refuse, a password that is not a secret above all, is never written.
  const parameters = readParams([parseIni(recipe.params, `${name}.ini`)], { sections: recipeSections });
  readIdentities(parameters, [], readSecrets(readFlags(flags).secrets));
  readRecipe(recipe.params);
  const path = join(dirname(registryFile()), 'recipes', `${name}.ini`);
  if (existsSync(path) && !recipe.replace) return { path };
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, recipe.params);
  return { path, command: joinCommand(readyScraper([...flags, '--recipe', path]).words) };
}
