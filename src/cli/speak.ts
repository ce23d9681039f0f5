// Commander's own words, in the user's language.
import type { Command } from 'commander';
import type { Lang } from '../messages/text.ts';

const inRussian: [RegExp, string][] = [
  [/^Usage:$/, 'Запуск:'],
  [/^Arguments:$/, 'Аргументы:'],
  [/^Options:$/, 'Флаги:'],
  [/^Global Options:$/, 'Общие флаги:'],
  [/^Commands:$/, 'Команды:'],
  [/unknown command/, 'неизвестная команда'],
  [/unknown option/, 'неизвестный флаг'],
  [/missing required argument/, 'не указан обязательный аргумент'],
  [/required option (.*) not specified/, 'не указан обязательный флаг $1'],
  [/option (.*) argument missing/, 'флагу $1 нужно значение'],
  [/option (.*) argument (.*) is invalid/, 'флаг $1 не принимает значение $2'],
  [/option (.*) cannot be used with option/, 'флаг $1 несовместим с флагом'],
  [
    /too many arguments for (.*)\. Expected (\d+) arguments? but got (\d+)/,
    'у команды $1 аргументов должно быть $2, а указано $3',
  ],
  [/Allowed choices are/, 'Допустимые значения:'],
  [/Did you mean (one of )?/, 'Возможно, имелось в виду '],
  [/^error:/, 'ошибка:'],
];

/** Call it before adding commands, which inherit these settings. */
export function speak(program: Command, lang: Lang): Command {
  const translate = (text: string): string =>
    lang === 'en' ? text : inRussian.reduce((said, [english, russian]) => said.replace(english, russian), text);
  const help = { en: 'Show this help.', ru: 'Показать эту справку.' }[lang];
  return program
    .helpOption('-h, --help', help)
    .helpCommand('help [COMMAND]', help)
    .configureHelp({
      showGlobalOptions: true,
      styleTitle: translate,
      optionDescription: (option) => option.description,
    })
    .configureOutput({ outputError: (text, write) => write(translate(text)) });
}
