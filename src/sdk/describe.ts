// The answers to --help and --features.
import { explain, inBoth, type Lang, say, UserError } from '../messages/text.ts';
import { columnTypes, type Features } from '../protocol/types.ts';
import { builtInParams } from './built-in.ts';
import { type Flag, flags } from './flags.ts';
import { type Param, shownValue } from './params.ts';
import { type Registered, register } from './registration.ts';
import type { Definition } from './types.ts';

/** The box is small, so it starts with the few that most analysts want. */
const offered = ['depth', 'include', 'exclude', 'pages', 'max_pages', 'content', 'since', 'only_new'] as const;

export function answerHelp(definition: Definition, lang: Lang, file: string | undefined): void {
  const description = say(definition.description ?? '', lang);
  if (file) answer(file, description);
  else console.log(`${description}\n\n${usage(lang)}`.trim());
}

export function answerFeatures(definition: Definition, registered: Registered, file: string): void {
  const { columns } = register(definition, registered);
  const features: Features = {
    columns: Object.entries(columns).map(([name, type]) => ({ name, type: columnTypes[type] })),
    params: paramsText(definition, registered.lang),
    reset_url_semantic: definition.resetUrlSemantic,
  };
  answer(file, JSON.stringify(features));
}

/** All comments, so that it never overrides `--recipe`. */
function paramsText({ params = {}, paramsHint }: Definition, lang: Lang): string {
  const intro = {
    en: 'To set a parameter, remove the "#" before its name.',
    ru: 'Чтобы задать параметр, уберите «#» перед его именем.',
  };
  const entries = [...Object.entries(params), ...offered.map((name): [string, Param] => [name, builtInParams[name]])];
  const blocks = entries.map(([name, param]) => {
    const choices = 'choices' in param ? ` (${param.choices.join(', ')})` : '';
    const help = `${say(param.help ?? '', lang)}${choices}`.trim();
    // With no space after the mark, removing it leaves no indent, which would continue the line above.
    return `${help && `${comment(help)}\n`}#${name} = ${shownValue(param).replaceAll('\n', '\n#  ')}`;
  });
  const hint = paramsHint ? [say(paramsHint, lang).replace(/^(?=[^#\n])/gm, '#')] : [];
  return `${[comment(intro[lang]), ...blocks, ...hint].join('\n\n')}\n`;
}

const comment = (text: string): string => text.replace(/^/gm, '# ');

function usage(lang: Lang): string {
  const calls = {
    en: [
      'Usage:',
      '  COMMAND [FLAGS] FILE             run the job that FILE configures',
      '  COMMAND [FLAGS] --help FILE      write the description into FILE',
      '  COMMAND [FLAGS] --features FILE  write the columns and default parameters into FILE',
      '  COMMAND --worker --queue URL     take page tasks from runs of this scraper',
      '\nFlags:',
    ],
    ru: [
      'Вызов:',
      '  КОМАНДА [ФЛАГИ] ФАЙЛ             выполнить задание, описанное в ФАЙЛЕ',
      '  КОМАНДА [ФЛАГИ] --help ФАЙЛ      записать в ФАЙЛ описание',
      '  КОМАНДА [ФЛАГИ] --features ФАЙЛ  записать в ФАЙЛ колонки и параметры по умолчанию',
      '  КОМАНДА --worker --queue URL     обрабатывать страницы для запусков этого скрапера',
      '\nФлаги:',
    ],
  };
  const lines = Object.entries<Flag>(flags).map(
    ([name, { value = '', help }]) => `  ${`--${name} ${value}`.padEnd(23)}${help[lang]}`,
  );
  return [...calls[lang], ...lines].join('\n');
}

function answer(file: string, text: string): void {
  try {
    // Importing node:fs as a module would load its streams and promises too, while the analyst waits.
    process.getBuiltinModule('node:fs').writeFileSync(file, text);
  } catch (error) {
    const cannot = { en: "Can't write", ru: 'Не удалось записать' };
    throw new UserError(inBoth((lang) => `${cannot[lang]} ${file}: ${explain(error)[lang]}`));
  }
}
