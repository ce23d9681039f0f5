// Scripted pages through the built ready scraper, as PolyAnalyst runs it.
import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { findBrowser } from '../../src/browser/find-browser.ts';
import { scrape, startScraper, tempFolder } from '../support/scraper.ts';
import { startMicrosocks, startNginx } from '../support/servers.ts';
import { links, page, serve } from '../support/site.ts';
import { answerWebSockets, preactApp, script, shell, story } from './support.ts';

const appPage = page(
  'News',
  '<noscript>Enable JavaScript</noscript><div id="app"></div><script src="/app.js"></script>',
);
const texts = ({ rows }) => rows.map(({ text }) => text).sort();
const patiently = { timeout: 30_000 };

/** The machine's browser behind a script that notes each start. `processes` lists what these starts have left running. */
function watchedBrowser() {
  const folder = tempFolder();
  const file = join(folder, 'browser');
  writeFileSync(file, `#!/bin/sh\ntouch "${folder}/started-$$"\nexec "${findBrowser()}" "$@"\n`);
  chmodSync(file, 0o755);
  const groups = () => readdirSync(folder).flatMap((name) => /^started-(\d+)/.exec(name)?.[1] ?? []);
  const processes = () =>
    execFileSync('ps', ['-eo', 'pid=,pgid=,stat=,args='], { encoding: 'utf8' })
      .split('\n')
      .map((line) => line.trim().split(/\s+/))
      .filter(([, group, state]) => groups().includes(group) && !state.startsWith('Z'));
  return { flags: ['--allow-private', '--browser', file], groups, processes };
}

describe('a Preact site', () => {
  const list = (more) => `function List() {
    const [items, setItems] = useState([]);
    const loading = useRef(false);
    const more = async () => {
      if (loading.current || items.length >= 4) return;
      loading.current = true;
      const item = await (await fetch('/api?after=' + items.length)).text();
      setItems([...items, item]);
    };
    useEffect(() => { loading.current = false; if (!items.length) more(); }, [items]);
    ${more}
  }
  render(<List />, document.getElementById('app'));`;
  const items = '{items.map((item) => <p class="item" style="height: 1200px">{item}</p>)}';
  const api = ({ url }) => `Запись ${url.at(-1)}. ${story}`;

  test('is crawled unaided, each page fetched once, with its late data, title and links', async () => {
    const app = preactApp(`function Article() {
      const [data, setData] = useState();
      useEffect(() => void setTimeout(async () => setData(await (await fetch('/api' + location.pathname)).json()), 300), []);
      if (!data) return <p>Loading…</p>;
      document.title = data.title;
      return <><nav><a href="/a">A</a> <a href="/b">B</a></nav><article><h1>{data.title}</h1><p>{data.text}</p></article></>;
    }
    render(<Article />, document.getElementById('app'));`);
    const site = await serve(({ url }, response) => {
      if (url === '/app.js') return script(app)(undefined, response);
      const data = JSON.stringify({ title: `Статья ${url.slice(4)}`, text: story });
      return url.startsWith('/api') ? sleep(300, data) : appPage;
    });
    const { rows, code, stderr } = await scrape(site.url, { params: 'depth = 1' });

    expect([code, stderr]).toEqual([0, '']);
    expect(rows.map(({ title }) => title).sort()).toEqual(['Статья /', 'Статья /a', 'Статья /b']);
    for (const { text } of rows) expect(text).toContain(story.trim());
    expect(site.paths().sort()).toEqual(['/', '/a', '/api/', '/api/a', '/api/b', '/app.js', '/b']);
  });

  test.each([
    [
      'scroll = 10',
      `const end = useRef();
      useEffect(() => {
        const observer = new IntersectionObserver(([entry]) => entry.isIntersecting && more());
        observer.observe(end.current);
        return () => observer.disconnect();
      }, [items]);
      return <main>${items}<hr ref={end} /></main>;`,
    ],
    ['click = button', `return <main>${items}{items.length < 4 && <button onClick={more}>Ещё</button>}</main>;`],
  ])('gives a recipe its whole list with %s', async (step, body) => {
    const site = await serve({ '/': appPage, '/app.js': script(preactApp(list(body))), '/api': api });
    const result = await scrape(site.url, { params: `${step}\n[rows]\neach = .item` });
    expect(texts(result)).toEqual([0, 1, 2, 3].map((number) => `Запись ${number}. ${story.trim()}`));
  });
});

