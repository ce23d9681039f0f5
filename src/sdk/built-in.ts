// The columns, parameters and sections that every scraper has.
import { UserError } from '../messages/text.ts';
import { readBoolean } from '../values/booleans.ts';
import { type Params, type ParamValues, refuse, type Sections } from './params.ts';
import type { Columns } from './types.ts';

/** A scraper that declares one of these gets it filled from the page. */
export const builtInColumns = {
  Author: 'string',
  Published: 'datetime',
  Language: 'string',
  Site: 'string',
  Description: 'text',
  Depth: 'integer',
  Fetched: 'datetime',
  Error: 'string',
} as const satisfies Columns;

/** The parameters that `[site HOST]` may set for one site. */
const siteParams = {
  concurrency: {
    type: 'integer',
    default: 4,
    min: 1,
    max: 64,
    help: { en: 'Requests at once to a site, 64 at most.', ru: 'Число одновременных запросов к сайту, не больше 64.' },
  },
  delay: {
    type: 'number',
    default: 0,
    min: 0,
    max: 3600,
    help: { en: 'Seconds between requests to a site.', ru: 'Пауза между запросами к сайту в секундах.' },
  },
  robots: { type: 'boolean', default: true, help: { en: 'Obey robots.txt.', ru: 'Соблюдать robots.txt.' } },
  render: {
    type: 'choice',
    choices: ['auto', 'never', 'always'],
    default: 'auto',
    help: {
      en: 'Use a browser; auto does so only where the plain page is an empty shell.',
      ru: 'Открывать страницы в браузере; при auto только те, что без него пусты.',
    },
  },
  wait_for: {
    type: 'string',
    example: '.results',
    help: { en: 'In the browser, wait for this selector.', ru: 'Дождаться в браузере элемента с этим селектором.' },
  },
  scroll: {
    type: 'custom',
    read: readScroll,
    default: 0,
    example: 'yes',
    help: {
      en: 'In the browser, scroll to the end until nothing new appears, or at most this many times.',
      ru: 'Прокручивать страницу в браузере, пока появляется новое, или не больше указанного числа раз.',
    },
  },
  click: {
    type: 'string',
    example: 'button.more',
    help: {
      en: 'In the browser, press this "show more" button until nothing new appears.',
      ru: 'Нажимать в браузере эту кнопку «Показать ещё», пока появляется новое.',
    },
  },
  encoding: {
    type: 'string',
    example: 'windows-1251',
    help: { en: 'For a site that labels its encoding wrongly.', ru: 'Кодировка сайта, если он указывает её неверно.' },
  },
} as const satisfies Params;

