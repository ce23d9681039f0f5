// Runs a scraper on saved pages: the real engine, with no network, files or threads.
import type { Row } from '../engine/types.ts';
import type { Client } from '../net/types.ts';
import type { Cell } from '../protocol/types.ts';
import { untyped } from './define.ts';
import type { Params, Sections } from './params.ts';
import type { Columns, Scraper } from './types.ts';

export type SavedPage =
  string | Uint8Array | { status?: number; headers?: Record<string, string>; body: string | Uint8Array };

export interface Trial {
  /** By whole address. Any other address answers 404. */
  pages?: Record<string, SavedPage>;
  /** The URL box. The first of `pages` by default. */
  urls?: string[];
  /** The Parameters box. */
  params?: string;
}

export interface TrialResult<C extends Columns> {
  /** Dates are spelled `2024-03-05T18:46:00`, in UTC. */
  rows: { docurl: string; title: string; text: string; columns: { [Name in keyof C | 'Error']?: Cell } }[];
  /** The log's line for each page that failed. */
  failures: string[];
}

/** Rejects where the real run would fail. */
export async function testScraper<C extends Columns, P extends Params, S extends Sections>(
  scraper: Scraper<C, P, S>,
  { pages = {}, urls = Object.keys(pages).slice(0, 1), params = '' }: Trial = {},
): Promise<TrialResult<C>> {
  const { tryScraper } = await import('./trial.ts');
  const { rows, failures } = await tryScraper(untyped(scraper.definition), { urls, params, client: savedSite(pages) });
  const shown = ({ docurl, title, content, columns }: Row): TrialResult<C>['rows'][number] => ({
    docurl,
    title,
    text: Buffer.from(content).toString(),
    columns: columns as Record<keyof C, Cell>,
  });
  return { rows: rows.map(shown), failures };
}

function savedSite(pages: Record<string, SavedPage>): Pick<Client, 'send'> {
  const byUrl = new Map(Object.entries(pages).map(([url, page]) => [new URL(url).href, page]));
  return {
    async send({ url }) {
      const page = byUrl.get(url) ?? { status: 404, body: '' };
      const {
        status = 200,
        headers,
        body,
      } = typeof page === 'string' || page instanceof Uint8Array ? { body: page } : page;
      // A string is already decoded, whatever its <meta> says.
      const label =
        typeof body === 'string' ? { 'content-type': 'application/octet-stream; charset=utf-8' } : undefined;
      return { url, status, headers: { ...label, ...headers }, setCookies: [], body: Buffer.from(body) };
    },
  };
}
