import { promisify } from 'node:util';
import type { ZlibOptions } from 'node:zlib';
import { PageError } from '../messages/reasons.ts';
import { codeOf, tooLarge } from './errors.ts';
import { megabyte } from './limits.ts';

/** Pages inflate fastest on this thread. Anything larger goes to the pool, so as not to hold up a stop. */
const inlineBytes = 4 * megabyte;

const loadZlib = (): typeof import('node:zlib') => process.getBuiltinModule('node:zlib');

/** Undoes a Content-Encoding. Like a browser, it forgives a missing trailer or junk after it, but not a cut stream. */
export async function inflate(body: Buffer, contentEncoding: string, limitBytes: number): Promise<Buffer> {
  let bytes = body;
  try {
    for (const coding of contentEncoding
      .toLowerCase()
      .split(/\s*,\s*/, 4)
      .reverse()) {
      if (coding === 'gzip' || coding === 'x-gzip') bytes = await gunzip(bytes, limitBytes);
      else if (coding === 'deflate') bytes = (await expand('inflateRaw', withoutZlibHeader(bytes), limitBytes)).bytes;
      else if (coding === 'br') bytes = (await expand('brotliDecompress', bytes, limitBytes)).bytes;
      // Any other word, such as `none` or `utf-8`, is a server's slip: we ask for no other coding.
    }
    return bytes;
  } catch (error) {
    if (error instanceof PageError || codeOf(error) === 'ERR_BUFFER_TOO_LARGE') throw tooLarge(limitBytes);
    throw new PageError('incomplete', {
      en: `its ${contentEncoding} data is cut or damaged`,
      ru: `данные ${contentEncoding} обрезаны или повреждены`,
    });
  }
}

/** zlib's own gunzip can't tell a missing trailer from half a page, but the deflate stream inside marks its end. */
async function gunzip(body: Buffer, limitBytes: number): Promise<Buffer> {
  if (body[0] !== 0x1f) return body;
  const members: Buffer[] = [];
  let rest = body;
  let roomBytes = limitBytes;
  do {
    const stream = rest.subarray(gzipHeaderLength(rest));
    const { bytes, usedBytes } = await expand('inflateRaw', stream, Math.max(roomBytes, 1));
    checkTrailer(stream.subarray(usedBytes), bytes);
    members.push(bytes);
    // Even an empty member takes room, or millions of them would hold the thread.
    roomBytes -= Math.max(bytes.length, 16_384);
    rest = stream.subarray(usedBytes + 8);
    if (members.length > 1 && roomBytes < 0) throw tooLarge(limitBytes);
  } while (rest[0] === 0x1f && rest[1] === 0x8b);
  return members.length === 1 ? (members[0] as Buffer) : Buffer.concat(members);
}

/** RFC 1952, 2.3. */
function gzipHeaderLength(member: Buffer): number {
  const [hasCrc, hasExtra, hasName, hasComment] = [2, 4, 8, 16].map((flag) => member.readUInt8(3) & flag);
  let length = hasExtra ? 12 + member.readUInt16LE(10) : 10;
  if (hasName) length = member.indexOf(0, length) + 1 || member.length;
  if (hasComment) length = member.indexOf(0, length) + 1 || member.length;
  return hasCrc ? length + 2 : length;
}

/** Text in the place of a missing trailer reads as an absurd size, which tells it from a trailer that disagrees. */
function checkTrailer(trailer: Buffer, bytes: Buffer): void {
  if (trailer.length < 8) return;
  const size = trailer.readUInt32LE(4);
  const isTrailer = size > 0 && size < 2 * bytes.length + 1024;
  if (isTrailer && trailer.readUInt32LE(0) !== loadZlib().crc32(bytes)) throw new Error('Wrong checksum');
}

/** Servers send `deflate` both with and without the header of RFC 1950. */
function withoutZlibHeader(body: Buffer): Buffer {
  const hasHeader = (body.readUInt8(0) & 0x0f) === 8 && body.readUInt16BE(0) % 31 === 0;
  return hasHeader ? body.subarray(2) : body;
}

interface Expanded {
  bytes: Buffer;
  /** How much of the input the stream took up. */
  usedBytes: number;
}

async function expand(method: 'inflateRaw' | 'brotliDecompress', input: Buffer, limitBytes: number): Promise<Expanded> {
  const zlib = loadZlib();
  const options = (maxOutputLength: number, chunkSize: number): ZlibOptions => ({
    info: true,
    maxOutputLength,
    chunkSize,
  });
  const read = (result: unknown): Expanded => {
    const { buffer, engine } = result as { buffer: Buffer; engine: { bytesWritten: number } };
    return { bytes: buffer, usedBytes: engine.bytesWritten };
  };
  try {
    return read(zlib[`${method}Sync`](input, options(Math.min(inlineBytes, limitBytes), 65_536)));
  } catch (error) {
    if (codeOf(error) !== 'ERR_BUFFER_TOO_LARGE') throw error;
  }
  return read(await promisify<Buffer, ZlibOptions, unknown>(zlib[method])(input, options(limitBytes, megabyte)));
}