export const builtInParams = {
  depth: {
    type: 'custom',
    read: readDepth,
    default: 0,
    help: {
      en: 'Link steps from the typed URLs, or all.',
      ru: 'На сколько ссылок уходить от введённых адресов; all снимает предел.',
    },
  },
  scope: {
    type: 'choice',
    choices: ['path', 'site', 'domain', 'any'],
    default: 'site',
    help: { en: 'How far links may lead.', ru: 'Как далеко могут уводить ссылки.' },
  },
  include: {
    type: 'list',
    example: '/news/*',
    help: {
      en: 'Only URLs that contain one of these give rows; * is anything. One a line, indented.',
      ru: 'Строки дают только адреса с такой подстрокой; * заменяет что угодно. По одной в строке, с отступом.',
    },
  },
  exclude: {
    type: 'list',
    example: '/tag/',
    help: { en: 'URLs that contain one of these are not fetched.', ru: 'Адреса с такой подстрокой не загружаются.' },
  },
  discover: {
    type: 'choices',
    choices: ['links', 'sitemaps', 'feeds'],
    default: ['links'],
    help: { en: 'Where to find more pages.', ru: 'Где искать другие страницы.' },
  },
  pages: {
    type: 'choice',
    choices: ['all', 'articles'],
    default: 'all',
    help: {
      en: 'With articles, home, section and tag pages are walked but give no row.',
      ru: 'При articles главная, разделы и теги обходятся, но строк не дают.',
    },
  },
  max_pages: {
    type: 'integer',
    min: 0,
    example: '1000',
    help: { en: 'How many pages to fetch at most; 0 is no limit.', ru: 'Сколько страниц загрузить; 0 снимает предел.' },
  },
  content: {
    type: 'choice',
    choices: ['text', 'fulltext', 'markdown', 'html', 'snapshot', 'raw'],
    default: 'text',
    help: {
      en: "What a row holds; text is the page's main text. Documents always pass unchanged.",
      ru: 'Что попадает в строку; text даёт основной текст страницы. Документы передаются без изменений.',
    },
  },
  since: {
    type: 'string',
    example: '7d',
    help: {
      en: 'Drop rows older than this date or age.',
      ru: 'Пропускать строки старше этой даты или этого срока.',
    },
  },
  only_new: {
    type: 'custom',
    read: readMemoryName,
    example: 'daily-news',
    help: {
      en: 'The name of a memory: give only rows that runs with this name have not handed over, or that changed.',
      ru: 'Имя памяти: выдавать только новые и изменившиеся строки по сравнению с прошлыми запусками с этим именем.',
    },
  },
  errors: {
    type: 'choice',
    choices: ['listed', 'all', 'none'],
    default: 'listed',
    help: {
      en: 'Which failed URLs become rows with Error filled; listed means the typed ones.',
      ru: 'Какие ошибки становятся строками с колонкой Error; listed означает только введённые адреса.',
    },
  },
  ...siteParams,
  date_format: {
    type: 'string',
    example: 'dd.MM.yyyy HH:mm:ss',
    help: { en: 'How dates are spelled for PolyAnalyst.', ru: 'В каком формате передавать даты в PolyAnalyst.' },
  },
  timezone: {
    type: 'string',
    example: 'Europe/Moscow',
    help: { en: "The zone of dates; the server's by default.", ru: 'Часовой пояс дат; по умолчанию пояс сервера.' },
  },
} as const satisfies Params;

export type BuiltInValues = ParamValues<typeof builtInParams>;

/** `[headers]` is apart, as it takes any name. */
export const builtInSections = {
  site: {
    named: true,
    params: siteParams,
    help: { en: 'Parameters for one site.', ru: 'Параметры для одного сайта.' },
  },
  login: {
    named: 'optional',
    params: {
      user: { type: 'string', required: true, help: { en: 'The user name.', ru: 'Имя пользователя.' } },
      password: {
        type: 'string',
        default: '',
        help: { en: 'The password, or ${secret:NAME}.', ru: 'Пароль или ${secret:ИМЯ}.' },
      },
      url: {
        type: 'string',
        help: {
          en: 'A page with the login form. Without it, Basic authentication is used.',
          ru: 'Страница с формой входа. Без неё используется Basic-аутентификация.',
        },
      },
    },
    help: { en: 'How to log in to the site.', ru: 'Как войти на сайт.' },
  },
} as const satisfies Sections;

function readDepth(text: string): number {
  if (/^(all|все|всё)$/i.test(text)) return Number.POSITIVE_INFINITY;
  return /^\d+$/.test(text) ? Number(text) : refuse(text, { en: 'a whole number or all', ru: 'целое число или all' });
}

const maxScrolls = 1000;

function readScroll(text: string): number {
  if (/^\d+$/.test(text)) return Math.min(Number(text), maxScrolls);
  const scrolls = readBoolean(text) ?? refuse(text, { en: 'yes, no or a number', ru: 'yes, no или число' });
  return scrolls ? maxScrolls : 0;
}

function readMemoryName(text: string): string | undefined {
  const asSwitch = readBoolean(text);
  if (!asSwitch) return asSwitch === false ? undefined : text;
  throw new UserError({
    en: "needs the name of a memory, such as daily-news, since a scraper can't tell one node from another.",
    ru: 'нужно указать имя памяти, например daily-news: скрапер не может отличить один узел от другого.',
  });
}
