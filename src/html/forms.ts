// What a browser would request when a person fills in a login form or clicks something.
import { normalizeEncoding } from '@exodus/bytes/encoding.js';
import { percentEncodeAfterEncoding } from '@exodus/bytes/whatwg.js';
import { baseUrl, outputEncoding, type PageAddress, resolveUrl } from './links.ts';
import { lineText } from './text.ts';
import { type Element, find, findAll, rawText, walk } from './tree.ts';

export interface FormRequest {
  url: string;
  method: 'GET' | 'POST';
  headers: Record<string, string>;
  body?: string;
}

interface Form {
  /** Absent for controls that stand in no form. */
  element?: Element;
  controls: Element[];
}

type Field = [name: string, value: string];

/** Fills in the page's login form, carrying over its hidden fields. */
export function loginRequest(
  root: Element,
  page: PageAddress,
  { user, password }: { user: string; password: string },
): FormRequest | undefined {
  const passwordsOf = (form: Form): Element[] => form.controls.filter((control) => typeOf(control) === 'password');
  const candidates = readForms(root).filter((form) => form.element && passwordsOf(form).some(isSent));
  // A form that asks for the password twice registers a new user, and one named so does too.
  const logsIn = (form: Form): boolean =>
    passwordsOf(form).length === 1 && !/regist|sign[-_]?up/i.test(attributes(form.element, 'id', 'name', 'action'));
  const form = candidates.find(logsIn) ?? candidates[0];
  const passwordBox = form && passwordsOf(form).find(isSent);
  if (!form || !passwordBox) return undefined;

  const passwordAt = form.controls.indexOf(passwordBox);
  const boxes = form.controls.slice(0, passwordAt).filter(isTextBox).reverse();
  const userBox = boxes.find((box) => userBoxName.test(attributes(box, 'name', 'id', 'type'))) ?? boxes[0];
  const typed = new Map([[passwordBox, password]]);
  if (userBox) typed.set(userBox, user);
  // In ASP.NET one form holds the whole page, so its first button may belong to the search box.
  const later = form.controls.slice(passwordAt).filter(isSubmit);
  const button = later.find((control) => !/cancel|отмен|regist|регистр|forgot|забыл/i.test(wordsOn(control)));
  const postBack = button ? [] : loginPostBack(form);
  const submitter = button ?? (postBack.length ? undefined : form.controls.find(isSubmit));
  // A form with no method is sent by a script, which would not put a password into the address.
  return submit(root, page, form, { submitter, typed, overrides: postBack, defaultMethod: 'post' });
}

const userBoxName = /user|login|mail|account|phone|nick/i;

function loginPostBack({ element }: Form): Field[] {
  const isLoginLink = (link: Element): boolean => /log ?[io]n|sign ?in|войти|вход/i.test(wordsOn(link));
  const link = element && find(element, (at) => at.name === 'a' && postBackOf(at).length && isLoginLink(at));
  return link ? postBackOf(link) : [];
}

