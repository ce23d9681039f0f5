// The `include` and `exclude` parameters: substrings, with `*` for anything.
import { unescape as decodePercents } from 'node:querystring';
import { domainToUnicode } from 'node:url';

/** Tests an address both as it is sent and as a browser shows it, so a pattern may be typed either way. */
export function urlMatcher(patterns: readonly string[]): (url: string) => boolean {
  const pieces = patterns.map((pattern) => pattern.toLowerCase().split('*'));
  const matches = (text: string): boolean => pieces.some((parts) => holdsInOrder(text, parts));
  return (url) => matches(url.toLowerCase()) || (/%|xn--/.test(url) && matches(shown(url).toLowerCase()));
}

function shown(url: string): string {
  return decodePercents(url.replace(/(?<=^https?:\/\/)[^/:]+/, (host) => domainToUnicode(host)));
}

function holdsInOrder(text: string, parts: string[]): boolean {
  let from = 0;
  for (const part of parts) {
    const at = text.indexOf(part, from);
    if (at < 0) return false;
    from = at + part.length;
  }
  return true;
}
