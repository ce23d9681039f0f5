// Gets one page by running the ready scraper, so the guard, logins, proxies and rendering are those of a run.
import { allowTypedHosts, readyScraper } from '../cli/ready-scraper.ts';
import { prepareJob } from '../host/job.ts';
import { describeExit, launch } from '../host/launch.ts';
import { OutputFolder } from '../host/output-folder.ts';
import { makeScratch, removeScratch } from '../host/scratch.ts';
import { inBoth, type Lang, UserError } from '../messages/text.ts';
import type { Doc } from '../protocol/types.ts';
import { fetchingParams } from './parameters.ts';

export interface PageRequest {
  url: string;
  /** Only those that say how to reach the page are used. */
  params: string;
  /**
   * Asks for the card that the page's first item opens. It is reached through the list, since an address that a
   * site gave must not get what a typed one does: the headers, the login and a pass through the guard.
   */
  isCard: boolean;
  lang: Lang;
  /** The administrator's flags. */
  flags: string[];
  signal: AbortSignal;
}

export async function fetchPage(request: PageRequest, content: 'html' | 'snapshot'): Promise<Doc> {
  const { url, lang, flags, signal } = request;
  const params = `${fetchingParams(request.params, request.isCard)}\n[DEFAULT]\ncontent = ${content}\nconcurrency = 1`;
  const folder = makeScratch();
  const files = prepareJob(folder, { url, params, maxRows: 1 });
  const scraper = launch(readyScraper([...flags, '--lang', lang, ...allowTypedHosts(url)]), [files.config]);
  signal.addEventListener('abort', scraper.kill);
  try {
    const exit = await scraper.exit;
    const [doc] = [...new OutputFolder(files).take()].flatMap(({ docs }) => docs) as unknown as Doc[];
    const failure = doc?.columns.Error;
    if (failure) throw new UserError(inBoth(() => `${doc.docurl}: ${failure}`));
    if (doc) return doc;
    if (exit.code !== 0) throw new UserError(exit.stderr ? inBoth(() => exit.stderr) : describeExit(exit));
    throw new UserError({ en: `${url} gave no page.`, ru: `По адресу ${url} не получено ни одной страницы.` });
  } finally {
    signal.removeEventListener('abort', scraper.kill);
    removeScratch(folder);
  }
}
