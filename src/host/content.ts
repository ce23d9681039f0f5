// The node ignores `mime`: it tells a row's kind from the content, and shows the text in it.
import { decode } from '../html/decode.ts';
import { parseHtml } from '../html/parse.ts';
import { fullText } from '../html/text.ts';

export interface Content {
  kind: 'text' | 'html' | 'document';
  /** Empty for a document: PolyAnalyst reads PDF and Office files, and we don't. */
  text: string;
}

const sniffedBytes = 1024;
const documentStart = /^\s*(%PDF-|\{\\rtf)/;
const utf16Mark = /^(\xff\xfe|\xfe\xff)/;
const markupStart = /^(\xef\xbb\xbf)?\s*<[a-z!?]/i;
const pageTag = /<(!doctype html|html|head|body|meta)[\s>]/i;
/** Plain text may open with a tag too, as an article about HTML does, but it does not close with one. */
const closingTag = /<\/[a-z][a-z\d]*>\s*$/i;

export function contentKind(bytes: Buffer): Content['kind'] {
  const start = bytes.toString('latin1', 0, sniffedBytes);
  if (documentStart.test(start) || (start.includes('\0') && !utf16Mark.test(start))) return 'document';
  if (!markupStart.test(start)) return 'text';
  if (pageTag.test(start)) return 'html';
  return !start.includes('<?xml') && closingTag.test(bytes.subarray(-64).toString('latin1')) ? 'html' : 'text';
}

export function readContent(bytes: Buffer): Content {
  const kind = contentKind(bytes);
  if (kind === 'document') return { kind, text: '' };
  if (kind === 'html') return { kind, text: fullText(parseHtml(decode(bytes).text)) };
  const { text } = decode(bytes, { charset: 'utf-8' });
  // Content may not be empty, so one space stands for none.
  return { kind, text: text === ' ' ? '' : text };
}
