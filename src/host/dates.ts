// Dates arrive as text, spelled for the server's users. This reads them back.
import type { IsoDate } from '../values/types.ts';
import { dateReader, defaultDatePattern } from '../values/write-date.ts';

const usualPatterns = [
  ...Object.values(defaultDatePattern),
  "yyyy-MM-dd'T'HH:mm:ss",
  'yyyy-MM-dd HH:mm:ss',
  'yyyy-MM-dd',
  'dd.MM.yyyy',
];

/** Reads by `pattern`, and then by the usual patterns, none of which can be taken for another. */
export function sentDateReader(pattern?: string): (text: string) => IsoDate | undefined {
  const readers = (pattern ? [pattern, ...usualPatterns] : usualPatterns).map(dateReader);
  return (text) => {
    for (const read of readers) {
      const date = read(text);
      if (date) return date;
    }
    return undefined;
  };
}
