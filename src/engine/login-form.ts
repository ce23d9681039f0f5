// One try at a site's login form.
import { sniff } from '../extract/sniff.ts';
import { keepsSecrets, originOf } from '../frontier/urls.ts';
import { decode } from '../html/decode.ts';
import { loginRequest } from '../html/forms.ts';
import { parseHtml } from '../html/parse.ts';
import { fullText } from '../html/text.ts';
import { type Element, findAll } from '../html/tree.ts';
import { inBoth, type Message } from '../messages/text.ts';
import type { HttpResponse } from '../net/types.ts';
import { isSuccess } from './answers.ts';
import type { Fetch } from './types.ts';

interface LoginTry {
  url: string;
  user: string;
  password: string;
  /** We have been in before, and may still be. */
  isRenewal: boolean;
}

const refusalWords =
  /(?:wrong|invalid|incorrect|bad) (?:\w+ or )?(?:password|credentials|login)|login failed|(?:неверн|неправильн)\S* (?:.{0,25} или )?(?:пароль|логин)/i;
/** A longer page that has those words is about something else. */
const maxRefusalChars = 1000;

/** Fills in and sends the form on a page. Returns what went wrong, if anything did. */
export async function submitLogin(
  { url, isRenewal, ...credentials }: LoginTry,
  fetch: Fetch,
): Promise<Message | undefined> {
  const page = await fetch({ url });
  const { root, encoding } = read(page);
  const request = loginRequest(root, { url: page.url, encoding }, credentials);
  if (!request) {
    if (!isSuccess(page.status)) return inBoth(() => `HTTP ${page.status}`);
    // Sites hide their form from those who are in.
    return isRenewal ? undefined : { en: 'the page has no login form', ru: 'на странице нет формы входа' };
  }
  if (!keepsSecrets(url, request.url)) {
    const target = originOf(request.url);
    return {
      en: `the form would send the password to ${target}; if that is right, set url to a page there`,
      ru: `форма отправила бы пароль на ${target}; если так и нужно, укажите в url страницу этого сайта`,
    };
  }
  const answer = await fetch(request);
  if (isAccepted(answer, request.url, root)) return undefined;
  return {
    en: `the site did not accept the user name or password, HTTP ${answer.status}`,
    ru: `сайт не принял имя пользователя или пароль, HTTP ${answer.status}`,
  };
}

function isAccepted(answer: HttpResponse, action: string, formPage: Element): boolean {
  // Where a login leads is not always a page that exists.
  if (!isSuccess(answer.status)) return answer.status === 404 && answer.url !== action;
  const { root } = read(answer);
  const text = fullText(root);
  const asksAgain = passwordBoxes(root) !== '' && passwordBoxes(root) === passwordBoxes(formPage);
  return !asksAgain && !(text.length < maxRefusalChars && refusalWords.test(text));
}

/** Their names tell the login form from one that changes the password. */
function passwordBoxes(root: Element): string {
  const boxes = findAll(
    root,
    (element) => element.name === 'input' && element.attr('type')?.toLowerCase() === 'password',
  );
  return boxes.map((box) => box.attr('name')).join();
}

function read({ body, headers }: HttpResponse): { root: Element; encoding: string } {
  const { text, encoding } = decode(body, sniff(body, headers['content-type']));
  return { root: parseHtml(text), encoding };
}
