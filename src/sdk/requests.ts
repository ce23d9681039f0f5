import { holdsSecret } from '../engine/secrets.ts';
import type { Request } from '../engine/types.ts';
import { typedUrl } from '../frontier/urls.ts';
import { resolveUrl } from '../html/links.ts';
import { PageError } from '../messages/reasons.ts';
import { UserError } from '../messages/text.ts';
import type { NewRequest } from './types.ts';

/** A programmer's request as plain data. Without a `base`, its address is read as a typed one. */
export function toRequest(asked: string | NewRequest, base?: string, encoding?: string): Request {
  const request = typeof asked === 'string' ? { url: asked } : asked;
  const url = base ? resolveUrl(request.url, base, encoding) : typedUrl(request.url)?.href;
  if (!url) throw new PageError('bad-url', String(request.url).slice(0, 200));

  const { body, type } = bodyOf(request);
  if (holdsSecret(JSON.stringify([request.url, body, request.form]))) throw secretInAddress();
  const headers: Record<string, string> = type ? { 'content-type': type } : {};
  for (const [name, value] of Object.entries(request.headers ?? {})) headers[name.toLowerCase()] = value;
  const method = request.method?.toUpperCase() ?? (body === undefined ? 'GET' : 'POST');
  // Data comes back the same whether the page is read here, on a thread or on another machine.
  const data = JSON.stringify(request.data);
  return {
    url,
    method: method === 'GET' ? undefined : method,
    headers,
    body,
    data: data && JSON.parse(data),
    id: request.id ?? data,
  };
}

export const secretInAddress = (): UserError =>
  new UserError({
    en: 'A ${secret:NAME} may stand in a header, but not in an address or a body.',
    ru: '${secret:ИМЯ} можно передать в заголовке, но не в адресе и не в теле запроса.',
  });

function bodyOf({ body, json, form }: NewRequest): { body?: string; type?: string } {
  if (json !== undefined) return { body: JSON.stringify(json), type: 'application/json' };
  if (form) return { body: new URLSearchParams(form).toString(), type: 'application/x-www-form-urlencoded' };
  return { body };
}
