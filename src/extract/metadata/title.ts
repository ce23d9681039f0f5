import { cleanLine, lineText } from '../../html/text.ts';
import type { Element } from '../../html/tree.ts';
import { textOf, typeOf } from '../structured-data.ts';
import { comparable, type Mention, noteAgreement, scale } from './ranking.ts';
import type { Site } from './site.ts';
import { proseBetween, type Surroundings } from './surroundings.ts';
import { metaText, type Placed, type Run, runsIn, type Survey } from './survey.ts';

export interface TitleMention extends Mention {
  /** Where it stands, if the page shows it. */
  place?: number;
}

/** Text in the page that may be its headline. */
interface Shown extends Placed {
  text: string;
  source: string;
  clues: string[];
}

const longestTitleChars = 300;
const mostRunsInHeading = 12;
const mostByTag: Record<string, number> = { h1: 5, h2: 2, h3: 1 };
const mostEchoes = 4;
const separator = / (?:[-–—|·•»«›/~:]|::|>>?|\/\/|--) |\s?[|｜]\s?/g;

const mention = (value: string, source: string, clues: string[], place?: number): TitleMention => ({
  value,
  key: comparable(value),
  source,
  clues,
  place,
});

/** A stated title whole, and its parts before and after each separator, as the site's name may be on either side. */
function cuts(title: string, source: string, site: Site): TitleMention[] {
  const marks = [...title.matchAll(separator)].slice(0, 3);
  const whole = mention(title, source, [marks.length ? 'uncut' : 'in one piece']);
  const mentions = [whole];
  for (const [i, { index, 0: mark }] of marks.entries()) {
    const head = mention(title.slice(0, index), source, ['head', i === marks.length - 1 ? 'all but last' : 'first']);
    const tail = mention(title.slice(index + mark.length), source, ['tail', i === 0 ? 'all but first' : 'last']);
    (head.value.length > tail.value.length ? head : tail).clues.push('longer side');
    if (mark.includes('|')) head.clues.push('before a bar');
    if (site.isCalled(head.key)) tail.clues.push('after site name');
    if (site.isCalled(tail.key)) {
      head.clues.push('before site name');
      whole.clues.push('with site name');
    }
    mentions.push(head, tail);
  }
  return mentions;
}

function statedTitles(survey: Survey, site: Site): TitleMention[] {
  const subject = survey.things.find((thing) => thing.headline || /Product|Recipe|Question/.test(typeOf(thing)));
  const stated = {
    'json-ld': textOf(subject?.headline ?? subject?.name),
    'og:title': metaText(survey, 'og:title', 'twitter:title', 'citation_title', 'dc.title'),
    '<title>': survey.title,
  };
  return Object.entries(stated).flatMap(([source, title]) =>
    title && title.length <= longestTitleChars ? cuts(title, source, site) : [],
  );
}

