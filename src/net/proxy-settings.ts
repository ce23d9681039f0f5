import { unescape as percentDecode } from 'node:querystring';
import { type Message, UserError } from '../messages/text.ts';
import { withoutBrackets } from './hosts.ts';
import type { NetSettings, ProxyKind, ProxyServer } from './types.ts';

/** PolyAnalyst's `type` is an index into this list. */
const numberedKinds: ProxyKind[] = ['http', 'socks4', 'socks5', 'socks4a', 'http1.0', 'socks5h'];
const kinds: ProxyKind[] = [...numberedKinds, 'https'];

/** The keys are undocumented, so we take the obvious spellings, ignoring case, `_`, `-` and a leading `proxy`. */
const spellings = {
  type: ['type', 'scheme', 'protocol'],
  host: ['host', 'hostname', 'server', 'address', 'addr', 'ip', 'url', 'uri', ''],
  port: ['port'],
  user: ['user', 'username', 'login'],
  password: ['password', 'pass', 'passwd', 'pwd'],
};

type Fields = Partial<Record<keyof typeof spellings, string>>;

/** Reads the configuration's `proxy` and `no_proxy`. Throws rather than let a run go around a proxy. */
export function readProxy(proxy: unknown, noProxy: unknown): Pick<NetSettings, 'proxy' | 'noProxy'> {
  return { proxy: readServer(proxy), noProxy: readHosts(noProxy) };
}

export function readHosts(list: unknown): string[] {
  return [list].flat().flatMap((item) => (typeof item === 'string' ? (item.match(/[^\s,;]+/g) ?? []) : []));
}

/** The proxy that the usual variables name for one scheme. */
export function proxyFromEnv(scheme: 'http' | 'https', env: NodeJS.ProcessEnv): ProxyServer | undefined {
  const names = [`${scheme}_proxy`, 'all_proxy'].flatMap((name) => [name, name.toUpperCase()]);
  const name = names.find((name) => env[name]?.trim());
  if (!name) return undefined;
  return toServer({ host: env[name] }, { en: `The variable ${name}`, ru: `Переменную ${name}` });
}

const setting = { en: "The server's proxy setting", ru: 'Настройку прокси на сервере' };

function readServer(proxy: unknown): ProxyServer | undefined {
  if (isBlank(proxy)) return undefined;
  if (typeof proxy !== 'object') return toServer({ host: String(proxy) }, setting);

  const filled = Object.entries(proxy as object).filter(([, value]) => !isBlank(value));
  const fields: Fields = {};
  const unknown: string[] = [];
  for (const [key, value] of filled) {
    const plain = key.toLowerCase().replace(/^proxy|[_\s-]/g, '');
    const field = (Object.keys(spellings) as (keyof Fields)[]).find((name) => spellings[name].includes(plain));
    if (field && typeof value !== 'object') fields[field] ??= String(value);
    else unknown.push(key);
  }
  if (fields.host) return toServer(fields, setting);
  // An object with a type and otherwise empty values is a form that nobody filled in.
  if (!unknown.length && !fields.port && !fields.user) return undefined;
  const keys = Object.keys(proxy as object).join(', ');
  throw unreadable(setting, { en: `no host among its keys (${keys})`, ru: `среди ключей (${keys}) нет адреса` });
}

const isBlank = (value: unknown): boolean => !value || (typeof value === 'string' && !value.trim());

/** The host may be a whole URL. No message quotes it, since it may hold a password. */
function toServer(fields: Fields, source: Message): ProxyServer {
  const [, scheme, login, authority = ''] =
    /^(?:([\w.]+):\/\/)?(?:(.*)@)?(.*?)\/?$/s.exec(fields.host?.trim() ?? '') ?? [];
  const [, name = authority, portInHost] = /^(\[.*\]|[^:]*):(\d+)$/.exec(authority) ?? [];

  const type = (fields.type ?? scheme ?? 'http')
    .trim()
    .toLowerCase()
    .replace(/^socks$/, 'socks5');
  const kind = /^\d+$/.test(type) ? numberedKinds[Number(type)] : kinds.find((kind) => kind === type);
  if (!kind) throw unreadable(source, { en: `unknown type "${type}"`, ru: `неизвестный тип «${type}»` });

  const asUrl = `http://${/^[\da-f]*:[\da-f:.]+$/i.test(name) ? `[${name}]` : name}`;
  if (/[/?#\\]/.test(name) || !URL.canParse(asUrl))
    throw unreadable(source, { en: 'its host is not valid', ru: 'некорректный адрес' });

  const port = Number(Number(fields.port) === 0 ? portInHost : (fields.port ?? portInHost ?? usualPort(kind, scheme)));
  if (!Number.isInteger(port) || port < 1 || port > 65_535)
    throw unreadable(source, { en: 'it needs a port from 1 to 65535', ru: 'нужен порт от 1 до 65535' });

  const [, userInHost, passwordInHost] = /^([^:]*):?(.*)$/s.exec(login ?? '') ?? [];
  const user = fields.user ?? percentDecode(userInHost ?? '');
  const password = fields.password ?? percentDecode(passwordInHost ?? '');
  return { kind, host: withoutBrackets(new URL(asUrl).hostname), port, ...(user && { user, password }) };
}

/** A bare HTTP proxy's name implies no port: 80, 3128 and 8080 are all common. */
function usualPort(kind: ProxyKind, scheme: string | undefined): number | undefined {
  if (kind.startsWith('socks')) return 1080;
  if (scheme) return kind === 'https' ? 443 : 80;
  return undefined;
}

function unreadable(source: Message, cause: Message): UserError {
  return new UserError({
    en: `${source.en} can't be understood: ${cause.en}. Nothing was fetched, so as not to go around the proxy.`,
    ru: `${source.ru} не удалось разобрать: ${cause.ru}. Чтобы не идти в обход прокси, загрузка не начата.`,
  });
}
