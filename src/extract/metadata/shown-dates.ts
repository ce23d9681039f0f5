// Dates that a reader sees, or that the elements showing them carry in attributes.
import type { Element } from '../../html/tree.ts';
import { isoAt } from '../../values/iso-date.ts';
import { type FoundDate, findDate } from '../../values/read-date.ts';
import type { ReadingHints } from '../../values/types.ts';
import { zoneNamed } from '../../values/zones.ts';
import { type DateMention, dateMention, type Meaning, meaningOf } from './date-mention.ts';
import { scale } from './ranking.ts';
import { type HeadedPage, isForeign, isInProse, isWholePage, levelsAboveHeadline, placeClues } from './surroundings.ts';
import { type Placed, runsIn, type Survey } from './survey.ts';

interface Shown extends Placed {
  found: FoundDate;
  source: 'attribute' | 'marked' | 'text';
  /** The text that the date was read from; empty for an attribute. */
  line: string;
}

/** How far to look on each side of the headline. A list shows hundreds of dates, and its own is among the nearest. */
export interface Reach {
  datesBefore: number;
  datesAfter: number;
  runsBefore: number;
  runsAfter: number;
}

const longestLineChars = 160;
const mostRunsInDate = 6;
/** A quick test that spares most runs the full reading. */
const mayHoldDate = /(?:19|20)\d\d|\d[./]\d\d?[./]\d\d|\d:\d\d| ago| назад|[Вв]чера|[Сс]егодня|esterday/;
/** Right by the headline a day and a month are enough. */
const mayHoldDay = /^(?:\S+ ){0,3}(?:\d\d?\.? [^\d ]{3}|[A-Z][a-z]{2,8}\.? \d\d?(?![.\d]))/;
const loneTime = /^[^\d]{0,4}\d\d?:\d\d[^\d]{0,6}$/;

function fromAttribute({ element, place }: Placed, hints: ReadingHints): Shown | undefined {
  const { attrs } = element;
  for (let i = 0; attrs && i < attrs.length; i += 2) {
    const value = attrs[i + 1] ?? '';
    if (!/date|time|^(?:content|title|ts)$/.test(attrs[i] ?? '') || value.length > 60 || !/\d{4}/.test(value)) continue;
    const found = findDate(value, hints);
    if (found?.kind === 'full') return { element, place, found, source: 'attribute', line: '' };
  }
  return undefined;
}

/** In an element that is marked as a date, the day, month and year may each be a run. */
function fromMarked(survey: Survey, placed: Placed, hints: ReadingHints): Shown | undefined {
  const runs = runsIn(survey, placed, mostRunsInDate);
  if (!runs.length || runs.length === mostRunsInDate) return undefined;
  return fromLine(survey, placed, runs.length, 'marked', hints);
}

/** Reads `count` runs as one line, with a time that stands alone just after or before them. */
function fromLine(
  { runs }: Survey,
  { element, place }: Placed,
  count: number,
  source: Shown['source'],
  hints: ReadingHints,
): Shown | undefined {
  const texts = runs.slice(place, place + count).map(({ text }) => text.slice(0, longestLineChars));
  const time = [runs[place + count]?.text, runs[place - 1]?.text].find((text) => text && loneTime.test(text));
  const line = `${texts.join(' ')} ${time ?? ''}`.replace(/\s+/g, ' ').trim();
  const found = findDate(line, hints);
  return found && found.kind !== 'rough' ? { element, place, found, source, line } : undefined;
}

/** Reads outwards from `start`, until enough dates are found or too many tries have failed. */
function nearest(start: number, reach: Reach, read: (index: number) => Shown | undefined | 'skip' | 'end'): Shown[] {
  const shown: Shown[] = [];
  for (const step of [-1, 1]) {
    let wanted = step < 0 ? reach.datesBefore : reach.datesAfter;
    let tries = 3 * wanted;
    for (let index = step < 0 ? start - 1 : start; wanted && tries; index += step) {
      const result = read(index);
      if (result === 'end') break;
      if (result === 'skip') continue;
      tries--;
      if (!result) continue;
      shown.push(result);
      wanted--;
    }
  }
  return shown;
}

function isWorthReading(text: string, runsAfterHeadline: number): boolean {
  if (runsAfterHeadline < -2 || runsAfterHeadline > 5) return text.length <= longestLineChars && mayHoldDate.test(text);
  // The first paragraph may open with a dateline.
  const opening = text.slice(0, text.length > longestLineChars ? 60 : undefined);
  return runsAfterHeadline !== 0 && (mayHoldDate.test(opening) || mayHoldDay.test(opening));
}