/** Documentation ends a heading with a link to itself. */
const headingText = (heading: Element): string => lineText(heading).replace(/ ?[¶§]$| #$/, '');

function headings(survey: Survey, tags: string[]): Shown[] {
  const shown: Shown[] = [];
  for (const tag of tags) {
    let rank = 0;
    for (const heading of survey.headings) {
      if (heading.element.name !== tag) continue;
      const runs = runsIn(survey, heading, mostRunsInHeading);
      if (!runs.length || runs.length === mostRunsInHeading) continue;
      const clues = [rank ? `later ${tag}` : `first ${tag}`];
      if (/^(?:https?:\/\/[^/]+\/?|\/)$/.test(runs[0]?.parent.attr('href') ?? '')) clues.push('links home');
      const text = headingText(heading.element);
      shown.push({ ...heading, text, source: tag === 'h1' ? tag : 'subheading', clues });
      // A heading may also hold a section's name, a counter or a button.
      const longest = runs.reduce((a, b) => (b.text.length > a.text.length ? b : a));
      if (runs.length > 1 && tag === 'h1' && cleanLine(longest.text) !== text) {
        shown.push({ ...heading, text: cleanLine(longest.text), source: 'part of h1', clues: [...clues] });
        clues.push('has parts');
      }
      if (++rank === mostByTag[tag]) break;
    }
  }
  return shown;
}

/** Runs that repeat a stated title: the headline of a page that doesn't mark it as `h1`. */
function echoes({ runs }: Survey, stated: TitleMention[], taken: Shown[]): Shown[] {
  const values = new Set(stated.map(({ value }) => value));
  const lengths = new Set(stated.map(({ value }) => value.length));
  const shown: Shown[] = [];
  for (let place = 0; place < runs.length; place++) {
    const { text, parent } = runs[place] as Run;
    if (!lengths.has(text.length) || !values.has(text) || taken.some((it) => it.place === place)) continue;
    if (shown.push({ text, element: parent, place, source: 'echo', clues: [] }) === mostEchoes) break;
  }
  return shown;
}

const proseShareBefore = scale('share of prose before', [0, 0.1, 0.4]);
const proseAfter = scale('prose just after', [0, 400]);
const wordsShared = scale('words shared with <title>', [0, 0.3, 0.6, 0.9]);
const shownLength = scale('shown length', [8, 16, 30, 60, 100, 150]);
const statedLength = scale('stated length', [8, 16, 30, 60, 100, 150]);

function shareOfWords(text: string, other: string): number {
  const lowered = other.toLowerCase();
  const words = text.toLowerCase().split(' ');
  return words.filter((word) => word.length > 2 && lowered.includes(word)).length / words.length;
}

function shownTitles(survey: Survey, surroundings: Surroundings, stated: TitleMention[]): TitleMention[] {
  const shown = headings(survey, ['h1']);
  // Most pages settle it here, with a long `h1` that a stated title repeats.
  if (!shown.some(({ text }) => text.length > 30 && stated.some(({ value }) => value === text))) {
    shown.push(...headings(survey, ['h2', 'h3']));
    shown.push(...echoes(survey, stated, shown));
  }
  return shown
    .filter(({ text }) => text.length <= longestTitleChars)
    .map(({ text, source, clues, element, place }) => {
      const found = mention(text, source, clues, place);
      clues.push(
        proseShareBefore(proseBetween(survey, 0, place) / (survey.proseChars || 1)),
        proseAfter(proseBetween(survey, place, place + 25)),
        wordsShared(shareOfWords(text, survey.title)),
        ...surroundings.clues(element),
      );
      if (stated.some(({ key }) => key.includes(found.key))) clues.push('within stated title');
      if (text.endsWith('.')) clues.push('ends with full stop');
      return found;
    });
}

/** Most pages leave no doubt: their leading heading is their `<title>`, but for a shorter part after a separator. */
function evidentTitle(survey: Survey, site: Site): TitleMention | undefined {
  const heading = survey.headings.find(({ element }) => element.name === 'h1') ?? survey.headings[0];
  if (!heading || runsIn(survey, heading, mostRunsInHeading).length === mostRunsInHeading) return undefined;
  const text = headingText(heading.element);
  const rest = survey.title.slice(text.length);
  if (!text || !survey.title.startsWith(text)) return undefined;
  const found = mention(text, 'h1', [], heading.place);
  const dropsSiteName =
    rest.search(separator) === 0 &&
    (rest.length < text.length || (text.length > 12 && site.isCalled(comparable(rest))));
  const isEvident = rest
    ? dropsSiteName
    : heading.element.name !== 'h1' || survey.headings.length === 1 || text.length > 30;
  return isEvident && found.key && !site.isCalled(found.key) ? found : undefined;
}

export function titleMentions(survey: Survey, site: Site, surroundings: Surroundings): TitleMention[] {
  const evident = evidentTitle(survey, site);
  if (evident) return [evident];
  const stated = statedTitles(survey, site);
  const mentions = [...shownTitles(survey, surroundings, stated), ...stated].filter(({ key }) => key);
  const path = comparable(survey.url?.pathname ?? '');
  noteAgreement(mentions);
  for (const { value, key, clues, place } of mentions) {
    clues.push((place === undefined ? statedLength : shownLength)(value.length));
    if (site.isCalled(key)) clues.push('is site name');
    if (key.length > 5 && path.includes(key)) clues.push('in address');
  }
  return mentions;
}

/** Where the headline stands: the chosen title if the page shows it, or else the first `h1`, or else the prose. */
export function headlinePlace(survey: Survey, chosen: TitleMention[], all: TitleMention[]): number {
  const isH1 = ({ source, clues }: TitleMention): boolean =>
    source.endsWith('h1') && !clues.includes('is site name') && !clues.includes('links home');
  const isEarly = ({ place }: TitleMention): boolean =>
    place !== undefined && proseBetween(survey, 0, place) <= survey.proseChars / 2;
  const shown = chosen.find(isH1) ?? chosen.find(isEarly) ?? all.find(isH1) ?? chosen.find(({ place }) => place);
  return shown?.place ?? Math.max(0, survey.runs.findIndex((run) => run.proseBefore > 0) - 2);
}
