import { namesOffset } from '../../values/iso-date.ts';
import type { IsoDate, ReadingHints } from '../../values/types.ts';
import { dayMs } from '../../values/zones.ts';
import type { DateMention } from './date-mention.ts';
import { noteAgreement } from './ranking.ts';
import { type Reach, shownDates } from './shown-dates.ts';
import { statedDates } from './stated-dates.ts';
import type { HeadedPage } from './surroundings.ts';
import { metaText, pageKind, type Survey } from './survey.ts';

const firstWebYear = '1991';
const wholePage: Reach = { datesBefore: 3, datesAfter: 6, runsBefore: 40, runsAfter: Infinity };
/** Enough to check a date that the page states. */
const byHeadline: Reach = { datesBefore: 1, datesAfter: 2, runsBefore: 8, runsAfter: 30 };

const isPublished = ({ meaning }: DateMention): boolean => meaning === 'published';

/** 01/11/2021 beside a stated 1 November is that day, whatever the page's language suggests. */
function isMisread({ key }: DateMention, stated: DateMention[]): boolean {
  const [year, month, day] = key.split('-');
  return month !== day && stated.some((other) => other.key === `${year}-${day}-${month}`);
}

/** "9 March" is read as the latest one, which a full date of publication, or of that day in any year, overrules. */
function isOutdone({ key }: DateMention, fixed: DateMention[]): boolean {
  return fixed.some((other) => isPublished(other) || (other.key !== key && other.key.slice(4) === key.slice(4)));
}

/** The offset that the page writes its own dates in. Templates write UTC wherever the site is. */
export function ownOffset(mentions: DateMention[]): string | undefined {
  const offsets = mentions.map(({ value, isRelative }) => (isRelative ? '' : /[-+]\d\d:\d\d$/.exec(value)?.[0]));
  return offsets.find((offset) => offset && offset !== '+00:00');
}

const monthIn = (address: string): string => /\/(20\d\d\/\d\d)\//.exec(address)?.[1]?.replace('/', '-') ?? '';

function noteCalendarClues(survey: Survey, mentions: DateMention[]): void {
  const [earliest] = mentions.map(({ key }) => key).sort();
  const month = monthIn(survey.url?.pathname ?? '');
  const pictureMonth = monthIn(metaText(survey, 'og:image'));
  for (const { key, clues } of mentions) {
    if (key === earliest) clues.push('earliest');
    if (month) clues.push(key.startsWith(month) ? 'in month of address' : 'outside month of address');
    if (pictureMonth && key.startsWith(pictureMonth)) clues.push('in month of picture');
  }
}

export function dateMentions(page: HeadedPage, hints: ReadingHints & { nowMs: number }): DateMention[] {
  // The site's clock may be a day ahead of ours.
  const isPossible = ({ key }: DateMention): boolean => key > firstWebYear && Date.parse(key) <= hints.nowMs + dayMs;
  const stated = statedDates(page.survey, hints).filter(isPossible);
  const isStated = stated.some(isPublished);
  const shown = shownDates(page, isStated ? byHeadline : wholePage, {
    ...hints,
    zone: ownOffset(stated) ?? hints.zone,
  });
  const possible = shown.filter(
    (it) => isPossible(it) && it.meaning !== 'other' && !(isStated && isMisread(it, stated)),
  );
  const fixed = [...stated, ...possible.filter(({ isRelative }) => !isRelative)];
  const all = [...stated, ...possible.filter((it) => !it.isRelative || !isOutdone(it, fixed))];
  // A later edit is never the publication, however prominently it is shown.
  const published = all.find(isPublished)?.key;
  const mentions = all.filter(({ meaning, key }) => meaning !== 'updated' || !published || key <= published);
  if (!mentions.length) return [];
  noteAgreement(mentions);
  noteCalendarClues(page.survey, mentions);
  if (isStated) return mentions;
  const clues = [`none for ${pageKind(page.survey)}`];
  return [...mentions, { value: '', key: '', source: 'none', clues, meaning: 'plain', isRelative: false }];
}

/** The fullest of several mentions of one day, given the likeliest first. Midnight is a template's "no time". */
export function fullest(mentions: DateMention[]): IsoDate | undefined {
  const original = mentions.filter(({ meaning }) => meaning !== 'updated');
  // A page that shows only "Last updated" is as old as that, but templates stamp `dateModified` on anything.
  const usable = original.length ? original : mentions.filter(({ source }) => !source.endsWith('updated'));
  const timed = usable.filter(({ value }) => value.length > 10 && !value.includes('T00:00:00'));
  const exact = timed.filter(({ value }) => namesOffset(value));
  const minute = (timed.find(isPublished) ?? timed[0])?.value.slice(0, 16) ?? '';
  const best = exact.find(isPublished) ?? exact.find(({ value }) => value.startsWith(minute));
  return (best ?? timed.find(isPublished) ?? timed[0] ?? usable.find(isPublished) ?? usable[0])?.value;
}
