// What a response is, judged by its bytes. Servers send PDFs as `text/html` and error pages as `application/pdf`,
// so the Content-Type header decides only what the bytes leave open.
import { isUtf8 } from 'node:buffer';

export type ContentKind = 'html' | 'xml' | 'json' | 'text' | 'document' | 'gzip' | 'binary';

export interface Sniffed {
  kind: ContentKind;
  mime: string;
  /** The header's `charset`, if it has one. */
  charset?: string;
}

type ContentType = Omit<Sniffed, 'charset'>;

const html: ContentType = { kind: 'html', mime: 'text/html' };
const pdf: ContentType = { kind: 'document', mime: 'application/pdf' };
const headBytes = 2048;

export function sniff(bytes: Uint8Array, contentType = ''): Sniffed {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const declared = /[^;,\s]+/.exec(contentType)?.[0].toLowerCase() ?? '';
  const charset = /charset\s*=\s*["']?([\w.:-]+)/i.exec(contentType)?.[1];
  const head = buffer.toString('latin1', 0, headBytes);
  const type = bySignature(head, buffer) ?? byText(textStart(buffer, head, charset), buffer, declared);
  return charset ? { ...type, charset } : { ...type };
}

const signatures: [start: string, kind: ContentKind, mime: string][] = [
  ['{\\rtf', 'document', 'application/rtf'],
  ['AT&TFORM', 'document', 'image/vnd.djvu'],
  ['%!PS', 'document', 'application/postscript'],
  ['\x1f\x8b', 'gzip', 'application/gzip'],
  ['\x89PNG', 'binary', 'image/png'],
  ['\xff\xd8\xff', 'binary', 'image/jpeg'],
  ['GIF87a', 'binary', 'image/gif'],
  ['GIF89a', 'binary', 'image/gif'],
];

/** Office files differ only in the names of their parts: those of a ZIP archive, or of an older compound file. */
const zipParts = {
  'word/document': 'application/vnd.openxmlformats-officedocument.wordprocessingml.document',
  'xl/workbook': 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
  'ppt/presentation': 'application/vnd.openxmlformats-officedocument.presentationml.presentation',
};
const compoundParts = {
  WordDocument: 'application/msword',
  'PowerPoint Document': 'application/vnd.ms-powerpoint',
  Workbook: 'application/vnd.ms-excel',
};

function bySignature(head: string, bytes: Buffer): ContentType | undefined {
  const part = (parts: Record<string, string>, encoding: BufferEncoding): string | undefined =>
    Object.entries(parts).find(([name]) => bytes.includes(name, 0, encoding))?.[1];
  if (head.startsWith('PK\x03\x04')) {
    const openDocument = /mimetype(application\/(?:vnd\.oasis\.opendocument\.[a-z-]+|epub\+zip))/.exec(head)?.[1];
    const mime = openDocument ?? part(zipParts, 'latin1');
    return mime ? { kind: 'document', mime } : { kind: 'binary', mime: 'application/zip' };
  }
  if (head.startsWith('\xd0\xcf\x11\xe0')) {
    return { kind: 'document', mime: part(compoundParts, 'utf16le') ?? 'application/x-ole-storage' };
  }
  // Readers forgive a script's warning before the signature, but a page may just as well quote it.
  if (head.includes('%PDF-') && /%%EOF[\s\0]{0,64}$/.test(bytes.toString('latin1', bytes.length - 70))) return pdf;
  const [, kind, mime] = signatures.find(([start]) => head.startsWith(start)) ?? [];
  return kind && mime ? { kind, mime } : undefined;
}

/** The first characters after any byte order mark and white space. Only those in ASCII come out right. */
function textStart(bytes: Buffer, head: string, charset = ''): string {
  if (/^(?:\xff\xfe|\xfe\xff)/.test(head) || /^utf-?16/i.test(charset)) {
    return head.replace(/^[\xfe\xff]+|\0/g, '').trimStart();
  }
  const start = bytes.findIndex((byte) => !' \t\r\n\xef\xbb\xbf'.includes(String.fromCharCode(byte)));
  return start > 0 ? bytes.toString('latin1', start, start + headBytes) : head;
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: the bytes that no text holds, as WHATWG lists them
const binaryBytes = /[\x00-\x08\x0b\x0e-\x1a\x1c-\x1f]/g;

function byText(start: string, bytes: Buffer, declared: string): ContentType {
  if (start.startsWith('%PDF-')) return pdf;
  const markup = start.startsWith('<') && byMarkup(start, declared);
  if (markup) return markup;
  if (isJson(start, bytes, declared)) return { kind: 'json', mime: 'application/json' };
  const saysHtml = declared.includes('html');
  if (saysHtml && /<(?:!doctype|html|head|body)\b/i.test(start)) return html;
  // One stray control byte does not make a text binary.
  const isBinary = (start.match(binaryBytes)?.length ?? 0) > Math.max(1, start.length / 100);
  if (isBinary || /^(?:image|audio|video|font)\//.test(declared)) {
    return { kind: 'binary', mime: declared && !declared.startsWith('text/') ? declared : 'application/octet-stream' };
  }
  const isUrlList = /^https?:\/\/[^<]*$/.test(start);
  if (saysHtml && !isUrlList) return html;
  return { kind: 'text', mime: declared.startsWith('text/') && !saysHtml ? declared : 'text/plain' };
}

function byMarkup(start: string, declared: string): ContentType | undefined {
  if (/^<(?:!doctype\s+html|html)\b/i.test(start)) return html;
  const rootName = /<(?:[\w-]+:)?([a-z][\w-]*)/i.exec(start.replace(/<!--.*?(?:-->|$)/gs, ''))?.[1] ?? '';
  if (rootName === 'svg' && !declared.includes('html')) return { kind: 'binary', mime: 'image/svg+xml' };
  if (/^(?:html|head|body)$/i.test(rootName) || /<!doctype\s+html/i.test(start.slice(0, 200))) return html;
  const isListing = /^(?:rss|feed|rdf|urlset|sitemapindex)$/i.test(rootName);
  const isHtmlTag = /^(?:a|b|br|center|div|font|h[1-6]|iframe|meta|p|script|style|table|title)$/i.test(rootName);
  const saysXml = /[/+]xml$/.test(declared) && !declared.includes('html');
  if (isListing || saysXml || (start.startsWith('<?xml') && rootName && !isHtmlTag)) {
    return { kind: 'xml', mime: 'application/xml' };
  }
  return declared.includes('html') || (isHtmlTag && declared !== 'text/plain') ? html : undefined;
}

function isJson(start: string, bytes: Buffer, declared: string): boolean {
  if (/[/+]json$/.test(declared)) return /^[[{"\d-]|^(?:true|false|null)\b/.test(start);
  const end = bytes.toString('latin1', bytes.length - 64).trimEnd();
  return /^(?:\{\s*["}]|\[\s*(?:[[{"\]]|-?[\d.]+\s*[,\]]))/.test(start) && /[\]}]$/.test(end);
}

/** Fewer undecodable bytes than this are strays in a good page. */
const minLostChars = 3;

/** What Cyrillic turns into under a wrong label: UTF-8 as windows-1251, UTF-8 as Latin-1, windows-1251 as Latin-1. */
const misreadCyrillic = /(?:[РС][\x80-\xbfЂ-Џђ-џЁёҐґ‐-™]){3,}|(?:[ÐÑ][\x80-\xbfŒ-˜‐-™]){3,}|[À-ÖØ-öø-ÿ]{5,}/g;

/** A quick test of a page's markup. If it is false, no text of the page `isGarbled`. */
export const mayBeGarbled = (markup: string): boolean =>
  markup.includes('\ufffd') || markup.search(misreadCyrillic) >= 0;

/** Whether the text that a reader sees on a page was decoded from its `bytes` in the wrong encoding. */
export function isGarbled(text: string, bytes: Uint8Array): boolean {
  const charsIn = (pattern: RegExp): number => text.length - text.replace(pattern, '').length;
  const lost = text.includes('\ufffd') ? charsIn(/\ufffd+/g) : 0;
  // A page in UTF-8 with some damage still has far more whole letters beyond ASCII than broken ones.
  // And if its bytes are all valid, the marks are the site's own, which no `encoding` would mend.
  if (lost >= minLostChars && !isUtf8(bytes) && lost * 10 > charsIn(/[^\P{L}a-zA-Z]+/gu)) return true;
  return charsIn(misreadCyrillic) + (lost >= minLostChars ? lost : 0) > text.length / 5;
}
