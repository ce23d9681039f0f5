import { describe, expect, test } from 'vitest';
import { png } from '../support/bytes.ts';
import { links, page, serve } from '../support/site.ts';
import { answer, redirect, requestsFor, run, serveAs, tempFile, typedUrls } from './web.ts';

const password = 'S3cret &=пароль';
const form = (attributes = 'method="post"') =>
  `<form ${attributes}><input type="hidden" name="csrf" value="t0k"><input name="user"><input type="password" name="pass"><button>Go</button></form>`;
const loginPage = page('Sign in', form());
const debug = { config: { debug_mode: true } };
const everything = ({ rows, log, stdout, stderr }) => JSON.stringify(rows) + log + stdout + stderr;

/** A site of twelve pages behind a form. `refuse` answers a visitor with no session, which lasts `sessionPages`. */
async function intranet({
  refuse = redirect('/login?next=1'),
  sessionPages = 1000,
  maxLogins = 1000,
  routes = {},
} = {}) {
  const sessions = new Map();
  const pages = Array.from({ length: 11 }, (_, i) => `/${i}`);
  const site = await serveAs('corp.test', (request, response) => {
    const path = request.url.split('?')[0];
    const route = routes[`${request.method} ${path}`];
    if (route) return typeof route === 'function' ? route(request, response) : route;
    if (path === '/login') {
      const fields = new URLSearchParams(request.body);
      const isRight =
        fields.get('pass') === password && fields.get('csrf') === 't0k' && /csrf=1/.test(request.headers.cookie);
      const isIn = isRight && sessions.size < maxLogins;
      response.setHeader('set-cookie', isIn ? `id=${sessions.size}` : 'csrf=1');
      if (!isIn) return loginPage;
      sessions.set(`id=${sessions.size}`, sessionPages);
      return redirect('/welcome')(request, response);
    }
    if (path === '/welcome') return page('Welcome');
    const id = /id=\d+/.exec(request.headers.cookie)?.[0];
    if (!(sessions.get(id) > 0)) return typeof refuse === 'function' ? refuse(request, response) : refuse;
    sessions.set(id, sessions.get(id) - 1);
    return page(path, `<p>For staff.</p>${links(...pages, '/logout', '/login')}<a href="/bye">Выйти</a>`);
  });
  const login = (typed = password) => `depth = 1\n[login]\nurl = /login\nuser = anna\npassword = ${typed}`;
  return { ...site, login, posts: () => site.requests.filter((request) => request.method === 'POST') };
}

