import { clickRequest } from '../html/forms.ts';
import { baseUrl, resolveUrl } from '../html/links.ts';
import { Element } from '../html/tree.ts';
import type { NewRequest } from '../sdk/types.ts';
import { JsonPart, lineOf, type Match } from './query.ts';
import type { Source } from './source.ts';

/** Where a match of `open` or `next` leads: it is something to click, or an address written out. */
export function requestOf(match: Match, source: Source): NewRequest | undefined {
  const { root, url, encoding } = source;
  const clicked = match instanceof Element && clickRequest(root as Element, match, source);
  if (clicked) return clicked;
  if (match instanceof JsonPart && typeof match.value !== 'string') return undefined;
  const written = lineOf(match);
  // An element's text is seldom an address: on the last page it is just "Next".
  if (!/^[^#]/.test(written) || (match instanceof Element && !/^https?:\/\//.test(written))) return undefined;
  const target = resolveUrl(written, root instanceof Element ? baseUrl(root, url) : url, encoding);
  return target ? { url: target } : undefined;
}
