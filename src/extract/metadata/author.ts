import { isThing, listOf, resolver, textOf, typeOf } from '../structured-data.ts';
import { type Byline, looksPersonal, readNames, role, soundsPersonal, splitByline } from './names.ts';
import { comparable, type Mention, noteAgreement, scale } from './ranking.ts';
import type { Site } from './site.ts';
import { type HeadedPage, isForeign, isInProse, placeClues, proseBetween } from './surroundings.ts';
import { linksToProfile, metaText, pageKind, type Run, runsIn, type Survey } from './survey.ts';

const mostThings = 30;
const mostAuthors = 30;
const mostPlaces = 10;
const runsBeforeHeadline = 15;
const runsAfterHeadline = 500;
const runsByHeadline = 20;
const longestBylineChars = 160;
/** Far from the headline, a run is read only if it opens as a name or an announcement does. */
const mayBeSignature =
  /^(?:[A-ZА-Я][^ ]+ [A-ZА-Я]|[A-ZА-Я][^ ]+:|(?:[^ ]+ )?(?:[Bb]y|[Vv]on)(?: [A-Z]|:?$)|Aut[ho]|[А-Я][а-я]+(?:л[аи]?$|ор))/;

const nameCount = scale('names', [1, 2]);
const wordCount = scale('words', [1, 2, 3, 4]);
const namesBefore = scale('names before it', [0, 1, 3]);

function shapeOf(name: string): string {
  if (looksPersonal(name)) return soundsPersonal(name) ? 'sounds personal' : 'looks personal';
  return name === name.toLowerCase() ? 'lower case' : 'looks impersonal';
}

/** One mention of all these names together, or none if there are none. */
function mention(names: string[], source: string, clues: string[]): Mention[] {
  const distinct = [...new Set(names)].slice(0, mostAuthors);
  const [first] = distinct;
  if (!first) return [];
  const shape = shapeOf(first);
  clues.push(nameCount(distinct.length), wordCount(first.split(' ').length), shape, `${source} ${shape}`);
  const value = distinct.join('; ');
  return [{ value, key: comparable(value), source, clues }];
}

function statedNames(value: unknown): string[] {
  const text = textOf(value);
  return readNames(splitByline(text)?.rest ?? text);
}

function fromJsonLd({ things }: Survey): Mention[] {
  const resolve = resolver(things);
  return things.slice(0, mostThings).flatMap((thing) => {
    if (!(thing.author ?? thing.creator) || /Comment|Answer|ImageObject/.test(typeOf(thing))) return [];
    const authors = listOf(thing.author ?? thing.creator)
      .slice(0, mostAuthors)
      .map(resolve);
    const isOrganization = isThing(authors[0]) && typeOf(authors[0]).includes('Organization');
    return mention(authors.flatMap(statedNames), 'json-ld', isOrganization ? ['organization'] : []);
  });
}

const authorMeta = /(?:^|[-:._])(?:author|creator|byl)$/;

function fromMetas(survey: Survey): Mention[] {
  const mentions: Mention[] = [];
  for (const [name, contents] of survey.metas) {
    if (!authorMeta.test(name) || name === 'twitter:creator' || mentions.length === mostPlaces) continue;
    // Libraries write "Lee, Ann".
    const inOrder = contents
      .slice(0, mostAuthors)
      .map((it) => it.replace(/^([^ ,]+), ([^ ,]+(?: [^ ,]\.?)?)$/, '$2 $1'));
    mentions.push(...mention(inOrder.flatMap(statedNames), 'meta', [`meta named ${name}`]));
  }
  const hasCard = splitByline(metaText(survey, 'twitter:label1'));
  return hasCard ? [...mentions, ...mention(statedNames(metaText(survey, 'twitter:data1')), 'card', [])] : mentions;
}

/** Microdata may name the author in a `<meta>` inside the byline, where no run shows it. */
function fromMicrodata(page: HeadedPage): Mention[] {
  const authors = page.survey.signed.filter(({ element }) => element.attr('itemprop'));
  return authors.slice(0, 2).flatMap(({ element, place }) => {
    let name = element.attr('content');
    for (let child = element.first; child && !name; child = child.next) {
      if (!child.isText && child.attr('itemprop') === 'name') name = child.attr('content');
    }
    return name ? mention(statedNames(name), 'microdata', placeClues(page, element, place)) : [];
  });
}

const joinsNames = /^(?:,|&|;|,? ?(?:and|und|et|y|и))$/i;

function areAlikeLinks({ parent: a }: Run, { parent: b }: Run): boolean {
  const areSiblings = a.parent === b.parent || (a.parent?.name === 'li' && a.parent.parent === b.parent?.parent);
  return a !== b && areSiblings && linksToProfile(a) && linksToProfile(b);
}

/** The names in a run and in those that follow it after "and" or a comma, and the place after the last. */
function namesFrom(runs: Run[], start: number, text: string): { names: string[]; end: number } {
  const names = readNames(text);
  let end = start + 1;
  while (names.length && names.length < mostAuthors) {
    const [last, next] = [runs[end - 1], runs[end]];
    if (!last || !next) break;
    const isJoined = joinsNames.test(next.text);
    const more = isJoined || areAlikeLinks(last, next) ? readNames(runs[isJoined ? end + 1 : end]?.text ?? '') : [];
    if (!more[0] || !looksPersonal(more[0]) || role.test(more[0])) break;
    names.push(...more);
    end += isJoined ? 2 : 1;
  }
  return { names, end };
}

