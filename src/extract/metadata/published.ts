import type { Element } from '../../html/tree.ts';
import { dayOn, isoAt, namesOffset } from '../../values/iso-date.ts';
import { type FoundDate, findDate } from '../../values/read-date.ts';
import type { IsoDate, ReadingHints } from '../../values/types.ts';
import { dayMs, zoneNamed } from '../../values/zones.ts';
import { textOf, typeOf } from '../structured-data.ts';
import { type Mention, noteAgreement, step } from './ranking.ts';
import { type HeadedPage, placeClues } from './surroundings.ts';
import { metaText, pageKind, runsIn, type Survey } from './survey.ts';

export interface DateMention extends Mention {
  /** Whether it depends on when the page is read, as "yesterday" and "25 December" do. */
  isRelative: boolean;
}

type Hints = ReadingHints & { nowMs: number };

/** A list or a forum shows hundreds of dates, and the page's own is among the first after the headline. */
const mostShownDates = 10;
const runsBeforeHeadline = 30;
const longestDateLineChars = 160;
const firstWebYear = '1991';

const mention = ({ iso, kind }: Pick<FoundDate, 'iso' | 'kind'>, clues: string[]): DateMention => ({
  value: iso,
  key: iso.slice(0, 10),
  clues,
  isRelative: kind !== 'full',
});

const updateWords =
  /updat|modif|edit|revis|review|aktualis|geändert|\bstand\b|mis à jour|actualiz|обновл|измен|редакт/i;
const publishWords =
  /publi|posted|creat|issued|written|release|veröffentl|erstellt|опубликов|публикац|размещ|добавл|создан/i;
const otherWords =
  /join|regist|since|member|expir|until|deadline|born|retrieved|accessed|©|регистр|сегодня|today|\bдо\b/i;

function meaningOf(words: string): string {
  if (updateWords.test(words)) return 'updated';
  if (publishWords.test(words)) return 'published';
  return otherWords.test(words) ? 'other' : 'plain';
}

function statedDates({ things, metas }: Survey, hints: Hints): DateMention[] {
  const mentions: DateMention[] = [];
  const add = (text: string, clues: string[]): void => {
    const found = text && findDate(text.slice(0, longestDateLineChars), hints);
    if (found && found.kind === 'full') mentions.push(mention(found, clues));
  };
  for (const thing of things.slice(0, 30)) {
    const type = /Article|Posting|WebPage|Video|Review|Question|Recipe/.exec(typeOf(thing))?.[0] ?? 'other';
    add(textOf(thing.datePublished), ['json-ld published', `json-ld of ${type}`]);
    add(textOf(thing.dateCreated ?? thing.datePosted ?? thing.uploadDate), ['json-ld created', `json-ld of ${type}`]);
    add(textOf(thing.dateModified), ['json-ld updated']);
  }
  for (const [name, [content = '']] of metas) {
    if (!/date|time|publi|creat|issued|modif/.test(name) || !/\d\d/.test(content)) continue;
    add(content, [`meta ${meaningOf(name.replace('pubdate', 'published'))}`, `meta named ${name}`]);
  }
  return mentions;
}

const dayInPath = /(?<!\d)((?:19|20)\d\d)([-/_]?)([01]\d)\2([0-3]\d)(?!\d)|(?<!\d)[0-3]\d([-._])[01]\d\5 ?20\d\d(?!\d)/;

function addressDates({ url, canonical }: Survey): DateMention[] {
  const match = dayInPath.exec(url?.pathname ?? '') ?? dayInPath.exec(canonical);
  const found = match && findDate(match[1] ? `${match[1]}-${match[3]}-${match[4]}` : match[0].replace(/[-_]/g, '.'));
  return found ? [mention(found, ['address', match[2] ? 'address with marks' : 'address in one number'])] : [];
}

const dateAttributes = ['datetime', 'content', 'title', 'data-time', 'data-timestamp', 'data-date', 'data-datetime'];

function attributeDate(element: Element, hints: Hints): FoundDate | undefined {
  for (const name of dateAttributes) {
    const value = element.attr(name);
    const found = value && value.length < 60 && /\d\d/.test(value) ? findDate(value, hints) : undefined;
    if (found?.kind === 'full') return found;
  }
  return undefined;
}

/** A quick test that spares most runs the full reading. */
const mayHoldDate = /(?:19|20)\d\d|\d[./:]\d\d|ago|назад|[Вв]чера|[Сс]егодня|esterday/;

interface Shown {
  found: FoundDate;
  element: Element;
  place: number;
  source: string;
  /** The text that the date was read from. */
  line: string;
}

/** Dates in attributes and in elements marked as dates, whose day, month and year may each be a run. */
function markedDates({ survey, headline }: HeadedPage, hints: Hints): Shown[] {
  const shown: Shown[] = [];
  const firstNear = survey.dated.findIndex(({ place }) => place >= headline - runsBeforeHeadline);
  const start = Math.max(0, firstNear - 1);
  for (const placed of survey.dated.slice(start, start + 4 * mostShownDates)) {
    const runs = runsIn(survey, placed, 6);
    const line = runs.length < 6 ? runs.map(({ text }) => text).join(' ') : '';
    const stated = attributeDate(placed.element, hints);
    const found = stated ?? (line && line.length < longestDateLineChars ? findDate(line, hints) : undefined);
    if (found) shown.push({ ...placed, found, source: stated ? 'attribute' : 'marked', line: stated ? '' : line });
    if (shown.length === mostShownDates) break;
  }
  return shown;
}

