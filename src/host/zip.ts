// A zip archive as a stream. fflate frames it, and zlib, which is several times faster, compresses.
import { constants, crc32, deflateRawSync } from 'node:zlib';
import { Zip, type ZipInputFile } from 'fflate';

export type ZipEntry = [name: string, pieces: Iterable<string | Uint8Array>];

const deflated = 8;

export function* zip(entries: Iterable<ZipEntry>, level: number): Generator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const archive = new Zip((error, bytes) => {
    if (error) throw error;
    ready.push(bytes);
  });
  for (const [filename, pieces] of entries) {
    const file: ZipInputFile = { filename, size: 0, crc: 0, compression: deflated };
    archive.add(file);
    for (const piece of pieces) {
      const bytes = typeof piece === 'string' ? Buffer.from(piece) : piece;
      file.size += bytes.length;
      file.crc = crc32(bytes, file.crc);
      // Pieces that end with a flush, not with a last block, join into one valid stream.
      file.ondata?.(null, deflateRawSync(bytes, { level, finishFlush: constants.Z_SYNC_FLUSH }), false);
      yield* ready.splice(0);
    }
    file.ondata?.(null, deflateRawSync(''), true);
  }
  archive.end();
  yield* ready;
}
