import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { links, page, serve } from '../support/site.ts';
import { answer, inTurn, redirect, requestsFor, run, serveAs, typed, typedUrls } from './web.ts';

const numberIn = (url, name) => Number(new URL(url, 'http://a.test').searchParams.get(name));

describe('one row a page', () => {
  test.each([
    (id) => `?sid=${id}`,
    (id) => `?PHPSESSID=${id}`,
    (id) => `;jsessionid=${id}.node1`,
    (id) => `?utm_source=${id}&amp;yclid=1`,
    (id) => `?SessionID=${id}`,
    (id) => `?sessid=${id}`,
  ])('whatever marks the visit: case %#', async (mark) => {
    const site = await serve(({ url }) => {
      const id = randomBytes(16).toString('hex');
      return page(url, links(...['/', '/a', '/b'].map((path) => path + mark(id))));
    });
    expect((await run(site.url, 'depth = all\nmax_pages = 20')).paths).toEqual(['/', '/a', '/b']);
    expect(site.paths()).toHaveLength(3);
  });

  test('a short sid is an id', async () => {
    const site = await serve(({ url }) => page(url, links('/?sid=12', '/?sid=13')));
    expect((await run(site.url, 'depth = all')).paths).toEqual(['/', '/?sid=12', '/?sid=13']);
  });

  test('whatever the canonical link says', async () => {
    const canonical = (href) => `<link rel="canonical" href="${href}">`;
    const site = await serve({
      '/': page('Home', links('/a', '/b', '/c')),
      '/a': page('A', undefined, canonical('/')),
      '/b': page('B', undefined, canonical('http://other.test/')),
      '/c': page('C', undefined, canonical('a') + canonical('b')),
    });
    expect((await run(site.url, 'depth = 1')).paths).toEqual(['/', '/a', '/b', '/c']);
  });

  test('with or without www', async () => {
    const site = await serveAs('a.test', () =>
      page('Page', links(`http://www.${site.host}/`, `http://www.${site.host}/1`, '/1')),
    );
    expect((await run(site.url, 'depth = all')).paths).toEqual(['/', '/1']);
  });
});

describe('endless series', () => {
  const months = 'January February March April May June July August September October November December'.split(' ');
  const day = (number) => new Date(number * 86_400_000);

  test.each([
    ['years', (n) => [`Events in ${n}`, `?year=${n + 1}`, `?year=${n - 1}`], 'year'],
    ['months by name', (n) => [`${months.at(n % 12)} ${Math.floor(n / 12)}: no events`, `?month=${n + 1}`], 'month'],
    [
      'days by name',
      (n) => [
        day(n).toDateString(),
        `?date=${day(n + 1)
          .toISOString()
          .slice(0, 10)}&n=${n + 1}`,
      ],
      'n',
    ],
    ['empty pages of a list', (n) => [`Nothing found. Page ${n}`, `?page=${n + 1}`], 'page'],
    ['a growing path', () => ['Not found', 'docs/more/']],
    ['two growing paths', () => ['Not found', 'a/', 'b/']],
    ['a growing query', (_, url) => ['Not found', `/trap/?back=${encodeURIComponent(url)}`]],
  ])('%s are cut and reported, and the real pages are reached', async (_, make, name) => {
    const site = await serve(({ url }) => {
      if (url === '/') return page('Home', links('/trap/', '/real/1'));
      const step = Number(/^\/real\/(\d+)/.exec(url)?.[1]);
      if (step) return page(`Real ${step}`, `<p>Story ${step}.</p>${links(`/real/${Math.min(step + 1, 30)}`)}`);
      const [text, ...hrefs] = make(numberIn(url, name), url);
      return page('Site', `<p>${text}</p>${hrefs.map((href) => `<a href="${href}">More</a>`).join('')}`);
    });
    const { paths, failures } = await run(site.url, 'depth = all\nmax_pages = 3000');
    expect(paths.filter((path) => path.startsWith('/real/'))).toHaveLength(30);
    expect(Object.values(failures)).toContain('trap');
    expect(paths.length).toBeLessThan(1000);
  });

  test.each([
    ['a catalogue', (n) => `/item?id=${n}`, (n) => `Item ${n} costs ${n * 7} roubles.`],
    [
      'a long list',
      (n) => `/list?page=${n}`,
      (n) => [1, 2, 3].map((i) => `<p>Lot ${n * 3 + i}: ${(n * i * 37) % 1000}</p>`).join(''),
    ],
    [
      'an archive of rates',
      (n) =>
        `/rates?date=${day(18_000 + n)
          .toISOString()
          .slice(0, 10)}&n=${n}`,
      (n) => `USD ${60 + ((n * 37) % 101) / 10}, EUR ${70 + ((n * 53) % 103) / 10}`,
    ],
  ])('%s in one long chain is not cut', async (_, pathOf, textOf) => {
    const site = await serve(({ url }) => {
      const n = Number(url.split('=').at(-1));
      return page('Shop', `<div>${textOf(n)}</div><a href="${pathOf(Math.min(n + 1, 600))}">Next</a>`);
    });
    expect((await run(site.url + pathOf(1), 'depth = all')).pages).toHaveLength(600);
  });
});

