import { readFileSync } from 'node:fs';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { explain, inBoth, type Message, UserError } from '../messages/text.ts';

/** Reads a file that a person or a host saved: UTF-8, or UTF-16 with its mark. `what` names it in errors. */
export function readTextFile(path: string, what: Message): string {
  const bytes = readBytes(path, what);
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new UserError({
      en: `${what.en} ${path} is not in UTF-8. Save it in that encoding.`,
      ru: `${what.ru} ${path} записан не в UTF-8. Сохраните его в этой кодировке.`,
    });
  }
}

export function readBytes(path: string, what: Message): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    const cannot = { en: "can't be read", ru: 'не удалось прочитать' };
    throw new UserError(inBoth((lang) => `${what[lang]} ${path} ${cannot[lang]}: ${explain(error)[lang]}`));
  }
}