describe('a login form', () => {
  test('is sent once with its hidden fields, and logout links are left alone', async () => {
    const site = await intranet();
    const result = await run(site.url, site.login(), debug);
    expect([result.pages.length, result.failures, site.posts().length]).toEqual([12, {}, 1]);
    expect(site.paths().join()).not.toMatch(/logout|bye/);
    expect(everything(result)).not.toContain('S3cret');
  });

  test.each([
    ['a redirect', undefined],
    ['a redirect to another form', redirect('/session/new')],
    ['the form in place of the page', loginPage],
    ['401', answer(401)],
    ['403', answer(403)],
  ])('is sent again when the session ends with %s', async (_, refuse) => {
    const site = await intranet({ refuse, sessionPages: 5, routes: { 'GET /session/new': loginPage } });
    const { pages, failures } = await run(site.url, site.login());
    expect([pages.length, failures, site.posts().length]).toEqual([12, {}, 3]);
  });

  test('is not blamed for a redirect that was on its way while we logged in again', async () => {
    const held = [];
    const refuse = (request, response) => {
      held.push(() => redirect('/login')(request, response));
      if (held.length === 2) held[0]();
    };
    // The second redirect arrives after the new login, and the first page of the new session after that.
    const routes = {
      'GET /welcome': (_, response) => {
        if (held.length) setTimeout(held[1], 200);
        response.setHeader('content-type', 'text/html').end(page('Welcome'));
      },
      ...Object.fromEntries(
        ['/a', '/b'].map((path) => [
          `GET ${path}`,
          (request, response) => {
            if (!request.headers.cookie.includes('id=1')) return refuse(request, response);
            setTimeout(() => response.setHeader('content-type', 'text/html').end(page(path, 'For staff.')), 600);
          },
        ]),
      ),
      'GET /': page('Home', links('/a', '/b')),
    };
    const site = await intranet({ routes });
    const { pages, failures } = await run(site.url, site.login());
    expect([pages.length, failures, site.posts().length]).toEqual([3, {}, 2]);
  });

  test('that fails the second time is reported for each page left', async () => {
    const site = await intranet({ sessionPages: 5, maxLogins: 1 });
    const { pages, failures } = await run(site.url, site.login());
    expect([pages.length, site.posts().length]).toEqual([5, 2]);
    expect(Object.values(failures).filter((reason) => reason === 'login').length).toBeGreaterThanOrEqual(7);
  });

  test('is not sent for every page that is forbidden to this user', async () => {
    const routes = Object.fromEntries([1, 3, 5, 7, 9].map((i) => [`GET /${i}`, answer(403)]));
    const site = await intranet({ routes });
    const { pages, failures } = await run(site.url, `concurrency = 1\n${site.login()}`);
    expect([pages.length, Object.values(failures)]).toEqual([7, Array(5).fill('http')]);
    expect(site.posts().length).toBeLessThan(3);
  });

  test.each([
    ['shows the form again', {}],
    ['answers 401', { 'POST /login': answer(401) }],
    ['answers 500', { 'POST /login': answer(500) }],
    ['only says so', { 'POST /login': page('Error', '<p>Wrong password.</p>') }],
  ])('gets a bad password once when the site %s', async (_, routes) => {
    const site = await intranet({ routes });
    const { code, stderr, pages } = await run(`${site.url}/{1..5}`, site.login('wrong'));
    expect([code, pages, site.posts().length]).toEqual([1, [], 1]);
    expect(stderr).toContain('[login]');
  });

  test('may lead to a page that has a password box of its own', async () => {
    const change = '<form method="post"><input type="password" name="old"><input type="password" name="new"></form>';
    const site = await intranet({ routes: { 'GET /welcome': page('Profile', `<p>Hello, Anna.</p>${change}`) } });
    expect((await run(site.url, site.login())).pages).toHaveLength(12);
  });

  test.each([
    ['its action', (url) => ({ 'GET /login': page('Sign in', form(`method="post" action="${url}"`)) })],
    ['a 307', (url) => ({ 'POST /login': redirect(url, 307) })],
    ['a redirect to its own form', (url) => ({ 'GET /login': redirect(url) })],
  ])('never carries the password to another site by %s', async (_, routesTo) => {
    const other = await serveAs('other.test', () => loginPage);
    const site = await intranet({ routes: routesTo(other.url) });
    expect((await run(site.url, site.login())).code).toBe(1);
    expect(JSON.stringify(other.requests)).not.toContain('S3cret');
  });

  test('is needed, and the message says so', async () => {
    const { rows } = await run((await intranet()).url);
    expect(rows.map((row) => row.columns.Error)).toEqual([expect.stringContaining('[login]')]);
  });
});

describe('Basic authentication', () => {
  const token = Buffer.from(`анна:${password}`).toString('base64');
  const guarded = (request, response) =>
    request.headers.authorization === `Basic ${token}`
      ? page('Staff', `<p>You sent ${request.headers.authorization}.</p>`)
      : answer(401, { 'www-authenticate': 'Basic realm="staff"' })(request, response);

  test('comes from [login] or the address, and is never shown', async () => {
    const site = await serveAs('a.test', guarded);
    const inAddress = `http://${encodeURIComponent('анна')}:${encodeURIComponent(password)}@${site.host}/`;
    for (const result of [
      await run(site.url, `[login]\nuser = анна\npassword = ${password}`, debug),
      await run(inAddress, '', debug),
    ]) {
      expect(result.pages.map((row) => row.docurl)).toEqual([`${site.url}/`]);
      expect(everything(result)).not.toMatch(new RegExp(`S3cret|${token.slice(0, 20)}`));
    }
  });

  test('sends a bad password once', async () => {
    const site = await serve(Object.assign(guarded, { '/robots.txt': guarded }));
    const { failures } = await run(`${site.url}/{1..10}`, '[login]\nuser = анна\npassword = wrong');
    expect(Object.values(failures)).toEqual(Array(10).fill('login'));
    expect(site.requests.filter((request) => request.headers.authorization)).toHaveLength(1);
  });

  test('that one page refuses still opens the others', async () => {
    const site = await serve((request, response) => (request.url === '/3' ? answer(401) : guarded)(request, response));
    const { pages } = await run(`${site.url}/{1..10}`, `concurrency = 1\n[login]\nuser = анна\npassword = ${password}`);
    expect(pages).toHaveLength(9);
  });
});

