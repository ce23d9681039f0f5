import { describe, expect, test } from 'vitest';
import { clickRequest, loginRequest } from '../../src/html/forms.ts';
import { parseHtml } from '../../src/html/parse.ts';
import { find } from '../../src/html/tree.ts';

const url = 'http://a.test/dir/page?id=1';
const logIn = (html, encoding) => loginRequest(parseHtml(html), { url, encoding }, { user: 'яна', password: 'p&= 1' });
const fields = (request) => Object.fromEntries(new URLSearchParams(request.body));

describe('loginRequest', () => {
  test('picks the login form and sends what a browser would', () => {
    const request = logIn(`
      <form action="/search"><input name="q"></form>
      <form method="post" action="/new"><input name="u"><input type="password" name="a"><input type="password" name="b"></form>
      <form method="POST" action="enter">
        <input type="hidden" name="csrf" value="a&amp;b"><input name="email" style="display: none">
        <input name="login"><input name="branch" value="7"><input type="password" name="pw">
        <input type="checkbox" name="keep" checked><input type="checkbox" name="no"><input name="off" disabled>
        <select name="realm"><option>A<option value="b" selected>B</select>
        <button name="do" value="cancel">Cancel</button><button name="do" value="in">Sign in</button>
      </form>`);
    expect(request).toMatchObject({ url: 'http://a.test/dir/enter', method: 'POST', headers: { referer: url } });
    const rest = { branch: '7', keep: 'on', realm: 'b', do: 'in' };
    expect(fields(request)).toEqual({ csrf: 'a&b', email: '', login: 'яна', pw: 'p&= 1', ...rest });
  });

  test("uses the page's encoding unless the form names another", () => {
    const form = (attributes) => `<form ${attributes}><input name="u"><input type="password" name="p"></form>`;
    expect(logIn(form(''), 'windows-1251')).toMatchObject({ url, method: 'POST', body: 'u=%FF%ED%E0&p=p%26%3D+1' });
    expect(fields(logIn(form('accept-charset="UTF-8"'), 'windows-1251')).u).toBe('яна');
  });

  test('finds controls that a table or a form attribute sets apart', () => {
    const inTable =
      '<table><form method="post"><tr><td><input name="u"><td><input type="password" name="p"></form></table>';
    const apart = '<form id="f"></form><input form="f" name="u"><input form="f" type="password" name="p">';
    for (const html of [inTable, apart]) expect(fields(logIn(html))).toEqual({ u: 'яна', p: 'p&= 1' });
  });

  test('logs in by an ASP.NET link button', () => {
    const request = logIn(`<form method="post"><input type="submit" name="search"><input name="u">
      <input type="password" name="p"><a href="javascript:__doPostBack('ctl$go','')">Войти</a></form>`);
    expect(fields(request)).toEqual({ u: 'яна', p: 'p&= 1', __EVENTTARGET: 'ctl$go', __EVENTARGUMENT: '' });
  });

  test('gives nothing without a password box', () => expect(logIn('<form><input name="q"></form>')).toBeUndefined());
});

describe('clickRequest', () => {
  const click = (html) => {
    const root = parseHtml(html);
    return clickRequest(
      root,
      find(root, (element) => element.attr('id') === 'it'),
      { url },
    );
  };

  test.each(['<a id="it" href="2">', '<li id="it"><a href="2">', '<a href="2"><b id="it">'])('follows %s', (html) => {
    expect(click(html)).toEqual({ url: 'http://a.test/dir/2', method: 'GET', headers: {} });
  });

  test.each(['<a id="it" href="#">', '<a id="it" href="javascript:void(0)">', '<form><button id="it" disabled>'])(
    '%s leads nowhere',
    (html) => expect(click(html)).toBeUndefined(),
  );

  test('a button in a GET form replaces the query', () => {
    const html =
      '<form><input name="q" value="a b"><button name="p" value="1"></button><button id="it" name="p" value="2">';
    expect(click(html).url).toBe('http://a.test/dir/page?q=a+b&p=2');
  });

  test.each([
    `href="javascript:__doPostBack(&#39;grid&#39;,&#39;Page$2&#39;)"`,
    `href="#" onclick="__doPostBack('grid', 'Page$2'); return false"`,
    `href="javascript:__doPostBack(%27grid%27,%27Page%242%27)"`,
    `href='javascript:WebForm_DoPostBackWithOptions(new WebForm_PostBackOptions("grid", "Page$2", true, ""))'`,
  ])('posts back for %s', (attributes) => {
    const request = click(`<form method="post" action="./list.aspx"><input type="hidden" name="__EVENTTARGET">
      <input type="hidden" name="__VIEWSTATE" value="a+/="><input type="submit" name="find"><a id="it" ${attributes}>2</a>`);
    expect(request.url).toBe('http://a.test/dir/list.aspx');
    expect(request.body).toBe('__VIEWSTATE=a%2B%2F%3D&__EVENTTARGET=grid&__EVENTARGUMENT=Page%242');
  });
});