function findShown({ survey, headline }: HeadedPage, reach: Reach, hints: ReadingHints): Shown[] {
  const { dated, runs } = survey;
  const isInReach = (place: number): boolean =>
    place >= headline - reach.runsBefore && place <= headline + reach.runsAfter;
  const marked = nearest(dated.findLastIndex(({ place }) => place <= headline) + 1, reach, (index) => {
    const placed = dated[index];
    if (!placed || !isInReach(placed.place)) return 'end';
    return fromAttribute(placed, hints) ?? fromMarked(survey, placed, hints);
  });
  const plain = nearest(headline, reach, (place) => {
    const run = runs[place];
    if (!run || !isInReach(place)) return 'end';
    if (
      !isWorthReading(run.text, place - headline) ||
      marked.some(({ element, line }) => line && element === run.parent)
    )
      return 'skip';
    return fromLine(survey, { element: run.parent, place }, 1, 'text', hints);
  });
  return [...marked, ...plain].sort((a, b) => a.place - b.place);
}

/** What the markup says, or else the words before the date, which may be a run of their own: "Updated:". */
function meaningAt({ runs }: Survey, { element, place, line, found }: Shown): Meaning {
  const property = element.attr('itemprop');
  if (property?.startsWith('date')) return meaningOf(property);
  const lead = line ? line.slice(Math.max(0, found.start - 40), found.start) : (runs[place]?.text.slice(0, 12) ?? '');
  const previous = runs[place - 1]?.text ?? '';
  const isLabelApart = previous.length <= 40 && !/\d/.test(previous) && meaningOf(lead) === 'plain';
  return meaningOf(isLabelApart ? previous : lead);
}

/** Many sites show today's date above every page. It is the article's only if it stands with the headline. */
function isCalendar(page: HeadedPage, { found, element, place }: Shown, meaning: Meaning, today: string): boolean {
  if (!found.iso.startsWith(today) || place > page.headline || meaning === 'published') return false;
  const shared = page.aroundHeadline[levelsAboveHeadline(page, element)];
  return meaning === 'other' || place < page.headline - 6 || isWholePage(shared) || isInBanner(element, shared);
}

function isInBanner(element: Element, shared?: Element): boolean {
  for (let at: Element | null = element; at && at !== shared; at = at.parent) {
    if (/header|nav|top|today|current/.test(`${at.name} ${at.attr('class')} ${at.attr('id')}`)) return true;
  }
  return false;
}

const runningWords = /(?: [a-zß-ÿа-яё]+,?){4}/;

/** A date that the text speaks of, unlike one that opens it as in "MOSCOW, 5 May 2024 — The council…". */
function isInSentence({ line, found }: Shown, meaning: Meaning): boolean {
  if (meaning === 'published' || meaning === 'updated' || found.start === 0) return false;
  const [before, after] = [line.slice(0, found.start), line.slice(found.end)];
  return !/^[.)]? ?[-–—/(:]/.test(after) && / [a-zß-ÿа-яё]+ $/.test(before) && runningWords.test(before + after.trim());
}

const otherText = scale('other text', [2, 15, 40, 80]);
const daysBefore = scale('days before it', [-1, 0, 1, 2]);
const daysShown = scale('days shown', [1, 2, 4]);

export function shownDates(page: HeadedPage, reach: Reach, hints: ReadingHints & { nowMs: number }): DateMention[] {
  const shown = findShown(page, reach, hints);
  if (!shown.length) return [];
  const today = isoAt(hints.nowMs, zoneNamed(hints.zone)).slice(0, 10);
  const days = [
    ...new Set(shown.filter(({ place }) => place >= page.headline).map(({ found }) => found.iso.slice(0, 10))),
  ];
  return shown.flatMap((it) => {
    const { found, element, place, source, line } = it;
    const meaning = meaningAt(page.survey, it);
    if (isCalendar(page, it, meaning, today) || isInSentence(it, meaning)) return [];
    if (source === 'text' && meaning !== 'published' && isInProse(page, place)) return [];
    if (meaning !== 'published' && isForeign(page, element, place)) return [];
    const clues = placeClues(page, element, place);
    clues.push(
      `labelled ${meaning}`,
      otherText(line ? line.length - (found.end - found.start) : 0),
      daysBefore(days.indexOf(found.iso.slice(0, 10))),
      daysShown(days.length),
      found.iso.length > 10 ? 'with time' : 'with no time',
    );
    return dateMention(found, source, meaning, clues);
  });
}
