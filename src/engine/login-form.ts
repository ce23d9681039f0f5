import { sniff } from '../extract/sniff.ts';
import { siteOf } from '../frontier/urls.ts';
import { decode } from '../html/decode.ts';
import { type FormRequest, loginRequest } from '../html/forms.ts';
import { parseHtml } from '../html/parse.ts';
import { inBoth, type Message } from '../messages/text.ts';
import type { HttpResponse } from '../net/types.ts';
import { isSuccess } from './answers.ts';
import type { Fetch } from './types.ts';

interface Credentials {
  user: string;
  password: string;
}

/** Fills in and sends the form on a page. Returns what went wrong, if anything did. */
export async function submitLogin(
  url: string,
  fetch: Fetch,
  credentialsFor: (action: string) => Credentials,
): Promise<Message | undefined> {
  const page = await fetch({ url });
  if (!isSuccess(page.status)) return inBoth(() => `HTTP ${page.status}`);
  const request = formOn(page, credentialsFor(url));
  if (!request) return { en: 'the page has no login form', ru: 'на странице нет формы входа' };
  const target = siteOf(request.url);
  if (target !== siteOf(url)) {
    return {
      en: `the form would send the password to another site, ${target}`,
      ru: `форма отправила бы пароль на другой сайт, ${target}`,
    };
  }
  const answer = await fetch(request);
  if (isSuccess(answer.status) && !formOn(answer, { user: '', password: '' })) return undefined;
  return {
    en: `the site did not accept the user name or password, HTTP ${answer.status}`,
    ru: `сайт не принял имя пользователя или пароль, HTTP ${answer.status}`,
  };
}

function formOn({ url, body, headers }: HttpResponse, credentials: Credentials): FormRequest | undefined {
  const { text, encoding } = decode(body, sniff(body, headers['content-type']));
  return loginRequest(parseHtml(text), { url, encoding }, credentials);
}