const pictureCredit = /photo|image|picture|foto|bild|illustr|фото/i;
const otherRole = /review|edit|check|medical|power|design|theme|host|sort|filter|shop|last|©/i;
const writing =
  /^$|post|writ|publi|start|submit|article|story|geschrieben|verfasst|erstellt|veröffentl|écrit|escrit|материал|\d/i;

function announcementClue(byline: Byline | undefined): string {
  if (!byline) return 'unannounced';
  if (otherRole.test(byline.lead)) return 'announced in another role';
  return writing.test(byline.lead) ? 'announced' : 'announced within a sentence';
}

/** The places where a name may stand, each with why we look there. */
function likelyPlaces({ survey, headline }: HeadedPage): Map<number, string> {
  const { runs, signed } = survey;
  const firstPlace = Math.max(0, headline - runsBeforeHeadline);
  const lastPlace = Math.min(runs.length - 1, headline + runsAfterHeadline);
  const places = new Map<number, string>();
  for (const placed of signed) {
    if (places.size >= mostPlaces || placed.place > lastPlace) break;
    if (placed.place < firstPlace) continue;
    for (const i of runsIn(survey, placed, 3).keys()) places.set(placed.place + i, 'marked');
  }
  for (let place = firstPlace; place <= lastPlace && places.size < 2 * mostPlaces; place++) {
    const text = runs[place]?.text ?? '';
    if (text.length > longestBylineChars || place === headline) continue;
    if (place > headline + runsByHeadline && !mayBeSignature.test(text)) continue;
    const byline = splitByline(text);
    const namePlace = byline && !byline.rest ? place + 1 : place;
    if (places.has(namePlace)) continue;
    if (byline && (place <= headline + runsByHeadline || writing.test(byline.lead))) places.set(namePlace, 'byline');
    else if (isBareName(survey, place, headline)) places.set(place, 'bare');
  }
  return places;
}

/** A name with nothing to announce it counts by the headline, or as a signature under the text. */
function isBareName(survey: Survey, place: number, headline: number): boolean {
  const isByHeadline = place > headline - 4 && place < headline + 9;
  const endsText = proseBetween(survey, place - 3, place) > 0 && proseBetween(survey, place, place + 4) === 0;
  if (!isByHeadline && (place < headline || !endsText)) return false;
  const [name = ''] = survey.runs[place]?.text.split(',', 1) ?? [];
  return name.length < 50 && (isByHeadline ? looksPersonal(name) : soundsPersonal(name));
}

function shownAuthors(page: HeadedPage): Mention[] {
  const { runs } = page.survey;
  const mentions: Mention[] = [];
  let [end, rank] = [0, 0];
  for (const [place, source] of [...likelyPlaces(page)].sort(([a], [b]) => a - b)) {
    const run = runs[place];
    if (!run || place < end || run.text.length > longestBylineChars) continue;
    if (source !== 'marked' && isInProse(page, place)) continue;
    const own = splitByline(run.text);
    const read = namesFrom(runs, place, own?.rest ?? run.text);
    if (!read.names.length) continue;
    end = read.end;
    const previous = splitByline(runs[place - 1]?.text.slice(-60) ?? '');
    const byline = own ?? (previous?.rest ? undefined : previous);
    if (byline ? pictureCredit.test(byline.lead) : isForeign(page, run.parent, place)) continue;
    const clues = placeClues(page, run.parent, place);
    clues.push(announcementClue(byline));
    if (source !== 'bare' && place >= page.headline) clues.push(namesBefore(rank++));
    if ([place - 1, place, end, end + 1].some((near) => showsDate(runs[near]))) clues.push('beside a date');
    if (linksToProfile(run.parent) || linksToProfile(run.parent.parent ?? run.parent)) clues.push('links to profile');
    mentions.push(...mention(read.names, source, clues));
  }
  return mentions;
}

const showsDate = (run?: Run): boolean => !!run && run.text.length < 80 && /20\d\d|\d:\d\d|ago|назад/.test(run.text);

export function authorMentions(page: HeadedPage, site: Site): Mention[] {
  const { survey } = page;
  const stated = [...fromJsonLd(survey), ...fromMetas(survey), ...fromMicrodata(page)];
  // Where JSON-LD names a person, the byline is right no more often, so it is not looked for.
  const isStated = stated.some(({ source, value }) => source === 'json-ld' && looksPersonal(value));
  const mentions = isStated ? stated : [...stated, ...shownAuthors(page)];

  if (!mentions.length) return [];
  const title = comparable(survey.title);
  noteAgreement(mentions);
  for (const { key, clues } of mentions) {
    if (site.isCalled(key)) clues.push('is site name');
    else if (title.includes(key)) clues.push('in <title>');
    if (mentions.some((other) => other.key !== key && other.key.includes(key))) clues.push('part of another');
    if (mentions.some((other) => other.key !== key && key.includes(other.key))) clues.push('holds another');
  }
  return [...mentions, { value: '', key: '', source: 'none', clues: [`none for ${pageKind(survey)}`] }];
}
