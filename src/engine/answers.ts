// What a site's answer means for a task: go elsewhere, try again, or give up.
import { keepsSecrets } from '../frontier/urls.ts';
import type { Failure, Reason } from '../messages/reasons.ts';
import { limits } from '../net/limits.ts';
import type { HttpResponse } from '../net/types.ts';
import type { Task } from './types.ts';

/** A site that asks for a longer wait is dropped. */
export const maxWaitMs = 300_000;
const firstRetryMs = 250;
const longestRetryMs = 10_000;

const triesByStatus: Record<number, number> = { 408: 4, 425: 4, 429: 6, 500: 3, 502: 4, 503: 5, 504: 4 };
const triesByReason: Partial<Record<Reason, number>> = {
  connection: 4,
  incomplete: 4,
  timeout: 3,
  dns: 2,
  proxy: 2,
  render: 2,
};

export const isSuccess = (status: number): boolean => status >= 200 && status < 300;
export const isObjection = (status: number): boolean => status === 429 || status === 503;

/** How many tries a failure is worth in all. More than one means that it may pass. */
export function triesFor({ method }: Task, { reason }: Failure, status = 0): number {
  // The site has read this form, which may hold a bad password.
  if (method && status === 500) return 1;
  return (reason === 'http' ? triesByStatus[status] : triesByReason[reason]) ?? 1;
}

export const retryPauseMs = (failures: number): number => Math.min(firstRetryMs * 3 ** (failures - 1), longestRetryMs);

export function statusFailure({ status, headers }: HttpResponse): Failure {
  const detail = `HTTP ${status} ${process.getBuiltinModule('node:http').STATUS_CODES[status] ?? ''}`.trim();
  if (status === 407) return { reason: 'proxy-login' };
  if (status !== 401) return { reason: 'http', detail };
  const offered = headers['www-authenticate'] ?? '';
  if (/\bbasic\b/i.test(offered) || !/\b(ntlm|negotiate|digest)\b/i.test(offered)) {
    return { reason: 'login-needed', detail };
  }
  const schemes = offered.match(/\b(ntlm|negotiate|digest)\b/gi)?.join(', ');
  return {
    reason: 'http',
    detail: {
      en: `${detail}: it offers only ${schemes} authentication, which is not supported`,
      ru: `${detail}: сайт предлагает только аутентификацию ${schemes}, она не поддерживается`,
    },
  };
}

/** `Retry-After` is seconds or a date. A date counts from the site's own clock, which may differ from ours. */
export function askedWaitMs({ headers }: HttpResponse): number {
  const asked = headers['retry-after']?.trim() ?? '';
  if (/^\d+(\.\d+)?$/.test(asked)) return Number(asked) * 1000;
  return Math.max(0, Date.parse(asked) - (Date.parse(headers.date ?? '') || Date.now())) || 0;
}

/** Where an HTTP redirect points, as written. Raw bytes in it are sent back as they came. */
export function locationOf({ status, headers }: HttpResponse): string | undefined {
  if (![301, 302, 303, 307, 308].includes(status)) return undefined;
  return headers.location?.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
}

/** The task's next hop, or why it has none. A chain may come back to an address, as when it sets a cookie. */
export function redirected(task: Task, location: string, status: number): Task | Failure {
  const target = URL.parse(location, task.url);
  if (!target || !/^https?:$/.test(target.protocol)) return { reason: 'bad-url', detail: location.slice(0, 200) };
  const redirects = [...(task.redirects ?? []), task.url];
  if (redirects.length > limits.redirects) return { reason: 'redirects' };
  target.hash = target.username = target.password = '';
  const hop = { ...task, url: target.href, redirects };
  if (status === 307 || status === 308) {
    const mayBeLogin = task.via === 'errand' && task.body !== undefined;
    return mayBeLogin && !keepsSecrets(task.url, hop.url) ? { reason: 'off-site', detail: target.origin } : hop;
  }
  const { 'content-type': _, ...headers } = task.headers ?? {};
  return { ...hop, method: undefined, body: undefined, headers };
}

/** Where a task began, before any redirect. */
export const firstUrl = (task: Task): string => task.redirects?.[0] ?? task.url;
