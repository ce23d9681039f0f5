// A run from its typed URLs to its verdict, whoever hosts it: PolyAnalyst or a test.
import { Crawl, type CrawlParts } from '../engine/crawl.ts';
import type { Secrets } from '../engine/secrets.ts';
import { Session } from '../engine/session.ts';
import type { Tally } from '../engine/tally.ts';
import { Scope } from '../frontier/scope.ts';
import { siteOf } from '../frontier/urls.ts';
import { UserError } from '../messages/text.ts';
import { crawlSettings } from './crawl-settings.ts';
import { readIdentities } from './identities.ts';
import type { Prepared } from './prepare.ts';
import { atPlace } from './read-params.ts';
import { readTypedUrls } from './typed-urls.ts';

export interface ScrapeParts extends Pick<CrawlParts, 'runner' | 'sink' | 'tally' | 'log' | 'onlyNew' | 'pulse'> {
  urls: string[];
  maxRows: number;
  secrets: Secrets;
}

export interface Scrape {
  /** How many pages are known and not yet done. */
  backlog(): number;
  /** Rejects with the cause if the run fails. */
  run(): Promise<void>;
}

/** Checks all that can be checked before the first request. */
export async function openScrape(prepared: Prepared, parts: ScrapeParts): Promise<Scrape> {
  const { handlers, parameters, rules, onFailure } = prepared;
  const { urls, secrets, tally, log } = parts;
  if (!urls.length && !handlers.start) {
    throw new UserError({ en: 'No URL is given in "url".', ru: 'Не задан ни один адрес (ключ «url»).' });
  }
  for (const [name, place] of Object.entries(parameters.main.places)) {
    const value = parameters.main.values[name];
    if (place && typeof value === 'string') atPlace(place, name, () => secrets.reveal(value));
  }
  const typed = readTypedUrls(urls, parts.pulse);
  const typedSites = [...new Set([...typed.origins].map((origin) => siteOf(origin)))];
  const session = new Session(readIdentities(parameters, typedSites, secrets), secrets);
  for (const origin of typed.origins) session.addTyped(origin);
  for (const [url, login] of typed.logins) session.addLogin(url, login);

  const settings = crawlSettings(prepared, parts.maxRows);
  const crawl = new Crawl({ ...parts, settings, session, onFailure, scope: await Scope.open(settings.reach) });
  const start = async (): Promise<void> => {
    if (handlers.start) return handlers.start((await import('./start.ts')).startOf(urls, crawl, session, rules));
    for (const request of typed.requests.splice(0)) crawl.addTyped(request);
    for (const word of typed.refused) crawl.refuseTyped(word);
  };
  return {
    backlog: () => crawl.backlog,
    async run() {
      await crawl.run(start);
      checkGotPage(tally);
      const { counts, reasons } = tally;
      await handlers.finish?.({ counts, reasons, info: (text) => log.info(text), warn: (text) => log.warn(text) });
    },
  };
}

function checkGotPage({ pages, firstFailure }: Tally): void {
  if (pages || !firstFailure) return;
  throw new UserError({
    en: `No page could be read. ${firstFailure.en}`,
    ru: `Не удалось получить ни одной страницы. ${firstFailure.ru}`,
  });
}