describe('scope and filters', () => {
  test.each([
    ['path', ['a.shop.test/docs/', 'a.shop.test/docs/1']],
    ['site', ['a.shop.test/docs-old', 'a.shop.test/docs/', 'a.shop.test/docs/1']],
    ['domain', ['a.shop.test/docs-old', 'a.shop.test/docs/', 'a.shop.test/docs/1', 'b.shop.test/']],
    ['any', ['a.shop.test/docs-old', 'a.shop.test/docs/', 'a.shop.test/docs/1', 'b.shop.test/', 'other.test/']],
  ])('scope = %s', async (scope, expected) => {
    const site = await serveAs('a.shop.test', () => {
      const others = ['b.shop', 'other'].map((name) => site.url.replace('a.shop', name));
      return page('Page', links('/docs/1', '/docs-old', ...others));
    });
    const { pages } = await run(`${site.url}/docs/`, `depth = 1\nscope = ${scope}`);
    expect(pages.map((row) => row.docurl.replace(/^http:\/\/|:\d+/g, '')).sort()).toEqual(expected);
  });

  test('a link with a user name in it stays on the site, and the name stays out of the row', async () => {
    const site = await serveAs('a.test', ({ url }) => page(url, links(`http://guest:guest@${site.host}/1`)));
    expect((await run(site.url, 'depth = 1')).pages.map((row) => row.docurl)).toEqual([
      `${site.url}/`,
      `${site.url}/1`,
    ]);
  });

  test('a page whose address ends like an image is still a page', async () => {
    const site = await serve(({ url }) => page(url, links('/wiki/File:Map.png', '/blog/normalize.css', '/i/1.jpg')));
    expect((await run(site.url, 'depth = 1')).paths).toContain('/wiki/File:Map.png');
  });
});

describe('robots.txt', () => {
  const pages = (robots) =>
    Object.assign(({ url }) => page(url, links('/a', '/a%2Fb', '/a/b', '/архив/1')), { '/robots.txt': robots });

  test('applies as RFC 9309 says, to redirects too', async () => {
    const rules = '\ufeffUser-agent: *\nClean-param: ref /\nDisallow: /архив\nDisallow: /a%2fb\nHost: a.test';
    const site = await serve(pages(rules));
    const moved = await serve({ '/': redirect(`${site.url}/%D0%B0%D1%80%D1%85%D0%B8%D0%B2/2`) });
    const { paths, log } = await run(`${site.url} ${moved.url}`, 'depth = 1');
    expect([paths, site.paths().sort()]).toEqual(Array(2).fill(['/', '/a', '/a/b']));
    expect(log).toContain('robots: 3');
    expect(requestsFor(site, '/robots.txt')).toHaveLength(1);
  });

  test.each([
    ['a page', page('Home', '<pre>\nUser-agent: *\nDisallow: /\n</pre>')],
    ['403', answer(403)],
    ['401', answer(401, { 'www-authenticate': 'Basic' })],
    ['a redirect loop', redirect('/robots.txt')],
    ['503 once', inTurn(answer(503), typed('text/plain', ''))],
  ])('that answers %s allows all', async (_, robots) => {
    expect((await run((await serve(pages(robots))).url)).paths).toEqual(['/']);
  });

  test('that keeps answering 503 is tried again, and then the site is skipped', async () => {
    const site = await serve(pages(answer(503)));
    const { failures, stderr } = await run(site.url, '', { timeFactor: 10 });
    expect([failures, site.paths()]).toEqual([{ '/': 'robots-down' }, []]);
    expect(site.requests.length).toBeGreaterThan(1);
    expect(stderr).toContain('robots = no');
  });

  test('that forbids a typed address says so, and is not read with robots = no', async () => {
    const site = await serve(pages('User-agent: polyscrape\nDisallow: /'));
    expect((await run(site.url, 'robots = no')).paths).toEqual(['/']);
    expect(requestsFor(site, '/robots.txt')).toEqual([]);
    expect((await run(site.url)).rows[0].columns.Error).toContain('robots.txt');
  });

  test('with a Crawl-delay of a day is reported rather than waited out', async () => {
    const site = await serve(pages('User-agent: *\nCrawl-delay: 86400'));
    expect(Object.values((await run(`${site.url}/{1..3}`)).failures)).toContain('long-wait');
  });
});

