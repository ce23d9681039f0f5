// The manual's reference page, made from the declarations that the scraper itself uses.
import { reasons } from '../../src/messages/reasons.ts';
import { type Lang, say } from '../../src/messages/text.ts';
import { builtInParams, builtInSections } from '../../src/sdk/built-in.ts';
import { type Flag, flags } from '../../src/sdk/flags.ts';
import { type Params, shownValue } from '../../src/sdk/params.ts';

const words = {
  en: {
    title: 'Reference\n\n[По-русски](../ru/reference.md)',
    params:
      'Parameters\n\nThe analyst types these in the Parameters box. [The guide](analyst.md) explains how they work together.',
    site: '`[site HOST]` sets any of these for one site:',
    login: '`[login]` or `[login HOST]` takes:',
    flags: 'Flags\n\nThe [administrator](administrator.md) adds these to the Command.',
    reasons: 'Reasons\n\nEach address that gives no row is counted in the log under one of these.',
    name: 'Name',
    default: 'Default',
    meaning: 'Meaning',
  },
  ru: {
    title: 'Справочник\n\n[In English](../en/reference.md)',
    params:
      'Параметры\n\nИх вводит аналитик в поле «Параметры». Как они работают вместе, описано в [руководстве](analyst.md).',
    site: 'Раздел `[site САЙТ]` задаёт для одного сайта любые из этих параметров:',
    login: 'Раздел `[login]` или `[login САЙТ]` принимает:',
    flags: 'Флаги\n\nИх дописывает в команду [администратор](administrator.md).',
    reasons: 'Причины\n\nКаждый адрес, не давший строки, учитывается в журнале под одной из этих причин.',
    name: 'Имя',
    default: 'По умолчанию',
    meaning: 'Значение',
  },
};

const code = (text: string): string => text && `\`${text}\``;

function table(...rows: string[][]): string {
  const [head = [], ...body] = rows;
  const line = (cells: string[]): string => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [head, head.map(() => '---'), ...body].map(line).join('\n');
}

function paramsTable(params: Params, lang: Lang): string {
  const rows = Object.entries(params).map(([name, param]) => {
    const choices = 'choices' in param ? ` ${param.choices.map(code).join(', ')}.` : '';
    const help = say(param.help ?? '', lang).replaceAll('*', '`*`');
    return [code(name), code(shownValue({ ...param, example: undefined })), help + choices];
  });
  return table([words[lang].name, words[lang].default, words[lang].meaning], ...rows);
}

export function referencePage(lang: Lang): string {
  const text = words[lang];
  const head = [text.name, text.meaning];
  const flagRows = Object.entries<Flag>(flags).map(([name, { value = '', help }]) => [
    code(`--${name} ${value}`.trim()),
    help[lang],
  ]);
  const blocks = [
    '<!-- Made by `npm run docs` from the declarations in src/. -->',
    `# ${text.title}`,
    `## ${text.params}`,
    paramsTable(builtInParams, lang),
    `${text.site} ${Object.keys(builtInSections.site.params).map(code).join(', ')}.`,
    text.login,
    paramsTable(builtInSections.login.params, lang),
    `## ${text.flags}`,
    table(head, ...flagRows),
    `## ${text.reasons}`,
    table(head, ...Object.entries(reasons).map(([name, meaning]) => [code(name), meaning[lang]])),
  ];
  return `${blocks.join('\n\n')}\n`;
}
