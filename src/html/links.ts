import { percentEncodeAfterEncoding } from '@exodus/bytes/whatwg.js';
import { fullText } from './text.ts';
import { type Element, find, findAll, following, rawText } from './tree.ts';

/** What a page's addresses are read against. */
export interface PageAddress {
  /** The page's final URL. */
  url: string;
  /** The WHATWG name of the page's encoding. UTF-8 if absent. */
  encoding?: string;
}

/** A list's items each ask for the base, and finding that there is none takes a walk over the whole page. */
const baseHrefs = new WeakMap<Element, string>();

/** What relative links are resolved against: the first `<base href>`, or else the page's own URL. */
export function baseUrl(root: Element, pageUrl: string): string {
  const isBase = (element: Element): boolean => element.name === 'base' && element.attr('href') !== undefined;
  const href = baseHrefs.get(root) ?? find(root, isBase)?.attr('href') ?? '';
  baseHrefs.set(root, href);
  return (href && resolveUrl(href, pageUrl)) || pageUrl;
}

/** The http or https address that a browser would request for `href`, without its fragment, user name or password. */
export function resolveUrl(href: string, base: string, encoding?: string): string | undefined {
  const url = URL.parse(encodeQuery(withoutFragment(href), encoding), base);
  if (!url?.href.startsWith('http:') && !url?.href.startsWith('https:')) return undefined;
  if (url.href.includes('@')) url.username = url.password = '';
  return url.href;
}

/** The encoding that a page's queries and forms are sent in: its own, except that UTF-16 never is. */
export function outputEncoding(pageEncoding = 'utf-8'): string {
  return /^(?:utf-|replacement)/i.test(pageEncoding) ? 'utf-8' : pageEncoding;
}

function withoutFragment(href: string): string {
  const hashAt = href.indexOf('#');
  return hashAt < 0 ? href : href.slice(0, hashAt);
}

/** `URL` knows only UTF-8, which is right for the path. A browser sends the query in the page's encoding. */
function encodeQuery(href: string, pageEncoding?: string): string {
  const queryAt = href.indexOf('?');
  if (queryAt < 0) return href;
  const encoding = outputEncoding(pageEncoding);
  if (encoding === 'utf-8') return href;
  const query = href.slice(queryAt).replace(/[^ -~\t\n\r]+/g, (run) => percentEncodeAfterEncoding(encoding, run, ''));
  return href.slice(0, queryAt) + query;
}

/** The distinct addresses that a page links to or shows in frames, in order, except those that log out. */
export function findLinks(root: Element, { url, encoding }: PageAddress): string[] {
  const hrefs = new Set<string>();
  let baseHref: string | undefined;
  for (let node = root.first; node; node = following(node, root)) {
    if (node.isText || !node.attrs) continue;
    const { name } = node;
    if (name === 'a' || name === 'area') {
      const href = withoutFragment(node.attr('href') ?? '');
      if (href && !hrefs.has(href) && !saysLogout(node)) hrefs.add(href);
    } else if (name === 'iframe' || name === 'frame') hrefs.add(node.attr('src') ?? '');
    else if (name === 'base') baseHref ??= node.attr('href');
  }
  const resolve = linkResolver((baseHref && resolveUrl(baseHref, url)) || url, encoding);
  const links = new Set<string>();
  for (const href of hrefs) links.add(href && resolve(href));
  links.delete('');
  return [...links];
}

/** A site's menus repeat on every page, and parsing a URL costs several times more than looking it up. */
const resolvedLinks = new Map<string, string>();
const maxResolvedLinks = 20_000;
const maxRememberedChars = 300;

/** Resolves the links of one page. One that is not to be followed gives an empty string. */
function linkResolver(base: string, encoding = 'utf-8'): (href: string) => string {
  const [site, folder, page] = ['/', './', ''].map((part) => `${encoding} ${resolveUrl(part, base)} `);
  return (href) => {
    // The key holds only as much of the base as the link depends on, so that other pages share it.
    const key = (/^(?:\/|https?:\/\/)/.test(href) ? site : /^[\w.][^:]*$/.test(href) ? folder : page) + href;
    let link = resolvedLinks.get(key);
    if (link !== undefined) return link;
    link = resolveUrl(href, base, encoding) ?? '';
    if (logoutAddress.test(link)) link = '';
    if (resolvedLinks.size >= maxResolvedLinks) resolvedLinks.clear();
    if (key.length <= maxRememberedChars) resolvedLinks.set(key, link);
    return link;
  };
}

