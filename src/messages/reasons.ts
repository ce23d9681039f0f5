import { explain, inBoth, type Message, say, UserError } from './text.ts';

/** Why a URL gave no row, and what to try. The log, the `Error` column and the manual all come from this table. */
export const reasons = {
  // The connection
  'bad-url': { en: 'Not a valid http or https address', ru: 'Некорректный адрес http или https' },
  'private-address': {
    en: 'A private or loopback address; an administrator can permit it with --allow-host or --allow-private',
    ru: 'Внутренний или локальный адрес; администратор может разрешить его флагом --allow-host или --allow-private',
  },
  'forbidden-address': {
    en: 'A link-local or reserved address, which is never fetched',
    ru: 'Служебный адрес (link-local или зарезервированный), обращение к нему запрещено всегда',
  },
  dns: { en: 'The host name was not found', ru: 'Имя сайта не найдено в DNS' },
  connection: { en: 'The connection failed', ru: 'Не удалось соединиться с сайтом' },
  certificate: {
    en: "The site's certificate is not trusted; an administrator can add its root or intermediate certificate with --ca",
    ru: 'Сертификат сайта не прошёл проверку; администратор может добавить корневой или промежуточный сертификат флагом --ca',
  },
  proxy: { en: 'The proxy failed', ru: 'Ошибка прокси-сервера' },
  'proxy-login': {
    en: 'The proxy refused its user name or password (407)',
    ru: 'Прокси-сервер не принял имя пользователя или пароль (407)',
  },
  timeout: { en: 'The site took too long to answer', ru: 'Сайт отвечал слишком долго (тайм-аут)' },
  incomplete: { en: 'The answer was incomplete', ru: 'Ответ получен не полностью' },
  'too-large': { en: 'The answer is too large', ru: 'Ответ слишком велик' },

  // The answer
  http: { en: 'The site answered with an error', ru: 'Сайт ответил ошибкой' },
  redirects: { en: 'Too many redirects', ru: 'Слишком много перенаправлений' },
  'long-wait': {
    en: 'The site asked for too long a wait, so it was dropped; run again later',
    ru: 'Сайт попросил ждать слишком долго и был пропущен; повторите запуск позже',
  },
  'site-down': {
    en: 'The site kept failing, so it was dropped; run again later',
    ru: 'Сайт постоянно отвечал ошибками и был пропущен; повторите запуск позже',
  },
  login: { en: 'The login failed; check [login]', ru: 'Не удалось войти на сайт; проверьте раздел [login]' },
  'login-needed': {
    en: 'Blocked by a login; add a [login] section',
    ru: 'Доступ закрыт: сайт требует входа; добавьте раздел [login]',
  },
  blocked: {
    en: 'Blocked by a check against robots; try a longer delay or render = always',
    ru: 'Доступ закрыт проверкой от роботов; попробуйте увеличить delay или задать render = always',
  },
  garbled: {
    en: 'The text is garbled; set the "encoding" parameter, such as encoding = windows-1251',
    ru: 'Текст не читается; задайте параметр encoding, например encoding = windows-1251',
  },
  'not-text': { en: 'Neither a page nor a document', ru: 'Это не страница и не документ' },
  'not-listing': { en: 'A feed or sitemap was expected here', ru: 'По этому адресу ожидалась лента или карта сайта' },
  'needs-browser': {
    en: 'The page needs a browser; install Edge, Chrome or Chromium, or name it with --browser',
    ru: 'Для страницы нужен браузер; установите Edge, Chrome или Chromium либо укажите его флагом --browser',
  },
  render: { en: 'The browser could not show the page', ru: 'Браузер не смог отобразить страницу' },
  'too-slow': { en: 'Reading the page took too long', ru: 'Разбор страницы занял слишком много времени' },
  worker: {
    en: 'The workers lost this page each time; it may be too large for them or for Redis',
    ru: 'Обработчики каждый раз теряли эту страницу; возможно, она слишком велика для них или для Redis',
  },
  handler: { en: 'The scraper failed on this page', ru: 'Ошибка скрапера на этой странице' },

  // The rules of the run
  robots: {
    en: 'Forbidden by robots.txt; robots = no ignores it',
    ru: 'Запрещено в robots.txt; robots = no отключает проверку',
  },
  'robots-down': {
    en: 'robots.txt could not be read, so the site was skipped; robots = no ignores it',
    ru: 'Не удалось прочитать robots.txt, сайт пропущен; robots = no отключает проверку',
  },
  trap: { en: 'One of an endless series of addresses', ru: 'Адрес из бесконечной серии' },
  'long-url': { en: 'The address is too long', ru: 'Адрес слишком длинный' },
  'off-site': { en: 'Redirects out of scope', ru: 'Перенаправляет за пределы scope' },
  excluded: { en: 'Matches "exclude"', ru: 'Подходит под exclude' },
  'not-included': { en: 'Outside "include"', ru: 'Не подходит под include' },
  'not-article': { en: 'Not an article', ru: 'Не статья' },
  duplicate: { en: 'Already handed over in this run', ru: 'Уже передано в этом запуске' },
  old: { en: 'Older than "since"', ru: 'Старше, чем since' },
  unchanged: { en: 'Unchanged since an earlier run', ru: 'Не изменилось с прошлого запуска' },
  listing: { en: 'A feed or sitemap, read for its links', ru: 'Лента или карта сайта, из неё взяты ссылки' },
  'no-rows': { en: 'Read, but gave no row', ru: 'Прочитано, но строк не дало' },
  unfinished: {
    en: 'Not reached before a limit or a stop ended the run',
    ru: 'Не обработано: запуск завершён по лимиту или остановлен',
  },
} satisfies Record<string, Message>;

export type Reason = keyof typeof reasons;

/** Why one URL gave no row, as plain data. */
export interface Failure {
  reason: Reason;
  /** What is particular to this case, such as `HTTP 404 Not Found`. */
  detail?: Message | string;
}

export function describeFailure({ reason, detail }: Failure): Message {
  return inBoth((lang) => (detail ? `${reasons[reason][lang]} (${say(detail, lang)})` : reasons[reason][lang]));
}

/** Thrown to lose one page, never the run. */
export class PageError extends UserError {
  readonly failure: Failure;

  constructor(reason: Reason, detail?: Message | string) {
    super(describeFailure({ reason, detail }));
    this.failure = { reason, detail };
  }
}

export const failureOf = (error: unknown): Failure =>
  error instanceof PageError ? error.failure : { reason: 'handler', detail: explain(error) };
