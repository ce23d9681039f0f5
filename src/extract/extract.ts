import { decode, type EncodingHints } from '../html/decode.ts';
import { parseHtml } from '../html/parse.ts';
import { mainContent } from './main-text.ts';
import { readMetadata } from './metadata.ts';

export interface ExtractOptions extends EncodingHints {
  /** The page's address, which hints at its kind and its date. It is never requested. */
  url?: string;
}

/** What a page doesn't tell is an empty string. */
export interface Extracted {
  /** The main text: paragraphs, list items and table rows, each on a line of its own. */
  text: string;
  title: string;
  /** Several are joined by `; `. */
  author: string;
  /** ISO 8601 as the page gives it, so the first ten characters are the page's own day. */
  published: string;
  /** An ISO 639-1 code. */
  language: string;
}

/** The main text and the metadata of an HTML page: the same values that its row gets in a run. */
export function extract(page: Uint8Array | string, { url = '', ...hints }: ExtractOptions = {}): Extracted {
  const root = parseHtml(typeof page === 'string' ? page : decode(page, hints).text);
  const { text } = mainContent(root, { url });
  const { title, author, published, language } = readMetadata(root, { url });
  return { text, title, author, published, language };
}