/** A whole path segment, parameter name or action, so that `/blog/how-to-logout` and `?q=logout` are still read. */
const logoutAddress =
  /(?:[/?&;]|[?&;](?:a|act|action|cmd|do|go|mode?|op|page|r|route|task|view)=(?:\w{1,20}(?:[./]|%2F))?)(?:(?:do|user|account)[-_]?)?(?:log|sign)[-_]?(?:out|off)(?:\.\w{2,6})?(?:$|[/?&;=])/i;

const logoutWords =
  /^[\s[(]*(?:(?:log|sign)[ -]?(?:out|off)|вы(?:йти|ход)(?: из (?:аккаунта|системы|профиля|(?:личного )?кабинета|уч[её]тной записи))?|завершить сеанс|вийти|abmelden|(?:se )?déconne(?:xion|cter)|cerrar sesión)(?:\s*[[(][^\])]+)?[\s\])]*$/i;
const maxLogoutChars = 100;

function saysLogout(link: Element): boolean {
  let node = link.first;
  // The words come first or after an icon, so a few steps are enough.
  for (let steps = 0; node && steps < 8; steps++, node = following(node, link)) {
    const words = node.isText && node.data.trim();
    if (words) return words.length < maxLogoutChars && logoutWords.test(words) && logoutWords.test(rawText(link));
  }
  return logoutWords.test((link.attr('title') ?? link.attr('aria-label') ?? '').slice(0, maxLogoutChars));
}

const feedType = /^\s*application\/(?:(?:rss|atom|rdf)\+xml|feed\+json)/i;
const feedAddress = /(?:\/(?:rss|atom|feed)2?(?:\/|\.(?:xml|php|json))?|\.(?:rss|atom))(?:$|\?)/i;

/** The feeds that a page declares, or else those that it links to. Feeds of comments hold no pages of their own. */
export function findFeeds(root: Element, { url, encoding }: PageAddress): string[] {
  const base = baseUrl(root, url);
  const addresses = (elements: Element[]): string[] =>
    elements.flatMap((element) => resolveUrl(element.attr('href') ?? '', base, encoding) ?? []);
  const declared = findAll(root, (element) => element.name === 'link' && feedType.test(element.attr('type') ?? ''));
  const feeds = declared.length
    ? declared
    : findAll(root, (element) => element.name === 'a' && feedAddress.test(element.attr('href') ?? ''));
  return [...new Set(addresses(feeds))].filter((feed) => !/\/comments\/feed\b|[?&]feed=comments/.test(feed));
}

/** Nobody reads a page that leaves this soon, whatever it holds. */
const unreadSeconds = 1;
const maxStubSeconds = 30;
const maxStubChars = 400;
/** It stands in the head or in a small page, so the rest of a large one is not searched. */
const refreshWithinNodes = 600;

/** Where a page leads if it exists only to send its reader on, by `<meta http-equiv="refresh">` or that `header`. */
export function refreshTarget(root: Element, { url, encoding }: PageAddress, header?: string): string | undefined {
  const candidates = [{ content: header ?? '', isInNoscript: false }, ...metaRefreshes(root).slice(0, 2)];
  for (const { content, isInNoscript } of candidates) {
    const { seconds, href } = readRefresh(content);
    if (!href || seconds > maxStubSeconds) continue;
    // In `<noscript>` it usually leads to "please enable JavaScript", unless a script goes to the same place.
    if (isInNoscript && !find(root, (element) => element.name === 'script' && goesTo(element, href))) continue;
    if ((isInNoscript || seconds > unreadSeconds) && fullText(root).length > maxStubChars) continue;
    const target = resolveUrl(href, baseUrl(root, url), encoding);
    if (target && target !== withoutFragment(url)) return target;
  }
  return undefined;
}

function metaRefreshes(root: Element): { content: string; isInNoscript: boolean }[] {
  const found = [];
  let node = root.first;
  for (let steps = 0; node && steps < refreshWithinNodes; steps++, node = following(node, root)) {
    if (node.isText || node.name !== 'meta' || node.attr('http-equiv')?.trim().toLowerCase() !== 'refresh') continue;
    found.push({ content: node.attr('content') ?? '', isInNoscript: node.parent?.name === 'noscript' });
  }
  return found;
}

function readRefresh(content: string): { seconds: number; href?: string } {
  const [, seconds, rest = ''] = /^([\d.]+)[\s;,]+(?:url\s*=\s*)?(.*)/is.exec(content.trim()) ?? [];
  const quote = /^['"]/.exec(rest)?.[0];
  return { seconds: Number(seconds), href: quote ? rest.split(quote)[1] : rest };
}

function goesTo(script: Element, href: string): boolean {
  const code = rawText(script);
  return code.includes('location') && code.includes(href);
}
