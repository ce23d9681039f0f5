// A connection to Redis that mends itself, and its faults in words that hold no password.
import { once } from 'node:events';
import { isIP } from 'node:net';
import type { ChainableCommander, Redis, RedisOptions } from 'ioredis';
import { inBoth, type Message, UserError } from '../messages/text.ts';
import { codeOf, describeCause } from '../net/errors.ts';
import { spellEndpoint } from '../net/hosts.ts';
import { createContext } from '../net/tls.ts';
import type { RedisAddress } from './address.ts';

export interface Connection {
  redis: Redis;
  /** Handed on rather than imported: a bundler would lift an `import` line to the top of a one-file scraper. */
  bullmq: typeof import('bullmq');
  /** The host and port. */
  place: string;
  /** What to say when Redis has refused something or, with no `error`, does not answer. */
  describe(error?: unknown): Message;
}

/** Long enough for a server that is started together with us. */
const firstConnectionMs = 4000;
const reconnectMs = 250;

/** Throws a `UserError` within seconds if there is no such server, or it won't have us. */
export async function connect(address: RedisAddress, ca: string[]): Promise<Connection> {
  const [bullmq, { Redis }] = await loadLibraries();
  const redis = new Redis(optionsFor(address, ca));
  const place = spellEndpoint(address);
  let lastError: unknown;
  redis.on('error', (error) => (lastError = error)).on('ready', () => (lastError = undefined));

  function describe(error = lastError): Message {
    const cause = causeOf(error);
    const lead = isRefusal(error)
      ? { en: `Redis at ${place} refused`, ru: `Redis по адресу ${place} отказал` }
      : { en: `Can't reach Redis at ${place}`, ru: `Нет связи с Redis по адресу ${place}` };
    // An old server quotes the arguments of a command that it doesn't know.
    const safe = (text: string): string => (address.password ? text.replaceAll(address.password, '***') : text);
    return inBoth((lang) => `${lead[lang]}: ${safe(cause[lang])}`);
  }

  const signal = AbortSignal.timeout(firstConnectionMs);
  while (redis.status !== 'ready') {
    await once(redis, 'ready', { signal }).catch((error) => {
      if (!signal.aborted && !isRefusal(error) && !isDistrust(error)) return;
      redis.disconnect();
      throw new UserError(describe());
    });
  }
  return { redis, bullmq, place, describe };
}

/** Whether Redis said no in a way that waiting won't mend. */
export const isRefusal = (error: unknown): boolean =>
  error instanceof Error && error.name === 'ReplyError' && !/^(LOADING|BUSY|NOSCRIPT)\b/.test(error.message);

/** Sends several commands at once. Gives their answers, or throws the first error among them. */
export async function answersTo(commands: ChainableCommander): Promise<unknown[]> {
  return ((await commands.exec()) ?? []).map(([error, answer]) => {
    if (error) throw error;
    return answer;
  });
}

function loadLibraries(): Promise<[Connection['bullmq'], { Redis: typeof Redis }]> {
  return Promise.all([import('bullmq'), import('ioredis')]).catch((error) => {
    if (!codeOf(error).endsWith('MODULE_NOT_FOUND')) throw error;
    throw new UserError({
      en: '--queue needs two more packages. Run "npm install bullmq ioredis" in the folder of the scraper\'s file.',
      ru: 'Для флага --queue нужны ещё два пакета. Выполните «npm install bullmq ioredis» в папке с файлом скрапера.',
    });
  });
}

function optionsFor({ isSecure, ...address }: RedisAddress, ca: string[]): RedisOptions {
  const servername = isIP(address.host) ? undefined : address.host;
  return {
    ...address,
    tls: isSecure ? { secureContext: createContext(ca), servername } : undefined,
    // The builds of Redis for Windows predate the newer protocol.
    protocol: 2,
    // While Redis is away, commands wait for it rather than fail.
    maxRetriesPerRequest: null,
    retryStrategy: () => reconnectMs,
  };
}

const isDistrust = (error: unknown): boolean => /CERT|SIGNATURE/.test(codeOf(error));

function causeOf(error: unknown): Message {
  const checkScheme = {
    en: 'if it speaks TLS, write rediss://, and if not, redis://',
    ru: 'для сервера с TLS пишите rediss://, а без TLS — redis://',
  };
  if (!error) return { en: `no answer; ${checkScheme.en}`, ru: `нет ответа; ${checkScheme.ru}` };
  if (codeOf(error).startsWith('ERR_SSL')) return checkScheme;
  const cause = describeCause(error);
  const advised = (advice: Message): Message => inBoth((lang) => `${cause[lang].replace(/\.$/, '')}; ${advice[lang]}`);
  if (isDistrust(error)) {
    return advised({
      en: "check the server's name, and add its root certificate with --ca",
      ru: 'проверьте имя сервера и добавьте его корневой сертификат флагом --ca',
    });
  }
  if (/^(NOAUTH|WRONGPASS|ERR invalid password)/.test(cause.en)) {
    return advised({ en: 'check the user and password in --queue', ru: 'проверьте имя и пароль во флаге --queue' });
  }
  return codeOf(error) === 'ECONNRESET' ? advised(checkScheme) : cause;
}
