// Compares the words that an analyst typed with a page's labels and headings.

/** Only the words and signs of a name, so that letter case, `ё` and punctuation make no difference. */
export function plainName(name: string): string {
  return name
    .toLowerCase()
    .replaceAll('ё', 'е')
    .replace(/[^\p{L}\p{N}\p{Sc}%#№+]+/gu, ' ')
    .trim();
}

/** `Цена` for `Цена, руб.` or `Цена (с НДС)`. */
export const withoutUnit = (name: string): string => name.split(/[,(]/, 1)[0] ?? '';

/**
 * The column that `name` means, or -1. Under `Цена, ₽` over `Опт`, it may be `Цена, ₽ / Опт`, `Цена Опт`, `Опт` or,
 * for the first such column, `Цена`. An exact heading wins over one that only starts so.
 */
export function findHeading(headings: string[][], name: string): number {
  const wanted = plainName(name);
  const spellings: ((path: string[]) => (string | undefined)[])[] = [
    (path) => [path.join(' ')],
    (path) => [path.at(-1), path.slice(-2).join(' ')],
    (path) => [path.map(withoutUnit).join(' '), withoutUnit(path.at(-1) ?? '')],
    (path) => [...path, ...path.map(withoutUnit)],
  ];
  for (const spell of spellings) {
    const column = headings.findIndex((path) => spell(path).some((text) => text && plainName(text) === wanted));
    if (column >= 0) return column;
  }
  return -1;
}
