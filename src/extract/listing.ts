// Feeds and sitemaps: lists of pages. Real ones are often cut short or not well formed, so nothing here is strict.
import { Parser } from 'htmlparser2';
import { resolveUrl } from '../html/links.ts';
import { parseHtml } from '../html/parse.ts';
import { cleanLine, fullText, lineText } from '../html/text.ts';
import { childElements, Element, rawText } from '../html/tree.ts';
import { readDate } from '../values/read-date.ts';
import type { IsoDate } from '../values/types.ts';

export interface ListingEntry {
  url: string;
  /** When the page was published or, in a sitemap that says no more, last changed. */
  date?: IsoDate;
  title?: string;
  author?: string;
  /** The fullest text that a feed gives, without markup. */
  text?: string;
}

export interface Listing {
  /** The entries of an `index` are sitemaps. */
  kind: 'feed' | 'sitemap' | 'index';
  entries: ListingEntry[];
}

/** Reads RSS, Atom, RDF, JSON Feed and sitemaps in XML or plain text. Anything else gives `undefined`. */
export function readListing(text: string, url: string): Listing | undefined {
  const source = text.trimStart();
  if (source.startsWith('<')) return readXml(source, url);
  return source.startsWith('{') ? readJsonFeed(source, url) : readUrlList(source);
}

const formats = new Map<string, { kind: Listing['kind']; entryName: string }>([
  ['rss', { kind: 'feed', entryName: 'item' }],
  ['rdf', { kind: 'feed', entryName: 'item' }],
  ['feed', { kind: 'feed', entryName: 'entry' }],
  ['urlset', { kind: 'sitemap', entryName: 'url' }],
  ['sitemapindex', { kind: 'index', entryName: 'sitemap' }],
]);

/** Builds a tree for one entry at a time, as a sitemap may run to 50 MB. */
function readXml(xml: string, url: string): Listing | undefined {
  const [, prefix = '', rootName = ''] = /<([\w-]+:)?([a-z][\w-]*)/i.exec(withoutComments(xml.slice(0, 65_536))) ?? [];
  const format = formats.get(rootName.toLowerCase());
  if (!format) return undefined;
  const ownPrefix = /^rdf$/i.test(rootName) ? '' : prefix.toLowerCase();
  const entries: ListingEntry[] = [];
  const root = new Element('#document');
  let open = root;
  let entry: Element | undefined;
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        const element = new Element(ownPrefix && name.startsWith(ownPrefix) ? name.slice(ownPrefix.length) : name);
        element.attrs = Object.entries(attributes).flat();
        // Outside an entry nothing is kept but the way up, for `xml:base`.
        if (entry) open.append(element);
        else element.parent = open;
        if (!entry && element.name === format.entryName) entry = element;
        open = element;
      },
      ontext(data) {
        if (entry) open.appendText(data);
      },
      onclosetag(_, implied) {
        if (open === entry) {
          const read = format.kind === 'feed' ? feedEntry(entry, url) : sitemapEntry(entry, url);
          if (read && (!implied || !ended)) entries.push(read);
          entry = undefined;
        }
        open = open.parent ?? root;
      },
    },
    { xmlMode: true, lowerCaseTags: true },
  );
  let ended = false;
  parser.write(xml);
  // An entry still open at the end was cut off, perhaps in the middle of its address.
  ended = true;
  parser.end();
  return { kind: format.kind, entries };
}

const withoutComments = (xml: string): string => xml.replace(/<!--.*?(?:-->|$)/gs, '');

/** The first child with any text, trying `names` in order. */
function child(parent: Element | undefined, ...names: string[]): Element | undefined {
  for (const name of names) {
    for (let node = parent?.first; node; node = node.next) {
      if (!node.isText && node.name === name && rawText(node).trim()) return node;
    }
  }
  return undefined;
}

function childText(parent: Element | undefined, ...names: string[]): string | undefined {
  const element = child(parent, ...names);
  return element && rawText(element).trim();
}

const toDate = (text?: string): IsoDate | undefined => (text ? readDate(text) : undefined);

function sitemapEntry(entry: Element, sitemapUrl: string): ListingEntry | undefined {
  const href = childText(entry, 'loc');
  const url = href && resolveUrl(mendAmpersands(href), sitemapUrl);
  if (!url) return undefined;
  const news = child(entry, 'news:news', 'n:news');
  const date = toDate(childText(news, 'news:publication_date', 'n:publication_date') ?? childText(entry, 'lastmod'));
  return { url, date };
}