/** What a click on `element` requests: a link, a submit button or an ASP.NET postback that is it, in it or around it. */
export function clickRequest(root: Element, element: Element, page: PageAddress): FormRequest | undefined {
  const isClickable = (at: Element): boolean =>
    (/^(?:a|area|link)$/.test(at.name) && at.attr('href') !== undefined) || isSubmit(at) || postBackOf(at).length > 0;
  let target: Element | null | undefined = element;
  while (target && !isClickable(target)) target = target.parent;
  target ??= find(element, isClickable);
  if (!target || target.attr('disabled') !== undefined) return undefined;

  const postBack = isSubmit(target) ? [] : postBackOf(target);
  if (postBack.length || isSubmit(target)) {
    const forms = readForms(root).filter((form) => form.element);
    const holds = (name: string): Form | undefined =>
      forms.find(({ controls }) => controls.some((control) => control.attr('name') === name));
    const form = postBack.length
      ? (holds('__EVENTTARGET') ?? holds('__VIEWSTATE') ?? forms[0])
      : forms.find(({ controls }) => controls.includes(target));
    return form && submit(root, page, form, postBack.length ? { overrides: postBack } : { submitter: target });
  }
  const href = target.attr('href')?.trim() ?? '';
  const url = /^[^#]/.test(href) && resolveUrl(href, baseUrl(root, page.url), page.encoding);
  return url ? { url, method: 'GET', headers: {} } : undefined;
}

const postBackCall =
  /(?:__doPostBack|WebForm_PostBackOptions)\(\s*\\?(['"])(.{0,300}?)\\?\1\s*,\s*\\?(['"])(.{0,300}?)\\?\3/;

/** The two fields that ASP.NET's `__doPostBack(target, argument)` sets before it submits the page's form. */
function postBackOf(element: Element): Field[] {
  const code = attributes(element, 'href', 'onclick').replace(/%2[0247]/g, decodeURIComponent);
  const [, , target, , argument = ''] = postBackCall.exec(code) ?? [];
  return target === undefined ? [] : Object.entries({ __EVENTTARGET: target, __EVENTARGUMENT: argument });
}

function readForms(root: Element): Form[] {
  const loose: Form = { controls: [] };
  const forms = [loose];
  let current = loose;
  walk(root, {
    enter(element) {
      if (element.name === 'form') {
        current = { element, controls: [] };
        forms.push(current);
      } else if (/^(?:input|select|textarea|button)$/.test(element.name)) {
        (element.attr('form') ? loose : current).controls.push(element);
      }
      return element.name !== 'template';
    },
    leave(element) {
      // A form opened between a table's rows is left empty by the parser, yet owns the controls that follow.
      const isBetweenRows = !element.first && /^(?:table|tbody|tr)$/.test(element.parent?.name ?? '');
      if (element === current.element && !isBetweenRows) current = loose;
    },
    text() {},
  });
  const byId = new Map(forms.map((form) => [form.element?.attr('id') ?? '', form]));
  for (const control of loose.controls) byId.get(control.attr('form') || ' ')?.controls.push(control);
  return forms;
}

interface Submission {
  submitter?: Element;
  /** What the person typed, by control. */
  typed?: Map<Element, string>;
  /** What a script sets, whether or not the form has such controls. */
  overrides?: Field[];
  defaultMethod?: string;
}

function submit(root: Element, page: PageAddress, form: Form, submission: Submission): FormRequest | undefined {
  const { submitter, overrides = [], defaultMethod } = submission;
  const setting = (name: string): string | undefined => submitter?.attr(`form${name}`) ?? form.element?.attr(name);
  const action = setting('action')?.trim() ?? '';
  const url = resolveUrl(/^[^#]/.test(action) ? action : page.url, baseUrl(root, page.url), page.encoding);
  if (!url) return undefined;

  const fields = form.controls
    .filter(isSent)
    .flatMap((control) => fieldsOf(control, submission))
    .filter(([name]) => !overrides.some(([overridden]) => overridden === name));
  const accepted = form.element
    ?.attr('accept-charset')
    ?.split(/[\s,]+/)
    .map(normalizeEncoding)
    .find(Boolean);
  const query = urlEncode([...fields, ...overrides], outputEncoding(accepted ?? page.encoding));
  if ((setting('method') ?? defaultMethod)?.trim().toLowerCase() !== 'post') {
    return { url: `${url.split('?')[0]}?${query}`, method: 'GET', headers: {} };
  }
  // Django and others refuse a post that does not say which of their pages it came from.
  const { origin, pathname, search } = new URL(page.url);
  const referer = origin + (new URL(url).origin === origin ? pathname + search : '/');
  const headers = { 'content-type': 'application/x-www-form-urlencoded', origin, referer };
  return { url, method: 'POST', headers, body: query };
}

function fieldsOf(control: Element, { submitter, typed }: Submission): Field[] {
  const name = control.attr('name') ?? '';
  const value = typed?.get(control) ?? control.attr('value');
  switch (typeOf(control)) {
    case 'submit':
      return control === submitter ? [[name, value ?? '']] : [];
    case 'image':
      return control === submitter ? ['x', 'y'].map((axis) => [`${name}.${axis}`, '1']) : [];
    case 'checkbox':
    case 'radio':
      return control.attr('checked') === undefined ? [] : [[name, value ?? 'on']];
    case 'button':
    case 'reset':
      return [];
    case 'select':
      return chosenOptions(control).map((option) => [name, option.attr('value') ?? rawText(option).trim()]);
    case 'textarea':
      return [[name, rawText(control).replace(/^\r?\n/, '')]];
    default:
      return [[name, value ?? '']];
  }
}

function chosenOptions(select: Element): Element[] {
  const options = findAll(select, (element) => element.name === 'option' && element.attr('disabled') === undefined);
  const selected = options.filter((option) => option.attr('selected') !== undefined);
  if (select.attr('multiple') !== undefined) return selected;
  return selected.length ? selected.slice(-1) : options.slice(0, 1);
}

function urlEncode(fields: Field[], encoding: string): string {
  const encode = (text: string): string =>
    percentEncodeAfterEncoding(encoding, text.replace(/\r\n?|\n/g, '\r\n'), ' !"#$%&\'()+,/:;<=>?@[\\]^`{|}~', true);
  return fields.map((field) => field.map(encode).join('=')).join('&');
}

function typeOf(control: Element): string {
  if (control.name !== 'input' && control.name !== 'button') return control.name;
  return control.attr('type')?.toLowerCase() || (control.name === 'button' ? 'submit' : 'text');
}

const isSent = (control: Element): boolean => !!control.attr('name') && control.attr('disabled') === undefined;

const isSubmit = (element: Element): boolean =>
  /^(?:input|button)$/.test(element.name) && /^(?:submit|image)$/.test(typeOf(element));

/** A box that a person can see. Hidden ones are traps for robots and must stay empty. */
const isTextBox = (control: Element): boolean =>
  isSent(control) &&
  /^(?:text|email|tel|number)$/.test(typeOf(control)) &&
  control.attr('hidden') === undefined &&
  !/display:\s*none/.test(control.attr('style') ?? '');

const attributes = (element: Element | undefined, ...names: string[]): string =>
  names.map((name) => element?.attr(name) ?? '').join(' ');

const wordsOn = (control: Element): string => `${attributes(control, 'id', 'name', 'value')} ${lineText(control)}`;