function plainDates({ survey: { runs }, headline }: HeadedPage, hints: Hints, marked: Shown[]): Shown[] {
  const shown: Shown[] = [];
  const taken = new Set(marked.map(({ element, source }) => source === 'marked' && element));
  let tries = 3 * mostShownDates;
  for (let place = Math.max(0, headline - runsBeforeHeadline); tries && shown.length < mostShownDates; place++) {
    const run = runs[place];
    if (!run) break;
    const isByHeadline = place > headline && place < headline + 6;
    const line = run.text.length > longestDateLineChars ? (isByHeadline ? run.text.slice(0, 60) : '') : run.text;
    if (taken.has(run.parent) || !(mayHoldDate.test(line) || (isByHeadline && /\d/.test(line)))) continue;
    tries--;
    const found = findDate(line, hints);
    if (found) shown.push({ found, element: run.parent, place, source: 'text', line: run.text });
  }
  return shown;
}

function shownDates(page: HeadedPage, hints: Hints): DateMention[] {
  const marked = markedDates(page, hints);
  const shown = [...marked, ...plainDates(page, hints, marked)]
    .filter(({ found }) => found.kind !== 'rough')
    .sort((a, b) => a.place - b.place);
  const days = [
    ...new Set(shown.filter(({ place }) => place >= page.headline).map(({ found }) => found.iso.slice(0, 10))),
  ];
  return shown.map(({ found, element, place, source, line }) => {
    const { runs } = page.survey;
    const lead = (line || (runs[place]?.text ?? '')).slice(0, line ? found.start : 20).slice(-40);
    const previous = runs[place - 1]?.text ?? '';
    const label = lead.length > 5 || previous.length > 40 ? lead : `${previous} ${lead}`;
    return mention(found, [
      source,
      `labelled ${meaningOf(label)}`,
      step('other text', line ? line.length - (found.end - found.start) : 0, [2, 15, 40, 80]),
      step('days before it', days.indexOf(found.iso.slice(0, 10)), [-1, 0, 1, 2]),
      step('days shown', days.length, [1, 2, 4]),
      found.iso.length > 10 ? `${source} with time` : `${source} with no time`,
      ...placeClues(page, element, place),
    ]);
  });
}

/** Many sites show today's date above every page. Only markup that calls it the article's can vouch for it. */
function isCalendar({ key, clues }: DateMention, today: IsoDate): boolean {
  if (key !== today || !clues.some((clue) => clue.startsWith('runs from headline<=-'))) return false;
  return !clues.some((clue) => /^(?:labelled published|\w+ (?:<article>|<main>|publi|article|post|entry))$/.test(clue));
}

export function dateMentions(page: HeadedPage, hints: Hints): DateMention[] {
  const { survey } = page;
  const stated = statedDates(survey, hints);
  // "Yesterday" is meant on the site's own clock.
  const zone =
    stated.map(({ value }) => /[-+]\d\d:\d\d$/.exec(value)?.[0]).find((it) => it && it !== '+00:00') ?? hints.zone;
  const today = isoAt(hints.nowMs, zoneNamed(zone)).slice(0, 10);
  const latest = dayOn(new Date(hints.nowMs + 2 * dayMs));
  const isStated = stated.some(({ clues }) => clues[0]?.endsWith('published'));
  const mentions = [...stated, ...addressDates(survey), ...shownDates(page, { ...hints, zone })].filter(
    (it) => it.key > firstWebYear && it.key <= latest && !(it.isRelative && isStated) && !isCalendar(it, today),
  );
  noteAgreement(mentions);
  const earliest = mentions.map(({ key }) => key).sort()[0];
  const month = /\/(20\d\d)\/(\d\d)\//
    .exec(survey.url?.pathname ?? '')
    ?.slice(1)
    .join('-');
  const pictureMonth = /\/(20\d\d)\/(\d\d)\//.exec(metaText(survey, 'og:image'))?.slice(1).join('-');
  for (const { key, clues } of mentions) {
    if (key === earliest) clues.push('earliest');
    if (month) clues.push(key.startsWith(month) ? 'in month of address' : 'outside month of address');
    if (pictureMonth && key.startsWith(pictureMonth)) clues.push('in month of picture');
  }
  return [...mentions, { value: '', key: '', clues: ['none', `none of ${pageKind(survey)}`], isRelative: false }];
}

/** The fullest of several mentions of one day. Midnight is often a template's way to give no time. */
export function fullest(mentions: DateMention[]): IsoDate | undefined {
  const [best] = mentions;
  const isRival = ({ clues }: DateMention): boolean => /updated/.test(`${clues[0]} ${clues[1]}`);
  const timed = mentions.filter(
    (it) => it.value.length > 10 && !it.value.includes('T00:00:00') && (it === best || !isRival(it)),
  );
  const stated = timed.find(({ clues, value }) => clues[0]?.endsWith('published') && namesOffset(value));
  const time = timed[0]?.value.slice(0, 16) ?? '';
  return (stated ?? timed.find(({ value }) => value.startsWith(time) && namesOffset(value)) ?? timed[0] ?? best)?.value;
}
