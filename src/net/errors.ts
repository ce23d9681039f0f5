import { PageError } from '../messages/reasons.ts';
import type { Message } from '../messages/text.ts';
import { megabyte } from './limits.ts';

export const codeOf = (error: unknown): string => String((error as NodeJS.ErrnoException).code ?? '');

const reset = { en: 'the other side closed it', ru: 'другая сторона закрыла соединение' };
const unreachable = { en: 'no route to the host', ru: 'нет маршрута до узла' };
const causes: Record<string, Message> = {
  ECONNREFUSED: { en: 'connection refused', ru: 'в соединении отказано' },
  ECONNRESET: reset,
  ECONNABORTED: reset,
  EPIPE: reset,
  EHOSTUNREACH: unreachable,
  ENETUNREACH: unreachable,
  ENOTFOUND: { en: 'the name was not found', ru: 'имя не найдено в DNS' },
  ERR_SSL_WRONG_VERSION_NUMBER: {
    en: 'this port does not speak TLS; try http://',
    ru: 'этот порт не поддерживает TLS; попробуйте http://',
  },
};

/** A system error in a few words, with its code for the administrator. */
export function describeCause(error: unknown): Message {
  const code = codeOf(error);
  const known = causes[code];
  if (known) return { en: `${code}: ${known.en}`, ru: `${code}: ${known.ru}` };
  const { reason, message } = error as Error & { reason?: string };
  const text = [code, reason ?? message].filter(Boolean).join(': ');
  if (code.startsWith('HPE_')) return { en: `not valid HTTP, ${text}`, ru: `нарушен протокол HTTP, ${text}` };
  return { en: text, ru: text };
}

export const isReset = (error: unknown): boolean => causes[codeOf(error)] === reset;

export const asPageError = (error: unknown): PageError =>
  error instanceof PageError ? error : new PageError('connection', describeCause(error));

export const abandoned = (): PageError => new PageError('unfinished');

export function tooLarge(limitBytes: number): PageError {
  const size = limitBytes / megabyte;
  return new PageError('too-large', { en: `the limit is ${size} MB`, ru: `предел — ${size} МБ` });
}
