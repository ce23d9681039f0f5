import { isUtf8 } from 'node:buffer';
import { decodeXML } from 'entities/decode';
import { unzipSync } from 'fflate';
import { decode } from '../html/decode.ts';
import { cleanLine } from '../html/text.ts';

export interface DocumentSource {
  url: string;
  /** The Content-Disposition header, its bytes as Latin-1. */
  disposition?: string;
  bytes: Uint8Array;
}

/**
 * A document's file name, from the header or the address. Only a nameless one takes the title stored inside it,
 * which is too often "Microsoft Word - Document1".
 */
export function documentTitle({ url, disposition = '', bytes }: DocumentSource): string {
  const { pathname, search, host } = new URL(url);
  const steps = pathname.split('/').filter(Boolean);
  const values = search.split(/[?&]/).map((pair) => pair.slice(pair.indexOf('=') + 1).replaceAll('+', ' '));
  const named = [...steps.toReversed(), ...values].find((part) => documentName.test(part));
  const fileName = cleanLine(attachmentName(disposition) || readName(named ?? '')).replace(/^.*[/\\]/, '');
  return fileName || cleanLine(storedTitle(bytes)) || readName((steps.at(-1) ?? host) + search);
}

const documentName = /.\.(?:pdf|rtf|djvu?|epub|od[tsp]|(?:doc|xls|ppt)[xmb]?|txt|csv)$/i;

function attachmentName(disposition: string): string {
  const [, charset, encoded] = /filename\*\s*=\s*"?([\w-]*)'[\w-]*'([^;"]+)/i.exec(disposition) ?? [];
  if (encoded) return readName(encoded, charset);
  const [, quoted, bare] = /filename\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^;]+))/i.exec(disposition) ?? [];
  const name = quoted?.replaceAll('\\"', '"') ?? bare ?? '';
  return name.includes('=?') ? readMailWords(name) : readName(name);
}

/** RFC 2047 belongs to mail, yet ASP.NET and Java servers name files with it, and browsers accept that. */
function readMailWords(name: string): string {
  return name.replace(/=\?([\w-]+)\?([bq])\?([^?]*)\?=\s*/gi, (_, charset: string, form: string, data: string) =>
    form.toLowerCase() === 'b'
      ? decode(Buffer.from(data, 'base64'), { charset }).text
      : readName(data.replaceAll('_', ' ').replaceAll('=', '%'), charset),
  );
}

/** Reads raw or percent-encoded bytes. A name has no label, and browsers fall back on their user's code page. */
function readName(raw: string, charset?: string): string {
  const bytes = Buffer.from(raw.replace(/%([\da-f]{2})/gi, hexByte), 'latin1');
  if (charset || isUtf8(bytes)) return decode(bytes, { charset }).text;
  return decode(bytes, { charset: legacyCharset(bytes) }).text;
}

const hexByte = (_: string, hex: string): string => String.fromCharCode(Number.parseInt(hex, 16));

/** Cyrillic words consist of high bytes alone, while Western ones have an accent here and there. */
function legacyCharset(bytes: Buffer): string {
  return /[\xc0-\xff]{3}/.test(bytes.toString('latin1')) ? 'windows-1251' : 'windows-1252';
}

function storedTitle(bytes: Uint8Array): string {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  return buffer.toString('latin1', 0, 2) === 'PK' ? officeTitle(buffer) : pdfTitle(buffer);
}

const maxPropertiesBytes = 65_536;

function officeTitle(bytes: Buffer): string {
  try {
    const parts = unzipSync(bytes, {
      filter: ({ name, size }) => /^(?:docProps\/core|meta)\.xml$/.test(name) && size < maxPropertiesBytes,
    });
    const properties = Buffer.concat(Object.values(parts)).toString();
    return decodeXML(/<dc:title>([^<]*)/.exec(properties)?.[1] ?? '');
  } catch {
    // A damaged archive is still handed over as it came.
    return '';
  }
}

/** The title in a PDF's information dictionary, where that is neither compressed nor encrypted. */
function pdfTitle(bytes: Buffer): string {
  const textAt = (at: number): string => (at < 0 ? '' : bytes.toString('latin1', at, at + 4096));
  const id = /^\/Info\s*(\d+ \d+) R/.exec(textAt(bytes.lastIndexOf('/Info')))?.[1];
  if (!id || bytes.includes('/Encrypt')) return '';
  const infoAt = Math.max(bytes.lastIndexOf(`\n${id} obj`), bytes.lastIndexOf(`\r${id} obj`));
  const [info = ''] = textAt(infoAt).split('endobj');
  const [, hex, literal = ''] = /\/Title\s*(?:<([\da-f\s]*)>|\(((?:[^\\()]|\\.|\([^()]*\))*)\))/is.exec(info) ?? [];
  const unescaped = literal.replace(/\\(?:([0-7]{1,3})|(.))/gs, (_, octal?: string, char = '') =>
    octal ? String.fromCharCode(Number.parseInt(octal, 8)) : (pdfEscapes[char] ?? char),
  );
  const title = hex ? Buffer.from(hex.replace(/\s/g, ''), 'hex') : Buffer.from(unescaped, 'latin1');
  // A byte order mark, which is how a PDF marks Unicode, wins over this charset.
  return decode(title, { charset: legacyCharset(title) }).text;
}

const pdfEscapes: Record<string, string> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f', '\n': '', '\r': '' };