describe('pace', () => {
  const spanOf = (requests) => requests.at(-1).at - requests[0].at;

  /** A route that takes a while, and notes how many requests were at it at once. */
  function counting(ms) {
    let running = 0;
    const route = async () => {
      route.peak = Math.max(route.peak ?? 0, ++running);
      await sleep(ms);
      running--;
      return page('Page');
    };
    return route;
  }

  test('concurrency is reached and never passed, for each site by its own section', async () => {
    const [a, b] = [counting(100), counting(20)];
    const sites = [await serveAs('a.test', a), await serveAs('b.test', b)];
    await run(sites.map((site) => `${site.url}/{1..18}`).join(' '), 'concurrency = 6\n[site b.test]\nconcurrency = 1');
    expect([a.peak, b.peak]).toEqual([6, 1]);
  });

  test.each([
    ['delay = 0.3', ''],
    ['', 'User-agent: *\nCrawl-delay: 0.3'],
  ])('%j with robots.txt %j spaces requests', async (params, robots) => {
    const site = await serve(Object.assign(() => page('Page'), { '/robots.txt': robots }));
    await run(`${site.url}/{1..4}`, params);
    expect(spanOf(site.requests.slice(1))).toBeGreaterThan(750);
  });

  test('a site that hangs holds up no other', async () => {
    let finishOthers;
    const othersDone = new Promise((resolve) => (finishOthers = resolve));
    const slow = await serveAs('slow.test', () => othersDone.then(() => page('Slow')));
    const quick = await serveAs('quick.test', ({ url }) => {
      if (url === '/100') finishOthers();
      return page('Quick');
    });
    expect((await run(`${slow.url}/{1..100} ${quick.url}/{1..100}`)).pages).toHaveLength(200);
  });

  test('a site that allows few requests a second, and never says so, loses no page', async () => {
    let tokens = 10;
    let filledAt = performance.now();
    const site = await serve((request, response) => {
      tokens = Math.min(10, tokens + (request.at - filledAt) / 25);
      filledAt = request.at;
      if (tokens < 1) return answer(429)(request, response);
      tokens--;
      return page('Page');
    });
    expect((await run(`${site.url}/{1..120}`, 'concurrency = 16')).pages).toHaveLength(120);
    expect(site.requests.length).toBeLessThan(240);
  });

  test('an outage is waited out', async () => {
    const site = await serve((request, response) => {
      const sinceMs = request.at - (site.requests[10]?.at ?? 0);
      return site.requests[10] && sinceMs < 2000 ? answer(502)(request, response) : page('Page');
    });
    expect((await run(`${site.url}/{1..200}`, '', { timeFactor: 15 })).pages).toHaveLength(200);
  });
});

describe('walls', () => {
  test('give no content row, while an article about them is kept', async () => {
    const check = page('Just a moment...', '<h1>Checking your browser before accessing the site</h1>');
    const site = await serve({
      '/check': check,
      '/403': answer(403, { 'content-type': 'text/html' }, check),
      '/members': page('Sign in', '<form method="post"><input name="u"><input type="password" name="p"></form>'),
      '/article': page(
        'On CAPTCHAs',
        '<p>A CAPTCHA page says "checking your browser" and asks you to verify you are human.</p>',
      ),
    });
    const { paths, failures } = await run(typedUrls(site, '/check', '/403', '/members', '/article'), 'render = never');
    expect([paths, failures]).toEqual([
      ['/article'],
      { '/check': 'blocked', '/403': 'blocked', '/members': 'login-needed' },
    ]);
  });
});