describe('render', () => {
  test('no browser starts for an ordinary site, or with render = never', async () => {
    const browser = watchedBrowser();
    const site = await serve({
      '/': page('Plain', `<p>${story}</p><script>counter()</script>`),
      '/app': shell('show(story)'),
    });
    expect(texts(await scrape(site.url, browser))).toEqual([story.trim()]);
    await scrape(`${site.url}/app`, { ...browser, params: 'render = never' });
    expect(browser.groups()).toEqual([]);
  });

  test('with no browser, a shell is reported as needing one', async () => {
    const site = await serve({ '/': shell('show(story)') });
    const { code, rows, log } = await scrape(site.url, { env: { PATH: tempFolder() } });
    expect([code, rows[0].columns.Error]).toEqual([1, expect.stringContaining('--browser')]);
    expect(log).toContain('[needs-browser]');
  });

  test('always passes a cookie check, and plain requests then carry its cookie', async () => {
    const site = await serve(({ url, headers }, response) => {
      if (headers.cookie === 'passed=1') return page(url, `<p>${story}</p>${links('/next')}`);
      response.statusCode = 503;
      return page(
        'Just a moment...',
        "<p>Checking your browser.</p><script>document.cookie = 'passed=1'; location.reload()</script>",
      );
    });
    const { rows } = await scrape(site.url, { params: 'render = always\ndepth = 1' });
    expect(rows.map(({ title }) => title)).toEqual(['/', '/next']);
    expect(site.paths()).toEqual(['/', '/', '/next']);
  });

  test('a windows-1251 page gives its encoding to its scripts', async () => {
    const privet = Buffer.from([0xcf, 0xf0, 0xe8, 0xe2, 0xe5, 0xf2]);
    const source = Buffer.concat([Buffer.from("app.textContent = '"), privet, Buffer.from("'")]);
    const site = await serve({ '/': appPage, '/app.js': script(source) });
    expect(texts(await scrape(site.url, { params: 'encoding = windows-1251' }))).toEqual(['Привет']);
  });

  test('a snapshot holds the image that a script added', async () => {
    const gif = Buffer.from('R0lGODlhAQABAAAAACwAAAAAAQABAAACAkQBADs=', 'base64');
    const site = await serve({
      '/': shell("show(story).append(Object.assign(new Image(), { src: '/a.gif' }))"),
      '/a.gif': gif,
    });
    const { rows } = await scrape(site.url, { params: 'content = snapshot' });
    expect(Object.values(rows[0].files)).toEqual([gif.toString('base64')]);
  });

  test('it works with no home folder, and leaves nothing in the temporary one', async () => {
    const site = await serve({ '/': shell('show(story)') });
    const temp = tempFolder();
    const env = { HOME: '/dev/null/none', XDG_CONFIG_HOME: '', DISPLAY: '', TMPDIR: temp };
    expect(texts(await scrape(site.url, { env }))).toEqual([story.trim()]);
    expect(readdirSync(temp)).toEqual([]);
  });
});

test("requests and WebSockets go through the server's proxy, trust --ca and carry the login", async () => {
  const site = await serve({
    '/': shell(`get('/data').then((data) => {
      new WebSocket('wss://' + location.host + '/live').onmessage = (event) => show(story + data + event.data);
    })`),
    '/data': ({ headers }) => (headers.authorization === `Basic ${btoa('ivan:pass')}` ? 'by request, ' : ''),
  });
  answerWebSockets(site.server, ({ headers }) => (headers.authorization ? 'by socket' : ''));
  const [secure, proxy] = [await startNginx(site.url), await startMicrosocks()];

  const result = await scrape(secure.url, {
    params: '[login]\nuser = ivan\npassword = pass',
    flags: ['--allow-host', '127.0.0.1', '--ca', secure.root.file],
    config: { proxy: { type: 2, host: proxy.host, port: proxy.port } },
  });
  expect(texts(result)).toEqual([`${story}by request, by socket`]);
  const connections = new Set(site.requests.map(({ headers }) => headers['x-connection'])).size + 1;
  expect(proxy.log().match(/connected to/g)).toHaveLength(connections);
});

describe('a bad page', () => {
  test('that loops for ever costs one retry and is reported, while one that never goes idle is read', async () => {
    const site = await serve({
      '/loop': shell('for (;;);'),
      '/busy': shell("show(story); setInterval(() => get('/poll'), 100)"),
      '/poll': '',
    });
    const { code, rows } = await scrape(`${site.url}/loop ${site.url}/busy`);
    expect(code).toBe(0);
    expect(rows).toMatchObject([{ text: story.trim() }, { columns: { Error: expect.stringContaining('hung') } }]);
    expect(site.paths().filter((path) => path === '/loop')).toHaveLength(2);
  });

  test('that stays a shell because its data is refused is no success', async () => {
    const site = await serve({ '/': shell("show('Loading…'); fetch('/data')") });
    const { code, rows } = await scrape(site.url);
    expect([code, rows[0].columns.Error]).toEqual([1, expect.stringContaining('/data: HTTP 404')]);
  });

  test.each(['tab', 'browser'])('whose %s dies costs one retry', async (victim) => {
    const browser = watchedBrowser();
    let asked = 0;
    const site = await serve({
      '/': shell("get('/data').then(show)"),
      '/data': () => {
        if (asked++) return story;
        const tabs = browser.processes().filter((words) => words.includes('--type=renderer'));
        for (const pid of victim === 'tab' ? tabs.map(([pid]) => pid) : browser.groups()) process.kill(pid, 'SIGKILL');
      },
    });
    expect(texts(await scrape(site.url, browser))).toEqual([story.trim()]);
    expect(site.paths()).toEqual(['/', '/data', '/', '/data']);
  });
});

test.each([
  ['a stop', (run) => run.stop(), 0],
  ['SIGKILL', (run) => run.child.kill('SIGKILL'), null],
])('no browser process outlives %s, even with a tab hung', async (_, end, code) => {
  const browser = watchedBrowser();
  const site = await serve({ '/': shell("get('/seen').then(() => { for (;;); })"), '/seen': '' });
  const run = startScraper(site.url, { ...browser, env: { TMPDIR: tempFolder() } });
  await expect.poll(site.paths, patiently).toContain('/seen');
  expect(browser.processes().length).toBeGreaterThan(2);

  end(run);
  expect(await run.finish()).toMatchObject({ code });
  await expect.poll(browser.processes, patiently).toEqual([]);
});

test('Edge is found on Windows, and nothing where none is installed', () => {
  const programs = tempFolder();
  expect(findBrowser({ PATH: programs }, 'linux')).toBeUndefined();
  const edge = join(programs, 'Microsoft/Edge/Application/msedge.exe');
  mkdirSync(dirname(edge), { recursive: true });
  writeFileSync(edge, '');
  expect(findBrowser({ 'ProgramFiles(x86)': programs }, 'win32')).toBe(edge);
});
