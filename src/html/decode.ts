import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { ResultType, Sniffer } from 'encoding-sniffer/sniffer';

export interface EncodingHints {
  /** The `charset` of the Content-Type header. */
  charset?: string;
  /** The analyst's `encoding` parameter, which beats every label but a byte order mark. */
  encoding?: string;
}

export interface Decoded {
  text: string;
  /** The WHATWG name of the encoding that was used. */
  encoding: string;
}

/** Pages put long scripts and comments before their `<meta charset>`, and browsers still honour it. */
const labelWithinBytes = 65_536;
const chunkBytes = 512;

/** Bytes to text by the WHATWG rules. No label means UTF-8. */
export function decode(bytes: Uint8Array, { charset, encoding: userEncoding }: EncodingHints = {}): Decoded {
  const sniffer = new Sniffer({
    userEncoding,
    transportLayerEncodingLabel: charset,
    defaultEncoding: 'utf-8',
    maxBytes: labelWithinBytes,
  });
  // The sniffer reads on after its answer is final, so it gets no more than it needs.
  for (let at = 0; at < Math.min(bytes.length, labelWithinBytes); at += chunkBytes) {
    sniffer.write(bytes.subarray(at, at + chunkBytes));
    if (sniffer.resultType <= ResultType.META_TAG) break;
  }
  return { text: legacyHookDecode(bytes, sniffer.encoding), encoding: sniffer.encoding };
}
