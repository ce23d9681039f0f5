import { lineText } from '../../html/text.ts';
import type { Element } from '../../html/tree.ts';
import { textOf, typeOf } from '../structured-data.ts';
import { comparable, type Mention, noteAgreement, step } from './ranking.ts';
import { siteNameTest } from './site.ts';
import { proseBefore, type Surroundings } from './surroundings.ts';
import { metaText, type Placed, runsIn, type Survey } from './survey.ts';

export interface TitleMention extends Mention {
  /** Where it stands, if the page shows it. */
  place?: number;
}

const longestTitleChars = 300;
const mostHeadings = 6;
const separator = / (?:[-–—|·•»«›/~]|::|>>?|\/\/|--) |\s?[|｜]\s?/g;

const mention = (value: string, clues: string[], place?: number): TitleMention => ({
  value,
  key: comparable(value),
  clues,
  place,
});

/** A stated title whole, and its parts before and after a separator, as the site's name may be on either side. */
function cuts(title: string, source: string, isSiteName: (key: string) => boolean): TitleMention[] {
  const marks = [...title.matchAll(separator)].slice(0, 4);
  const mentions = [mention(title, [source, marks.length ? `${source} uncut` : `${source} in one piece`])];
  for (const [i, { index, 0: mark }] of marks.entries()) {
    const [head, tail] = [title.slice(0, index), title.slice(index + mark.length)];
    const add = (kept: string, dropped: string, side: string, isOuter: boolean): void => {
      const clues = [source, `${side}`, `${side} at ${mark.includes('|') ? 'bar' : 'dash'}`];
      clues.push(`${side} ${kept.length > dropped.length ? 'longer' : 'shorter'}`);
      if (isOuter) clues.push(`${side} drops one part`);
      if (isSiteName(comparable(dropped))) clues.push(`${side} drops site name`);
      mentions.push(mention(kept, clues));
    };
    add(head, tail, 'head', i === marks.length - 1);
    add(tail, head, 'tail', i === 0);
  }
  return mentions;
}

function statedTitles(survey: Survey, isSiteName: (key: string) => boolean): TitleMention[] {
  const subject = survey.things.find((thing) => thing.headline || /Product|Recipe|Question/.test(typeOf(thing)));
  const stated = {
    '<title>': survey.title,
    'og:title': metaText(survey, 'og:title', 'twitter:title'),
    'json-ld': textOf(subject?.headline ?? subject?.name),
    meta: metaText(survey, 'citation_title', 'dc.title', 'title'),
  };
  return Object.entries(stated).flatMap(([source, title]) =>
    title ? cuts(title.slice(0, longestTitleChars), source, isSiteName) : [],
  );
}

/** Documentation puts a link to the heading itself at its end. */
const withoutAnchorMark = (text: string): string => text.replace(/ ?[¶§]$| #$/, '');

function shownTitles(survey: Survey, surroundings: Surroundings, stated: TitleMention[]): TitleMention[] {
  const mentions: TitleMention[] = [];
  const add = (text: string, { element, place }: Placed, clues: string[]): void => {
    if (!text || text.length > longestTitleChars) return;
    const before = proseBefore(survey, place);
    clues.push(
      step('share of prose before', before / (survey.proseChars || 1), [0, 0.1, 0.4]),
      step('prose just after', proseBefore(survey, place + 25) - before, [0, 400]),
      ...surroundings.clues(element),
    );
    mentions.push(mention(withoutAnchorMark(text), clues, place));
  };
  const counts: Record<string, number> = {};
  for (const heading of survey.headings) {
    const { name } = heading.element;
    const rank = counts[name] ?? 0;
    if (rank >= (name === 'h1' ? mostHeadings : name === 'h2' ? 2 : 1)) continue;
    const runs = runsIn(survey, heading, 12);
    if (!runs.length || runs.length === 12) continue;
    counts[name] = rank + 1;
    add(lineText(heading.element), heading, [name === 'h1' ? 'h1' : 'subheading', step(`${name} rank`, rank, [0, 1])]);
    if (linksHome(runs[0]?.parent)) mentions.at(-1)?.clues.push('links home');
  }
  for (const { text, ...placed } of echoes(survey, stated)) {
    if (!mentions.some(({ place, value }) => place === placed.place && value === text)) add(text, placed, ['echo']);
  }
  return mentions;
}

const linksHome = (element?: Element): boolean => /^(?:https?:\/\/[^/]+\/?|\/)$/.test(element?.attr('href') ?? '');

/** Runs that repeat a stated title: the headline of a page that doesn't mark it as a heading. */
function echoes({ runs }: Survey, stated: TitleMention[]): (Placed & { text: string })[] {
  const values = stated.map(({ value }) => value);
  const lengths = new Set(values.map(({ length }) => length));
  const found = [];
  for (let place = 0; place < runs.length && found.length < mostHeadings; place++) {
    const run = runs[place];
    if (run && lengths.has(run.text.length) && values.includes(run.text)) {
      found.push({ text: run.text, element: run.parent, place });
    }
  }
  return found;
}

export function titleMentions(survey: Survey, surroundings: Surroundings): TitleMention[] {
  const isSiteName = siteNameTest(survey);
  const stated = statedTitles(survey, isSiteName);
  const shown = shownTitles(survey, surroundings, stated);
  const mentions = [...shown, ...stated].filter(({ key }) => key);
  const statedKeys = stated.filter(({ clues }) => clues[1]?.startsWith(clues[0] ?? '')).map(({ key }) => key);
  const path = comparable(survey.url?.pathname ?? '');
  const hasH1 = shown.some(({ clues }) => clues[0] === 'h1');
  noteAgreement(mentions);
  for (const { value, key, clues, place } of mentions) {
    const kind = place === undefined ? 'stated' : 'shown';
    clues.push(step(`${kind} length`, value.length, [8, 16, 30, 60, 100, 150]));
    if (isSiteName(key)) clues.push('is site name');
    else if (isSiteName(comparable(value.split(separator).at(-1) ?? ''))) clues.push('ends with site name');
    if (key.length > 5 && path.includes(key)) clues.push('in address');
    if (!hasH1) clues.push(`${clues[0]} with no h1`);
    if (kind === 'shown') {
      if (statedKeys.some((other) => other.includes(key))) clues.push('within stated title');
      clues.push(step('words shared with <title>', sharedWords(value, survey.title), [0, 0.3, 0.6, 0.9]));
      if (value.endsWith('.')) clues.push('ends with full stop');
    }
  }
  return mentions;
}

function sharedWords(text: string, other: string): number {
  const lowered = other.toLowerCase();
  const words = text.toLowerCase().split(' ');
  return words.filter((word) => word.length > 2 && lowered.includes(word)).length / words.length;
}

/** Where the headline stands: the chosen title if the page shows it, or else the first `h1`, or else the prose. */
export function headlinePlace(survey: Survey, chosen: TitleMention[], all: TitleMention[]): number {
  const isH1 = ({ clues }: TitleMention): boolean => clues[0] === 'h1' && !clues.includes('is site name');
  const shown = chosen.find(isH1) ?? chosen.find(({ place }) => place !== undefined) ?? all.find(isH1);
  return shown?.place ?? Math.max(0, survey.runs.findIndex((run) => run.proseBefore > 0) - 2);
}
