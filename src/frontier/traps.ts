// Sites that make up addresses for ever: a link that grows at each step, a calendar with no last page.

/** How often one folder name may occur in a path. */
const maxRepeats = 3;
const maxFolders = 40;

/** A "go back to" parameter that holds the address which held the one before, escaped once more each time. */
const nestedAddress = /%(?:25){3}[23]/;

export function hasGrown(url: string): boolean {
  const [path = '', query = ''] = url.split('?', 2);
  const folders = path.split('/').slice(3, -1);
  return nestedAddress.test(query) || folders.length > maxFolders || repeats(folders) || repeats(query.split('&'));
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
const rememberedTexts = 1000;

/** How many pages that differ only in their numbers may follow one another, by what their addresses count. */
const longestChains = { nothing: 100, pages: 5000, days: 20_000, items: 100_000 };

const calendarAddress =
  /calendar|[?&](?:\w*_)?(?:year|month|week|date|day|[ymd])=|\/(?:year|month|week|day|events)\/-?\d|(?<!\d)[12]\d{3}[-/][01]?\d(?!\d)/i;
const pagerAddress = /[?&/](?:page|pagen_\d+|paged|offset|start|skip)[=/-]?\d/i;
const emptyList =
  /\bno (?:more )?(?:events|results|items|posts|entries|records)|no(?:thing|t) found|не найден|нет (?:событий|записей|новостей|мероприятий)/i;
const firstWebYear = 1990;
const plannedYears = 10;

/** Tells pages that say something new from those that a site makes up without end. */
export class Staleness {
  readonly #texts = new Set<string>();

  /** The staleness of a chain that had `before` and has now reached this page. */
  after(before: number, url: string, text: string): number {
    const path = url.slice(url.indexOf('/', 8));
    const wording = text.replace(/[-\d]+/g, '');
    const isSame = this.#texts.has(text);
    const isAlike = this.#texts.has(wording);
    if (this.#texts.size > rememberedTexts) this.#texts.clear();
    this.#texts.add(text).add(wording);
    if (!isAlike && !isFarYear(path)) return 0;
    return before + maxStaleness / longestChains[isSame ? 'nothing' : countedBy(path, text)];
  }
}

function countedBy(path: string, text: string): keyof typeof longestChains {
  if (calendarAddress.test(path)) {
    // An archive of exchange rates is all numbers too, but it lies in the past.
    const year = Number(/(?<!\d)(?:19|20)\d\d/.exec(path)?.[0]);
    const isPast = year >= firstWebYear && year <= new Date().getFullYear();
    return isPast && !emptyList.test(text) ? 'days' : 'nothing';
  }
  if (pagerAddress.test(path)) return emptyList.test(text) ? 'nothing' : 'pages';
  return 'items';
}

/** Whatever such a page says, it is not about that year. */
function isFarYear(path: string): boolean {
  const year = Number(/[?&/]year[=/](-?\d+)/i.exec(path)?.[1]);
  return year < 0 || year > new Date().getFullYear() + plannedYears;
}
