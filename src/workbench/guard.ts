// The workbench can launch commands, so it answers only its own page in this machine's browser.
import { timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { Message } from '../messages/text.ts';

/** Why a request is refused, if it is. */
export function refusal(request: IncomingMessage, query: URLSearchParams, token: string): Message | undefined {
  const { host = '', origin } = request.headers;
  // Another name that resolves to loopback is how a hostile site would make itself our origin.
  const hosts = ['127.0.0.1', 'localhost'].map((name) => `${name}:${request.socket.localPort}`.replace(/:80$/, ''));
  if (!hosts.includes(host.toLowerCase()) || (origin !== undefined && origin !== `http://${host}`)) {
    return { en: 'The workbench answers only its own page.', ru: 'Мастерская отвечает только своей странице.' };
  }
  const [given, wanted] = [Buffer.from(query.get('token') ?? ''), Buffer.from(token)];
  if (given.length === wanted.length && timingSafeEqual(given, wanted)) return undefined;
  return {
    en: 'Open the whole address that "polyscrape workbench" printed, with its token.',
    ru: 'Откройте адрес, который напечатала команда «polyscrape workbench», целиком, вместе с токеном.',
  };
}

/** The frame with a scraped page inherits this policy, and narrows it. */
const policy = [
  "default-src 'none'",
  "script-src 'self'",
  "connect-src 'self'",
  "style-src 'self' 'unsafe-inline' data:",
  'img-src data:',
  'font-src data:',
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
];

export const safetyHeaders = new Map([
  ['content-security-policy', policy.join('; ')],
  ['referrer-policy', 'no-referrer'],
  ['x-content-type-options', 'nosniff'],
  ['x-dns-prefetch-control', 'off'],
  ['cross-origin-resource-policy', 'same-origin'],
  ['cache-control', 'no-store'],
]);
