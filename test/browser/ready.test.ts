// When a page counts as ready, and what scrolling and clicking bring, in real Chromium.
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { page, serve } from '../support/site.ts';
import { script, sharedBrowser, shell, story } from './support.ts';

const render = sharedBrowser();
const impatient = sharedBrowser({}, { limits: { hungMs: 5000, clicks: 3 } });
const after = (ms, text) => () => sleep(ms, text);
const rendered = async (html, routes = {}, job = {}) => render((await serve({ '/': html, ...routes })).url, job);

describe('late content is waited for', () => {
  test.each([
    ['a slow request', "show(story); get('/slow').then(show)"],
    ['a request after a timer', "show(story); setTimeout(() => get('/fast').then(show), 1200)"],
    ['a chain of requests', "show(story); get('/step').then(() => get('/step?2')).then(() => get('/fast')).then(show)"],
    [
      'XMLHttpRequest',
      "const x = new XMLHttpRequest(); x.onload = () => show(x.response); x.open('GET', '/slow'); x.send()",
    ],
    ['a module loaded on demand', "show(story); import('/late.js')"],
    ['a long timer on an empty page', "show('Loading'); setTimeout(() => show(story + 'arrived'), 3300)"],
    ['a worker', "new Worker('/worker.js').onmessage = ({ data }) => show(story + data)"],
    ['a dialog', "alert(1); confirm(2); show(story + 'arrived')"],
  ])('%s', async (_, source) => {
    const { text, warning } = await rendered(shell(source), {
      '/fast': 'arrived',
      '/step': after(100, ''),
      '/slow': after(1300, `${story} arrived`),
      '/late.js': script("show('arrived')"),
      '/worker.js': script("fetch('/fast').then((response) => response.text()).then(postMessage)"),
    });
    expect([text, warning]).toEqual([expect.stringContaining('arrived'), undefined]);
  });

  test.each(['.late', '//p[@class="late"]'])('wait_for = %s outwaits a page that looks ready', async (waitFor) => {
    const html = shell("show(story); setTimeout(() => (show('arrived').className = 'late'), 3100)");
    expect((await rendered(html, {}, { waitFor })).text).toContain('arrived');
  });

  test('a wait_for that never matches, or is no selector, is reported', async () => {
    await expect(rendered(shell('show(story)'), {}, { waitFor: '.never' })).rejects.toThrow(/wait_for = \.never/);
    await expect(rendered(shell('show(story)'), {}, { waitFor: 'p[' })).rejects.toThrow(/not a valid selector/);
  });
});

describe('a page that never goes idle is read', () => {
  test.each([
    ['polling', "setInterval(() => get('/poll?t=' + Math.random()), 50)"],
    ['a clock', "const clock = show(''); setInterval(() => (clock.textContent = Date.now()), 100)"],
    ['an animation', "const p = show(''); (function turn() { p.textContent = '.'; requestAnimationFrame(turn); })()"],
    ['a ticker', "setInterval(() => show('news'), 200)"],
  ])('%s', async (_, script) => {
    const { text, warning } = await rendered(shell(`show(story); ${script}`), { '/poll': '' });
    expect([text, warning]).toEqual([expect.stringContaining(story.trim()), undefined]);
  });

  test('a long poll is waited for on the first page only, and is ended with each page', async () => {
    let open = 0;
    const site = await serve({
      '/': shell("show(story); get('/poll')"),
      '/poll': (_, response) => {
        open++;
        response.on('close', () => open--);
      },
    });
    expect((await render(site.url)).warning.en).toContain(`no answer from ${site.url}/poll`);
    expect(await render(`${site.url}/?2`)).toMatchObject({ text: story.trim(), warning: undefined });
    await expect.poll(() => open).toBe(0);
  });
});

describe('a page without its content is no success', () => {
  const failing = (status) => (_, response) => void response.writeHead(status).end();

  test('its data fails for a moment, so it is worth a retry', async () => {
    const html = shell("fetch('/data?token=secret').then(() => show('Something went wrong'))");
    const error = await rendered(html, { '/data': failing(503) }).catch((error) => error);
    expect(error.failure).toMatchObject({
      reason: 'render',
      detail: { en: expect.stringMatching(/\/data: HTTP 503$/) },
    });
  });

  test('its script throws', async () => {
    await expect(rendered(shell('missing()'))).rejects.toThrow(/missing is not defined/);
  });

  test('its script is missing', async () => {
    await expect(rendered(page('', '<script src="/app.js"></script>'))).rejects.toThrow(/app\.js: HTTP 404/);
  });

  test('its script leads to an error page', async () => {
    await expect(rendered(shell("location = '/gone'"))).rejects.toThrow(/gone: HTTP 404/);
  });

  test('it reloads for ever', async () => {
    await expect(rendered(shell('location.reload()'))).rejects.toThrow(/Too many redirects/);
  });

  test('it loops for ever, which leaves other pages unharmed', async () => {
    const site = await serve({ '/loop': shell('for (;;);'), '/': shell('show(story)') });
    const looping = impatient(`${site.url}/loop`).catch((error) => error.message);
    expect((await impatient(site.url)).text).toBe(story.trim());
    expect(await looping).toMatch(/scripts hung/);
    expect((await impatient(site.url)).text).toBe(story.trim());
  });
});

