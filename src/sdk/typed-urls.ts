// The URL box, as requests.
import { unescape as decodePercents } from 'node:querystring';
import type { Login } from '../engine/session.ts';
import type { Request } from '../engine/types.ts';
import { expandRanges } from '../frontier/ranges.ts';
import { cleanUrl, typedUrl } from '../frontier/urls.ts';
import { dateWriter } from '../values/write-date.ts';

export interface Typed {
  requests: Request[];
  /** Words that are no address. */
  refused: string[];
  /** From `https://user:password@site/`, by address. */
  logins: [string, Login][];
}

export function readTypedUrls(words: string[]): Typed {
  const typed: Typed = { requests: [], refused: [], logins: [] };
  for (const word of words) {
    const urls = [...expandRanges(word, (day, pattern) => dateWriter({ pattern })(day))].flatMap(
      (text) => typedUrl(text) ?? [],
    );
    const [first] = urls;
    if (!first) {
      typed.refused.push(word.replace(/\/\/[^/]*@/, '//'));
      continue;
    }
    const login = { user: decodePercents(first.username), password: decodePercents(first.password) };
    if (login.user) typed.logins.push([bare(first), login]);
    const list = urls.length > 1 ? cleanUrl(bare(first)) : undefined;
    for (const url of urls) typed.requests.push({ url: bare(url), list });
  }
  return typed;
}

const bare = (url: URL): string => url.origin + url.pathname + url.search;
