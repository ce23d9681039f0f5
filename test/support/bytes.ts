import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';
import { strToU8, zipSync } from 'fflate';

/** Text in a legacy encoding, such as `windows-1251` or `koi8-r`. */
export const encoded = (text, encoding) => Buffer.from(createSinglebyteEncoder(encoding)(text));

/** A small PDF with bytes that no text decoding would keep. `info` is its information dictionary's content. */
export const pdf = (info = '') =>
  Buffer.from(
    `%PDF-1.4\n%\xe2\xe3\xcf\xd3\n1 0 obj\n<< /Title (A chapter) >>\nstream\n\x00\xff\x80\r\nendstream\nendobj\n2 0 obj\n<< ${info} >>\nendobj\ntrailer\n<< /Info 2 0 R >>\n%%EOF\n`,
    'latin1',
  );

/** A ZIP archive of these texts, by name. */
export const zip = (files, options) =>
  Buffer.from(zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])), options));

/** Bytes that start as a PNG does, different for each `name`. */
export const png = (name = '') => Buffer.from(`\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR${name}`, 'latin1');