describe('headers, cookies and secrets', () => {
  const secrets = (site) => ['--secrets', tempFile(`[token]\nsite = ${site}\nvalue = k3y/Value+1`)];

  test('stay on their site through links, redirects and files', async () => {
    const other = await serveAs('other.test', ({ url }) => (url === '/i.png' ? png() : page('Other')));
    const site = await serveAs('a.test', {
      '/': answer(
        200,
        { 'set-cookie': 'set=1' },
        page('Home', `<img src="${other.url}/i.png">${links('/hop', `${other.url}/link`)}`),
      ),
      '/hop': redirect(`${other.url}/hop`),
    });
    const params =
      'depth = 1\nscope = any\ncontent = snapshot\n[headers]\nX-Key = ${secret:token}\nCookie = a=1; b=2\n[login]\nuser = u\npassword = p';
    await run(site.url, params, { flags: secrets('a.test') });
    expect(requestsFor(site, '/hop')[0].headers).toMatchObject({ 'x-key': 'k3y/Value+1', cookie: 'a=1; b=2; set=1' });
    expect(other.paths().sort()).toEqual(['/hop', '/i.png', '/link']);
    for (const { headers } of other.requests)
      expect(Object.keys(headers).join()).not.toMatch(/x-key|cookie|authorization/);
  });

  test('do not follow a typed address to another site', async () => {
    const other = await serveAs('other.test', { '/': page('Other', links('/1')), '/1': page('One') });
    const site = await serveAs('a.test', { '/': redirect(other.url) });
    expect((await run(site.url, 'depth = 1\n[headers]\nX-Key = k3y')).paths).toEqual(['/', '/1']);
    expect(JSON.stringify(other.requests)).not.toContain('k3y');
  });

  test('must name their site when several are typed', async () => {
    const [a, b] = [await serveAs('a.test', () => page('A')), await serveAs('b.test', () => page('B'))];
    const refused = await run(`${a.url} ${b.url}`, '[headers]\nAuthorization = Bearer k3y');
    expect([refused.code, a.requests, b.requests]).toEqual([1, [], []]);
    await run(`${a.url} ${b.url}`, '[headers]\nAccept-Language = de\n[headers b.test]\nAuthorization = Bearer k3y');
    const sent = [a, b].map((site) => requestsFor(site, '/')[0].headers);
    expect(sent.map((headers) => [headers['accept-language'], headers.authorization])).toEqual([
      ['de', undefined],
      ['de', 'Bearer k3y'],
    ]);
  });

  test('a secret is refused to a site that is not its own', async () => {
    const site = await serveAs('a.test.other.test', () => page('Other'));
    const result = await run(site.url, '[headers]\nX-Key = ${secret:token}', { flags: secrets('a.test') });
    expect(result.code).toBe(1);
    expect(JSON.stringify(site.requests) + everything(result)).not.toContain('k3y');
  });

  test.each([
    ['over http, if its site is given with https', '/', 'https://a.test', 'is for https://a.test'],
    ['in a typed address', '/?key=${secret:token}', 'a.test', 'not in an address'],
  ])('a secret is not sent %s', async (_, path, own, cause) => {
    const site = await serveAs('a.test', () => page('A'));
    const result = await run(site.url + path, '[headers]\nX-Key = ${secret:token}', { flags: secrets(own) });
    expect([result.code, result.stderr, site.requests]).toEqual([1, expect.stringContaining(cause), []]);
  });

  test.each(['text', 'markdown', 'raw', 'snapshot'])(
    'a secret that the site echoes is in no %s row and no log',
    async (content) => {
      const site = await serveAs('a.test', (request, response) => {
        const key = request.headers['x-key'];
        if (request.url === '/hop') return redirect(`/echo?key=${encodeURIComponent(key)}`)(request, response);
        if (request.url === '/bad') return redirect(`ftp://${key}`)(request, response);
        if (request.url === '/css') return `/* ${key} */`;
        return page(key, `<p>Your key is ${key}.</p><link rel="stylesheet" href="/css">${links(`/more?key=${key}`)}`);
      });
      const params = `content = ${content}\ndepth = 1\n[headers]\nX-Key = \${secret:token}`;
      const result = await run(typedUrls(site, '/hop', '/bad'), params, { flags: secrets('a.test'), ...debug });
      const files = result.rows.flatMap((row) => Object.values(row.files).map(atob));
      expect(result.pages).toHaveLength(2);
      expect(everything(result) + files).not.toContain('k3y');
    },
  );

  test("the analyst's own credentials are in no log", async () => {
    const site = await serveAs('a.test', (request, response) =>
      redirect(`ftp://${request.headers.authorization.slice(7)}`)(request, response),
    );
    expect(everything(await run(site.url, '[headers]\nAuthorization = Bearer k3y-0123456789', debug))).not.toContain(
      'k3y',
    );
  });
});
