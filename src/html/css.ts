import { legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding.js';
import { outputEncoding, resolveUrl } from './links.ts';

export interface CssFile {
  bytes: Uint8Array;
  mime: string;
  charset?: string;
  /** Where the file was found, if a redirect led elsewhere. */
  url?: string;
}

/** A `url()` or an `@import` of a file on the web. */
export interface CssReference {
  url: string;
  isImport: boolean;
}

/** A style sheet's text, by its byte order mark, its header or its `@charset`. */
export function decodeCss(bytes: Uint8Array, charset?: string): string {
  const declared = /^@charset "([\w-]+)"/.exec(String.fromCharCode(...bytes.subarray(0, 64)))?.[1];
  const encoding = normalizeEncoding(charset ?? '') ?? outputEncoding(normalizeEncoding(declared ?? '') ?? undefined);
  return legacyHookDecode(bytes, encoding).replace(/^@charset "[\w-]+"/, '@charset "utf-8"');
}

// Comments and strings are matched too, so that a `url(` inside them is passed over. Every branch may end at the
// end of the text, so none fails after a long search.
const quoted = String.raw`"(?:[^"\\\n]+|\\.)*"?|'(?:[^'\\\n]+|\\.)*'?`;
const tokens = new RegExp(
  String.raw`/\*.*?(?:\*/|$)|(@import\s*|@namespace\s+(?:[\w-]+\s+)?)?(?:\burl\(\s*(?:(${quoted})\s*|((?:[^)\\]+|\\.)*))\)?|(${quoted}))`,
  'gis',
);

/** Puts what `replace` gives in place of each address in `css`. */
export function rewriteCss(css: string, base: string, replace: (reference: CssReference) => string): string {
  return css.replace(tokens, (token, rule = '', quotedUrl?: string, bareUrl?: string, string?: string) => {
    const isImport = /^@import/i.test(rule);
    const written = bareUrl?.trim() ?? (quotedUrl ?? (isImport ? string : undefined))?.slice(1, -1);
    // `url(#shadow)` names an element of the page, and a namespace is only a name.
    if (!written || written.startsWith('#') || (rule && !isImport)) return token;
    const url = resolveUrl(unescapeCss(written), base);
    if (!url) return token;
    const address = replace({ url, isImport }).replace(/["\\]/g, encodeURIComponent);
    return `${isImport ? '@import ' : ''}url("${address}")`;
  });
}

function unescapeCss(text: string): string {
  return text.replace(/\\(?:([\da-f]{1,6})\s?|(.))/gi, (_, hex?: string, char = '') =>
    hex ? String.fromCodePoint(Math.min(Number.parseInt(hex, 16), 0x10ffff)) : char,
  );
}

const maxImportDepth = 5;
const maxFiles = 300;
const maxInlinedChars = 32 * 1024 * 1024;

/**
 * A style sheet that needs no other file: its images, fonts and imports become `data:` addresses.
 * One that `fetch` does not give, or that is past the limits, keeps its full address.
 */
export function inlineCss(
  css: string,
  url: string,
  fetch: (url: string) => Promise<CssFile | undefined>,
): Promise<string> {
  const files = new Map<string, Promise<CssFile | undefined>>();
  let importsLeft = maxFiles;

  async function dataUrl({ url, isImport }: CssReference, importers: string[]): Promise<string | undefined> {
    // Browsers ignore an import that closes a circle.
    if (isImport && importers.includes(url)) return 'data:text/css,';
    if (isImport && (importers.length > maxImportDepth || importsLeft-- <= 0)) return undefined;
    if (!files.has(url) && files.size < maxFiles) files.set(url, fetch(url));
    const file = await files.get(url);
    if (!file) return undefined;
    if (!isImport) return asDataUrl(/^[\w.+-]+\/[\w.+-]+/.exec(file.mime)?.[0] ?? '', file.bytes);
    const sheet = await inline(decodeCss(file.bytes, file.charset), file.url ?? url, [...importers, url]);
    return asDataUrl('text/css;charset=utf-8', Buffer.from(sheet));
  }

  async function inline(sheet: string, base: string, importers: string[]): Promise<string> {
    const references = new Map<string, CssReference>();
    rewriteCss(sheet, base, (reference) => {
      references.set(reference.url, reference);
      return '';
    });
    const load = async (reference: CssReference) => [reference.url, await dataUrl(reference, importers)] as const;
    const inlined = new Map(await Promise.all([...references.values()].map(load)));
    // A sprite may be named hundreds of times, and each mention is a copy.
    let charsLeft = maxInlinedChars;
    return rewriteCss(sheet, base, (reference) => {
      const data = inlined.get(reference.url);
      if (!data || data.length > charsLeft) return reference.url;
      charsLeft -= data.length;
      return data;
    });
  }

  return inline(css, url, [url]);
}

const asDataUrl = (mime: string, bytes: Uint8Array): string =>
  `data:${mime};base64,${Buffer.from(bytes).toString('base64')}`;