/** Generators escape an address and then wrap it in CDATA as well. */
const mendAmpersands = (href: string): string => href.replace(/&(?:amp|#0?38);/g, '&');

function feedEntry(entry: Element, feedUrl: string): ListingEntry | undefined {
  const url = entryUrl(entry, feedUrl);
  if (!url) return undefined;
  const title = child(entry, 'title', 'dc:title');
  const author = child(entry, 'dc:creator', 'author');
  const content = child(
    entry,
    'yandex:full-text',
    'content:encoded',
    'turbo:content',
    'content',
    'description',
    'summary',
  );
  return {
    url,
    date: toDate(childText(entry, 'pubdate', 'published', 'dc:date', 'issued', 'updated', 'atom:updated', 'modified')),
    title: title && cleanLine(readable(title)),
    author: author && authorName(childText(author, 'name') ?? rawText(author)),
    text: content && readable(content),
  };
}

/** The article's own address. A guid comes late, since some feeds give all their items the same one. */
function entryUrl(entry: Element, feedUrl: string): string | undefined {
  const children = childElements(entry);
  const links = children.filter((element) => /^(?:atom:|a10:)?link$/.test(element.name) && element.attr('href'));
  const alternates = links.filter((link) => (link.attr('rel') ?? 'alternate') === 'alternate');
  const guid = child(entry, 'guid', 'id');
  const guidIsAddress = guid?.attr('isPermaLink') !== 'false' && /^https?:/i.test(childText(entry, 'guid', 'id') ?? '');
  const source =
    child(entry, 'feedburner:origlink', 'link') ??
    alternates.find((link) => (link.attr('type') ?? 'html').includes('html')) ??
    alternates[0] ??
    (guidIsAddress ? guid : undefined) ??
    children.find((element) => element.name === 'enclosure' || element.attr('rel') === 'enclosure');
  const href = source ? (source.attr('href') ?? source.attr('url') ?? rawText(source)) : entry.attr('rdf:about');
  return href && resolveUrl(mendAmpersands(href), xmlBase(source ?? entry, feedUrl));
}

const maxBaseSteps = 8;

function xmlBase(element: Element, feedUrl: string): string {
  const bases: string[] = [];
  for (let at: Element | null = element; at && bases.length < maxBaseSteps; at = at.parent) {
    bases.push(at.attr('xml:base') ?? '');
  }
  return bases.reduceRight((base, href) => (href && resolveUrl(href, base)) || base, feedUrl);
}

/** A field's text, whether it holds plain text, escaped HTML or real elements. */
function readable(field: Element): string {
  if (childElements(field).length) return fullText(field);
  const text = rawText(field);
  const isHtml = field.attr('type') !== 'text' && /<(?:\/[a-z]|br\b|img\b|p>)|&#?\w{2,8};/i.test(text);
  return isHtml ? fullText(parseHtml(text)) : text.split('\n').map(cleanLine).filter(Boolean).join('\n');
}

/** RSS writes an author as `anna@example.com (Anna Orlova)`. */
function authorName(text: string): string {
  const line = lineText(parseHtml(text));
  return /^[^\s@]+@\S+ \((.+)\)$/.exec(line)?.[1] ?? line;
}

function readJsonFeed(json: string, feedUrl: string): Listing | undefined {
  if (!json.includes('jsonfeed.org')) return undefined;
  let feed: { version?: unknown; items?: unknown };
  try {
    feed = JSON.parse(json);
  } catch {
    return undefined;
  }
  if (!asString(feed.version)?.includes('jsonfeed.org') || !Array.isArray(feed.items)) return undefined;
  const entries = feed.items.flatMap((item): ListingEntry[] => {
    const href = asString(item?.url) ?? asString(item?.external_url) ?? asString(item?.id)?.match(/^https?:.*/)?.[0];
    const url = href && resolveUrl(href, feedUrl);
    if (!url) return [];
    const html = asString(item.content_html);
    const date = toDate(asString(item.date_published) ?? asString(item.date_modified));
    const text = html ? fullText(parseHtml(html)) : (asString(item.content_text) ?? asString(item.summary));
    return [
      { url, date, text, title: asString(item.title), author: asString((item.authors?.[0] ?? item.author)?.name) },
    ];
  });
  return { kind: 'feed', entries };
}

const asString = (value: unknown): string | undefined => (typeof value === 'string' && value ? value : undefined);

/** A sitemap in plain text: an address on each line, with at most comments between them. */
function readUrlList(text: string): Listing | undefined {
  const entries: ListingEntry[] = [];
  for (const [line] of text.matchAll(/[^\s][^\r\n]*/g)) {
    if (line.startsWith('#')) continue;
    const url = /^https?:\/\/\S+\s*$/i.test(line) && resolveUrl(line, line);
    if (!url) return undefined;
    entries.push({ url });
  }
  return entries.length ? { kind: 'sitemap', entries } : undefined;
}
