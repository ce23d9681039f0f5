// The administrator's choices: declared once for the scraper, its usage text, `polyscrape run` and the manual.
import { didYouMean } from '../messages/nearest.ts';
import { type Lang, type Message, systemLang, UserError } from '../messages/text.ts';

export interface Flag {
  /** What to call its value in usage. Missing for a switch. */
  value?: string;
  repeats?: boolean;
  help: Message;
}

export const flags = {
  recipe: {
    value: 'FILE',
    help: {
      en: "Fix a recipe into this registration, so that its columns are declared. The analyst's parameters override it.",
      ru: 'Закрепить рецепт за этой регистрацией и объявить его колонки. Параметры аналитика важнее его значений.',
    },
  },
  'spare-columns': {
    value: 'N',
    help: {
      en: "Declare Text 1, Number 1, Date 1 and so on up to N, for analysts' recipes. 3 by default, 0 with --recipe.",
      ru: 'Объявить Text 1, Number 1, Date 1 и так далее до N для рецептов аналитиков. По умолчанию 3, с --recipe 0.',
    },
  },
  'allow-private': {
    help: { en: 'Allow loopback and private addresses.', ru: 'Разрешить локальные и внутренние адреса.' },
  },
  'allow-host': {
    value: 'HOST',
    repeats: true,
    help: {
      en: 'Allow one private host, or a family such as *.corp. May repeat.',
      ru: 'Разрешить один внутренний узел или группу вида *.corp. Можно повторять.',
    },
  },
  ca: {
    value: 'FILE',
    repeats: true,
    help: { en: 'Trust more root certificates. May repeat.', ru: 'Доверять ещё и этим сертификатам. Можно повторять.' },
  },
  secrets: {
    value: 'FILE',
    help: {
      en: 'Secrets for ${secret:NAME}: an INI file with a [NAME] for each, holding site and value.',
      ru: 'Секреты для ${secret:ИМЯ}: INI-файл, где у каждого раздел [ИМЯ] с ключами site и value.',
    },
  },
  'state-dir': {
    value: 'DIR',
    help: {
      en: "Where only_new remembers. The account's data folder by default.",
      ru: 'Где хранится память only_new. По умолчанию в папке данных учётной записи.',
    },
  },
  'state-read-only': {
    help: { en: 'Read the only_new memory but never write it.', ru: 'Читать память only_new, но не менять её.' },
  },
  browser: {
    value: 'PATH',
    help: {
      en: 'Chrome, Edge or Chromium, if not found unaided.',
      ru: 'Путь к Chrome, Edge или Chromium, если браузер не нашёлся сам.',
    },
  },
  queue: {
    value: 'URL',
    help: {
      en: 'Run pages on "polyscrape worker" processes, through this redis:// address.',
      ru: 'Обрабатывать страницы процессами «polyscrape worker» через этот адрес redis://.',
    },
  },
  lang: {
    value: 'ru|en',
    help: {
      en: "The language of the description and messages. The system's by default.",
      ru: 'Язык описания и сообщений. По умолчанию язык системы.',
    },
  },
  'date-format': {
    value: 'PATTERN',
    help: {
      en: "How this server's users spell dates. By default dd.MM.yyyy HH:mm:ss with ru, MM/dd/yyyy hh:mm:ss a with en.",
      ru: 'Формат дат у пользователей сервера. По умолчанию dd.MM.yyyy HH:mm:ss для ru и MM/dd/yyyy hh:mm:ss a для en.',
    },
  },
} satisfies Record<string, Flag>;

const calls = { help: {}, features: {}, worker: {} };
const known: Record<string, Partial<Flag>> = { ...flags, ...calls };

type ValueOf<F> = F extends { repeats: boolean } ? string[] : F extends { value: string } ? string : boolean;

export type Flags = { [Name in keyof typeof flags]?: ValueOf<(typeof flags)[Name]> } & {
  help?: boolean;
  features?: boolean;
  worker?: boolean;
  /** What is left: the host's one FILE. */
  files: string[];
};

const maxSpareColumns = 100;

function split(args: string[]): ReturnType<typeof import('node:util').parseArgs> {
  const options = Object.entries(known).map(([name, { value, repeats = false }]) => [
    name,
    { type: value ? 'string' : 'boolean', multiple: repeats, ...(name === 'help' && { short: 'h' }) },
  ]);
  // Not an import, which would load all of `util` at every start.
  const { parseArgs } = process.getBuiltinModule('node:util');
  return parseArgs({ args, options: Object.fromEntries(options), strict: false });
}

/** The language to speak, even when the other arguments are wrong. */
export function chosenLang(args: string[]): Lang {
  const lang = String(split(args).values.lang).toLowerCase();
  return lang === 'ru' || lang === 'en' ? lang : systemLang();
}

export function readFlags(args: string[]): Flags {
  const { values, positionals } = split(args);
  for (const [name, given] of Object.entries(values)) for (const value of [given].flat()) check(name, value);
  return { ...values, files: positionals };
}

function check(name: string, value: unknown): void {
  const flag = Object.hasOwn(known, name) ? known[name] : undefined;
  if (!flag) {
    const advice = didYouMean(
      `--${name}`,
      Object.keys(known).map((other) => `--${other}`),
    );
    throw new UserError({ en: `Unknown flag --${name}.${advice.en}`, ru: `Неизвестный флаг --${name}.${advice.ru}` });
  }
  const needs = (wanted: Message): UserError =>
    new UserError({ en: `--${name} needs ${wanted.en}.`, ru: `Флаг --${name} ${wanted.ru}.` });
  if (!flag.value) {
    if (value !== true) throw needs({ en: 'no value', ru: 'пишется без значения' });
  } else if (typeof value !== 'string' || value.startsWith('--')) {
    throw needs({ en: `a value: ${flag.value}`, ru: `требует значения: ${flag.value}` });
  } else if (name === 'lang' && !/^(ru|en)$/i.test(value)) {
    throw needs({ en: 'ru or en', ru: 'принимает ru или en' });
  } else if (name === 'spare-columns' && !(/^\d+$/.test(value) && Number(value) <= maxSpareColumns)) {
    throw needs({ en: `a number from 0 to ${maxSpareColumns}`, ru: `принимает число от 0 до ${maxSpareColumns}` });
  }
}
