// What `polyscrape doctor` looks at. Nothing here reaches beyond this machine.
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import tls from 'node:tls';
import { findBrowser } from '../browser/find-browser.ts';
import { defaultStateDir } from '../engine/memory/memory.ts';
import { sampleHost, sampleTitle, serveSample } from '../host/check/sample-site.ts';
import { callFlag, parseFeatures } from '../host/describe.ts';
import { describeExit } from '../host/launch.ts';
import { Run } from '../host/run.ts';
import { explain, type Message, UserError } from '../messages/text.ts';
import { readCertificates } from '../net/certificates.ts';
import { spellEndpoint } from '../net/hosts.ts';
import { proxyFromEnv } from '../net/proxy-settings.ts';
import { readBytes } from '../protocol/text-file.ts';
import { readyScraper as definition } from '../recipe/ready-scraper.ts';
import { untyped } from '../sdk/define.ts';
import { chosenLang, type Flags } from '../sdk/flags.ts';
import { readIdentities } from '../sdk/identities.ts';
import { readParams } from '../sdk/read-params.ts';
import { readRegistered, recipeLayer } from '../sdk/registration.ts';
import { readSecrets } from '../sdk/secrets-file.ts';
import { readyScraper } from './ready-scraper.ts';
import type { Mark } from './terminal.ts';

export interface Result {
  mark: Mark;
  detail: Message | string;
}

export interface Examination {
  title: Message;
  /** Gets the administrator's flags, read and as words. Throwing fails it. */
  run(flags: Flags, words: string[]): Result | Promise<Result>;
}

export const examinations: Examination[] = [
  { title: { en: 'Node', ru: 'Node' }, run: node },
  { title: { en: 'Temporary folder', ru: 'Временная папка' }, run: () => writable(tmpdir()) },
  { title: { en: 'State folder', ru: 'Папка only_new' }, run: stateFolder },
  { title: { en: 'Certificates', ru: 'Сертификаты' }, run: certificates },
  { title: { en: 'Proxy', ru: 'Прокси' }, run: proxy },
  { title: { en: 'Browser', ru: 'Браузер' }, run: browser },
  { title: { en: 'Self-test', ru: 'Пробный запуск' }, run: selfTest },
];

const ok = (detail: Message | string): Result => ({ mark: 'ok', detail });

function node(): Result {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major > 20 || (major === 20 && minor >= 19)) return ok(`${process.version}, ${process.execPath}`);
  throw new UserError({ en: `${process.version} is older than 20.19.`, ru: `Версия ${process.version} старше 20.19.` });
}

function writable(folder: string): Result {
  mkdirSync(folder, { recursive: true });
  rmSync(mkdtempSync(join(folder, 'polyscrape-')), { recursive: true });
  return ok(folder);
}

function stateFolder(flags: Flags): Result {
  try {
    return writable(flags['state-dir'] ?? defaultStateDir());
  } catch (error) {
    const { en, ru } = explain(error);
    const detail = {
      en: `${en}. only_new needs a writable folder: name one with --state-dir.`,
      ru: `${ru}. Для only_new нужна папка с правом записи: укажите её флагом --state-dir.`,
    };
    return { mark: flags['state-dir'] ? 'fail' : 'warn', detail };
  }
}

function certificates({ ca = [] }: Flags): Result {
  const added = ca.flatMap((file) => readCertificates(readBytes(file, { en: 'The file', ru: 'Файл' }), file)).length;
  const built = tls.rootCertificates.length;
  const system = (tls as { getCACertificates?(store: string): string[] }).getCACertificates?.('system').length ?? 0;
  return ok({
    en: `${built} roots from Node, ${system} from the system, ${added} from --ca`,
    ru: `корневых в Node: ${built}, в системе: ${system}, из --ca: ${added}`,
  });
}

function proxy(): Result {
  const servers = (['http', 'https'] as const).flatMap((scheme) => {
    const server = proxyFromEnv(scheme, process.env);
    return server ? [`${scheme} → ${server.kind}://${spellEndpoint(server)}`] : [];
  });
  const found = servers.join(', ');
  return ok({
    en: `${found || 'none in the environment'}; a proxy set in PolyAnalyst comes first`,
    ru: `${found || 'в окружении не задан'}; прокси из настроек PolyAnalyst имеет приоритет`,
  });
}

async function browser(flags: Flags, words: string[]): Promise<Result> {
  const path = flags.browser ?? findBrowser();
  if (!path) {
    const detail = {
      en: 'None found. Only scripted pages need one: install Edge, Chrome or Chromium, or name it with --browser.',
      ru: 'Не найден. Нужен только для страниц со скриптами: установите Edge, Chrome или Chromium либо укажите --browser.',
    };
    return { mark: 'warn', detail };
  }
  try {
    await scrapeSample(['--browser', path, '--lang', chosenLang(words)], 'render = always');
    return ok(path);
  } catch (error) {
    const { en, ru } = explain(error);
    return { mark: flags.browser ? 'fail' : 'warn', detail: { en: `${path}: ${en}`, ru: `${path}: ${ru}` } };
  }
}

async function selfTest(flags: Flags, words: string[]): Promise<Result> {
  const { exit, bytes } = await callFlag(readyScraper(words), '--features');
  if (exit.code !== 0) throw new UserError(describeExit(exit));
  const registered = await readRegistered(flags, chosenLang(words));
  readIdentities(
    readParams([recipeLayer(registered)], untyped(definition), { partial: true }),
    [],
    readSecrets(flags.secrets),
  );
  // A recipe is for its own site, and a queue needs its workers, so the sample is scraped without them.
  await scrapeSample(['--lang', registered.lang], '');
  const { length } = parseFeatures(bytes).columns;
  return ok({
    en: `declared ${length} columns and scraped a page on loopback`,
    ru: `объявлено колонок: ${length}, локальная страница собрана`,
  });
}

async function scrapeSample(flags: string[], params: string): Promise<void> {
  const site = await serveSample();
  const job = { url: site.url, params, env: { no_proxy: sampleHost, NO_PROXY: sampleHost } };
  const run = new Run(readyScraper([...flags, '--allow-host', sampleHost]), job);
  try {
    const { error } = await run.ended;
    if (error) throw new UserError(error);
    if (run.rows.count !== 1 || run.rows.get(0).title !== sampleTitle) {
      throw new UserError({ en: 'The sample page gave a wrong row.', ru: 'Пробная страница дала неверную строку.' });
    }
  } finally {
    site.close();
    await run.dispose();
  }
}
