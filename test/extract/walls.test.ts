import { expect, test } from 'vitest';
import { mainContent } from '../../src/extract/main-text.ts';
import { findWall, isShell } from '../../src/extract/walls.ts';
import { parseHtml } from '../../src/html/parse.ts';
import { links, page } from '../support/site.ts';

function judge(html, { path = '/news/1', status = 200 } = {}) {
  const root = parseHtml(html);
  const { text } = mainContent(root);
  return (
    findWall(root, { url: `http://a.test${path}`, status, text }) ??
    (isShell(root, { url: `http://a.test${path}`, text }) ? 'shell' : 'page')
  );
}

const form =
  '<form><label>Name <input name="u"></label><label>Password <input type="password" name="p"></label><button>Go</button></form>';
const menu = `<nav>${links(...'abcdefghijklmn')}</nav>`;
const script = '<script src="/app.js"></script>';

test.each([
  page(
    'Just a moment...',
    '<h1>Checking your browser before accessing a.test.</h1><p>This process is automatic. Your browser will redirect to your requested content shortly.</p><p>Please allow up to 5 seconds…</p>',
  ),
  page('a.test', '<p>Checking your browser…</p>'),
  page('Just a moment...', '<noscript>Enable JavaScript and cookies to continue</noscript>'),
  page('a.test', '<div id="c"></div><script>window._cf_chl_opt = {}</script>'),
  page('Check', `${menu}<h2>Please verify you are a human</h2><div class="g-recaptcha"></div>`),
  page(
    'Ой!',
    '<h1>Подтвердите, что запросы отправляли вы, а не робот</h1><p>Нам очень жаль, но запросы с вашего устройства похожи на автоматические.</p>',
  ),
  page('DDoS-Guard', '<p>Проверка браузера перед переходом на a.test</p><p>Подождите несколько секунд.</p>'),
])('a check against robots: case %#', (html) => expect(judge(html)).toBe('blocked'));

test.each([
  [page('Portal', form)],
  [page('Sign in', `${menu}<h1>Sign in</h1>${form}<a href="/reset">Forgot your password?</a>`)],
  [page('Портал', `<h1>Вход в систему</h1><p>Введите логин и пароль.</p>${form}`)],
  [page('Forum', `${menu}<p>You must be logged in to view this topic.</p>${form}`)],
  [page('Login', `<div class="modal">${form}</div>`)],
  [
    page('Acme', `<p>Welcome to the Acme staff portal, where all our news and files live.</p>${form}`),
    { path: '/login?next=/' },
  ],
])('a login form: case %#', (html, facts) => expect(judge(html, facts)).toBe('login-needed'));

test.each([
  page('App', `<div id="root"></div>${script}`),
  page('App', `<noscript>You need to enable JavaScript to run this app.</noscript><app-root></app-root>${script}`),
  page('Shop', `${menu}<h1>Shop</h1><div id="list">Загрузка…</div><footer>© Shop</footer>${script}`),
  page('Shop', `<p>Our goods:</p><ul id="list"></ul><script>fetch('/api').then(() => list.append('a'))</script>`),
  page('App', '<script>document.write("<p>Hello</p>")</script>'),
  page('App', script),
])('a shell: case %#', (html) => expect(judge(html)).toBe('shell'));

test.each([
  page('Tiny'),
  page('Empty', ''),
  page('Tiny', `<p>Hello.</p><div id="ad"></div>${script}`),
  page('Index', links('/a', '/b') + script),
  page('Photo', `<img src="a.png">${script}`),
  page('Heading', `<h1>Only a heading</h1>${script}`),
  page('Data', '<div id="app"></div><script type="application/ld+json">{}</script>'),
  page(
    'How CAPTCHAs work',
    '<h1>How CAPTCHAs work</h1><p>Sites say "Checking your browser" or "verify you are human".</p>',
  ),
  page(
    'Checking your browser: a history',
    '<h1>Checking your browser: a history</h1><p>The first puzzles appeared in 1997, when a search engine had to keep spam out of its index. They have grown harder since.</p>',
  ),
  page('CAPTCHA', '<h1>CAPTCHA</h1><p>A test that tells people from programs by a small puzzle.</p>'),
  page('News', '<a href="/1">Are you a robot?</a>'),
  page('Contacts', '<p>Write to us.</p><form><textarea></textarea><div class="g-recaptcha"></div></form>'),
  page('News', `<header>${form}</header><p>Short news.</p>`),
  page('News', `<h1>Short news</h1><p>The bridge is open.</p>${form}`),
  page('News', `<h1>Short news</h1><p>The bridge is open.</p><p>Please log in to comment.</p>${form}`),
  page('Home', `<h1>Home</h1>${links('/a', '/b')}${form}`),
  page('Вход в парк стал платным', `<h1>Вход в парк стал платным</h1><p>Билет стоит сто рублей.</p><div>${form}</div>`),
  page('How to log in', '<p>Please log in with your staff password.</p>'),
])('an ordinary page: case %#', (html) => expect(judge(html)).toBe('page'));

test('a place for search results waits for a script only when there is a query', () => {
  const code = '<script>fetch("/find").then((found) => results.append(found))</script>';
  const html = page('Search', `<p>Type some words.</p><div id="search-results"></div>${code}`);
  expect([judge(html, { path: '/search' }), judge(html, { path: '/search?q=tea' })]).toEqual(['page', 'shell']);
});
