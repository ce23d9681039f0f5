import { unescape as percentDecode } from 'node:querystring';
import { type Message, UserError } from '../messages/text.ts';
import { type Endpoint, withoutBrackets } from '../net/hosts.ts';

export interface RedisAddress extends Endpoint {
  isSecure: boolean;
  db: number;
  username?: string;
  password?: string;
}

const usualPort = 6379;

/** Reads the value of `--queue`. No message quotes it, since it may hold a password. */
export function readAddress(text: string, env: NodeJS.ProcessEnv = process.env): RedisAddress {
  // Not `URL`, which would end a password at the first `/`, `?` or `#` that nobody thought to escape.
  const [, secure, login = '', place] = /^(?:redis|valkey)(s?):\/\/(?:(.*)@)?(.*)$/is.exec(text.trim()) ?? [];
  if (place === undefined) {
    throw unreadable({
      en: 'it must start with redis:// or rediss://',
      ru: 'он должен начинаться с redis:// или rediss://',
    });
  }
  const [, name, portText = usualPort, db = ''] = /^(\[.*\]|[^:/?#\\]+)(?::(\d+))?(?:\/(.*))?$/s.exec(place) ?? [];
  const host = name && URL.parse(`http://${name}`)?.hostname;
  const port = Number(portText);
  if (!host || port < 1 || port > 65_535) {
    throw unreadable({ en: 'its host or port is not valid', ru: 'некорректное имя сервера или порт' });
  }
  if (!/^\d{0,5}$/.test(db)) {
    throw unreadable({
      en: 'only a database number may follow the port',
      ru: 'после порта может идти только номер базы',
    });
  }
  return { host: withoutBrackets(host), port, isSecure: Boolean(secure), db: Number(db), ...readLogin(login, env) };
}

/** As in redis-cli, one word before the `@` is a password. It is a user's name if the environment has the password. */
function readLogin(login: string, env: NodeJS.ProcessEnv): Pick<RedisAddress, 'username' | 'password'> {
  const keptApart = env.POLYSCRAPE_QUEUE_PASSWORD;
  const [, first = '', second] = /^([^:]*)(?::(.*))?$/s.exec(login) ?? [];
  const [username, password] = second === undefined && !keptApart ? ['', first] : [first, second ?? ''];
  return {
    username: percentDecode(username) || undefined,
    password: percentDecode(password) || keptApart || undefined,
  };
}

function unreadable(cause: Message): UserError {
  const example = 'redis://:PASSWORD@HOST:6379/0';
  return new UserError({
    en: `The address in --queue can't be understood: ${cause.en}. An example: ${example}`,
    ru: `Не удалось разобрать адрес из флага --queue: ${cause.ru}. Пример: ${example}`,
  });
}
