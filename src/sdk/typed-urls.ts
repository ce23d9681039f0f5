// The URL box, as requests.
import { unescape as decodePercents } from 'node:querystring';
import { holdsSecret } from '../engine/secrets.ts';
import type { Login } from '../engine/session.ts';
import type { Pulse, Request } from '../engine/types.ts';
import { expandRanges, hasRange } from '../frontier/ranges.ts';
import { cleanUrl, typedUrl } from '../frontier/urls.ts';
import { dateWriter } from '../values/write-date.ts';
import { secretInAddress } from './requests.ts';

export interface Typed {
  requests: Request[];
  /** Their origins, each with a final slash. */
  origins: Set<string>;
  /** Words that are no address. */
  refused: string[];
  /** From `https://user:password@site/`, by address. */
  logins: [string, Login][];
}

export function readTypedUrls(words: string[], pulse: Pulse): Typed {
  const typed: Typed = { requests: [], origins: new Set(), refused: [], logins: [] };
  for (const word of words) {
    if (holdsSecret(word)) throw secretInAddress();
    const isRange = hasRange(word);
    let first: string | undefined;
    for (const text of expandRanges(word, (day, pattern) => dateWriter({ pattern })(day))) {
      pulse();
      const parsed = typedUrl(text);
      if (!parsed) continue;
      const login = { user: decodePercents(parsed.username), password: decodePercents(parsed.password) };
      parsed.username = parsed.password = parsed.hash = '';
      const url = parsed.href;
      if (login.user && !first) typed.logins.push([url, login]);
      first ??= cleanUrl(url);
      typed.origins.add(`${parsed.origin}/`);
      typed.requests.push({ url, list: isRange ? first : undefined });
    }
    if (!first) typed.refused.push(word.replace(/\/\/[^/]*@/, '//'));
  }
  return typed;
}
