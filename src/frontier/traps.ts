// Sites that make up addresses for ever: a link that grows at each step, a calendar with no last page.

/** How often one folder name may occur in a path. */
const maxRepeats = 3;
const maxFolders = 40;

export function hasGrown(url: string): boolean {
  const [path = '', query = ''] = url.split('?', 2);
  const folders = path.split('/').slice(3, -1);
  return folders.length > maxFolders || repeats(folders) || repeats(query.split('&'));
}

function repeats(parts: string[]): boolean {
  if (parts.length <= maxRepeats) return false;
  const counts = new Map<string, number>();
  // Short numbers repeat honestly, as in /01/01/01/01/.
  for (const part of parts) if (!/^\d{0,2}$/.test(part)) counts.set(part, (counts.get(part) ?? 0) + 1);
  return Math.max(...counts.values()) > maxRepeats;
}

/** No endless series can be told from a real one this close to the typed page, so we spend nothing on it. */
export const watchedFromDepth = 10;

/** A chain of links is cut when its pages' staleness adds up to this. */
export const maxStaleness = 100;
/** Pages that differ only in numbers may well be a catalogue, so it takes 100,000 in one chain. */
const slightStaleness = 0.001;
const rememberedTexts = 1000;

const calendar = /year|month|week|calendar|(?<![a-z])(date|day)|[?&][ymd]=|(?<!\d)[12]\d{3}[-/][01]?\d(?!\d)/i;

/** Tells pages that say something new from those that a site makes up without end. */
export class Staleness {
  readonly #texts = new Set<string>();

  /** The staleness of a chain that had `before` and has now reached this page. */
  after(before: number, url: string, text: string): number {
    const wording = text.replace(/[-\d]+/g, '');
    const isSame = this.#texts.has(text);
    const isAlike = this.#texts.has(wording);
    if (this.#texts.size > rememberedTexts) this.#texts.clear();
    this.#texts.add(text).add(wording);
    if (!isAlike) return 0;
    return before + (isSame || calendar.test(url.slice(url.indexOf('/', 8))) ? 1 : slightStaleness);
  }
}
