// Options that several commands share.
import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { type Lang, UserError } from '../messages/text.ts';
import { type Flag, flags } from '../sdk/flags.ts';

const declared: [string, Flag][] = Object.entries(flags);

export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function wholeNumber(flag: string): (text: string) => number {
  return (text) => {
    if (/^\d{1,15}$/.test(text)) return Number(text);
    throw new UserError({
      en: `${flag} needs a whole number, 0 or more, not "${text}".`,
      ru: `Флагу ${flag} нужно целое число не меньше 0, а не «${text}».`,
    });
  };
}

/** Lets a command take the administrator's flags. `--lang` is the program's own, so every command has it. */
export function withScraperFlags(command: Command, lang: Lang, only?: (keyof typeof flags)[]): Command {
  command.optionsGroup({ en: 'Passed on to the scraper:', ru: 'Передаются скраперу:' }[lang]);
  for (const [name, { value, repeats, help }] of declared) {
    if (name === 'lang' || only?.every((wanted) => wanted !== name)) continue;
    const option = new Option(value ? `--${name} <${value}>` : `--${name}`, help[lang]);
    command.addOption(repeats ? option.argParser(repeated) : option);
  }
  return command;
}

/** The administrator's flags that were typed, but for `--lang`, as words for a command that may run in any folder. */
export function scraperFlags(command: Command): string[] {
  return command.options.flatMap((option) => {
    const given: string | string[] | true | undefined = command.getOptionValue(option.attributeName());
    if (given === undefined || !Object.hasOwn(flags, option.name())) return [];
    const flag = `--${option.name()}`;
    const isPath = /<(FILE|DIR|PATH)>/.test(option.flags);
    return given === true ? [flag] : [given].flat().flatMap((value) => [flag, isPath ? resolve(value) : value]);
  });
}