describe('steps', () => {
  const more = `let count = 0; const more = () => count < 5 && get('/item?' + ++count).then((text) => {
    show(text).style.height = '1500px';
  }); show(story).style.height = '1500px';`;
  const item = { '/item': ({ url }) => `item${url.at(-1)}` };
  const items = ({ text }) => text.match(/item\d/g)?.length ?? 0;

  test.each([
    ['a scroll handler', 'onscroll = () => scrollY + innerHeight > document.body.offsetHeight - 5 && more()', ''],
    [
      'a marker above a tall footer',
      'new IntersectionObserver(([entry]) => entry.isIntersecting && more()).observe(marker)',
      '<hr id="marker"><footer style="height: 4000px"></footer>',
    ],
    [
      'an inner pane',
      "app.style = 'height: 400px; overflow: auto'; app.onscroll = () => app.scrollTop + 405 > app.scrollHeight && more()",
      '',
    ],
  ])('scroll feeds %s until nothing new appears', async (_, script, body) => {
    expect(items(await rendered(shell(more + script, body), item, { scroll: 50 }))).toBe(5);
  });

  test('scroll stops at its count', async () => {
    const html = shell(
      `${more} let at; onscroll = () => scrollY + innerHeight > document.body.offsetHeight - 5 && at !== scrollY && (at = scrollY, more())`,
    );
    expect(items(await rendered(html, item, { scroll: 2 }))).toBe(2);
  });

  test.each([
    ['stays', 'button.onclick = more'],
    ['goes', 'button.onclick = () => more().then(() => count === 5 && button.remove())'],
    [
      'is disabled while loading',
      'button.onclick = async () => { button.disabled = true; await more(); button.disabled = false }',
    ],
  ])('click presses a button that %s', async (_, script) => {
    const html = shell(more + script, '<button id="button">More</button>');
    expect(items(await rendered(html, item, { click: '#button' }))).toBe(5);
  });

  test('click opens each of several toggles, and leaves them open', async () => {
    const html = shell(`show(story); for (const name of ['item1', 'item2']) {
      const p = show('more'); p.className = 'toggle';
      p.onclick = () => (p.textContent = p.textContent === 'more' ? name + ' in full' : 'more');
    }`);
    expect(items(await rendered(html, {}, { click: '.toggle' }))).toBe(2);
  });

  test('click on a plain link keeps the page', async () => {
    const site = await serve({ '/': shell('show(story)', '<a href="/next">Next</a>'), '/next': page('Next') });
    expect(await render(site.url, { click: 'a' })).toMatchObject({ url: `${site.url}/`, text: `${story}Next` });
  });

  test('clicking that reaches its limit says so', async () => {
    const site = await serve({
      '/': shell(`${more} button.onclick = more`, '<button id="button">More</button>'),
      ...item,
    });
    const result = await impatient(site.url, { click: 'button' });
    expect([items(result), result.warning.en]).toEqual([3, expect.stringContaining('limit')]);
  });
});

describe('what is read', () => {
  test('holds shadow roots and slots in their places, and no noscript', async () => {
    const html = shell(
      "show('slotted'); app.attachShadow({ mode: 'closed' }).innerHTML = `<b>before</b><slot></slot>${story}`",
      '<noscript>Enable JavaScript</noscript>',
    );
    expect((await rendered(html)).text).toBe(`before slotted ${story.trim()}`);
  });

  test('is the page that a script moved to', async () => {
    const site = await serve({
      '/': shell("location.replace('/old')"),
      '/old': (_, response) => void response.writeHead(302, { location: '/new' }).end(),
      '/new': shell('show(story)', '<meta charset="utf-8">'),
    });
    expect(await render(site.url)).toMatchObject({ url: `${site.url}/new`, text: story.trim() });
  });

  test('is each route of a hash router, in a reused tab', async () => {
    const site = await serve({ '/': shell('show(story + location.hash)') });
    for (const route of ['#/a', '#/b']) expect((await render(`${site.url}/${route}`)).text).toBe(story + route);
  });
});
