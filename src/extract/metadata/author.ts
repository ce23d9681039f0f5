import { isThing, listOf, resolver, textOf, typeOf } from '../structured-data.ts';
import { looksPersonal, readNames, splitByline } from './names.ts';
import { comparable, type Mention, noteAgreement, step } from './ranking.ts';
import { siteNameTest } from './site.ts';
import { type HeadedPage, placeClues } from './surroundings.ts';
import { linksToProfile, metaText, pageKind, type Run, runsIn, type Survey } from './survey.ts';

const mostSignedElements = 12;
const mostBylines = 6;
const mostAuthors = 20;
const longestBylineChars = 160;

function mention(names: string[], clues: string[]): Mention[] {
  const distinct = [...new Set(names)].slice(0, mostAuthors);
  const [first] = distinct;
  if (!first) return [];
  clues.push(
    step('names', distinct.length, [1, 2]),
    step('words', first.split(' ').length, [1, 2, 3, 4]),
    looksPersonal(first) ? 'looks personal' : first === first.toLowerCase() ? 'lower case' : 'looks impersonal',
  );
  const value = distinct.join('; ');
  return [{ value, key: comparable(value), clues }];
}

function statedNames(value: unknown): string[] {
  const text = textOf(value);
  const byline = splitByline(text);
  return readNames(byline && !looksPersonal(text.replace(/^by /i, '-')) ? byline.rest : text);
}

const authorMetas = [
  'author',
  'article:author',
  'og:article:author',
  'citation_author',
  'dc.creator',
  'dcterms.creator',
  'parsely-author',
  'sailthru.author',
  'mediator_author',
  'byl',
];

function statedAuthors(survey: Survey): Mention[] {
  const resolve = resolver(survey.things);
  const fromThings = survey.things.slice(0, 30).flatMap((thing) => {
    const authors = listOf(thing.author ?? thing.creator)
      .slice(0, mostAuthors)
      .map(resolve);
    const kind = isThing(authors[0]) && typeOf(authors[0]).includes('Organization') ? 'organization' : 'person';
    return mention(authors.flatMap(statedNames), ['json-ld', `json-ld ${kind}`]);
  });
  const fromMetas = authorMetas.flatMap((name) => {
    const contents = survey.metas.get(name)?.slice(0, mostAuthors) ?? [];
    // Libraries write "Lee, Ann".
    const inOrder = contents.map((content) => content.replace(/^([^ ,]+), ([^ ,]+(?: [^ ,]\.?)?)$/, '$2 $1'));
    return mention(inOrder.flatMap(statedNames), ['meta', `meta named ${name}`]);
  });
  const isCardLabel = splitByline(metaText(survey, 'twitter:label1'));
  const fromCard = isCardLabel ? mention(statedNames(metaText(survey, 'twitter:data1')), ['card']) : [];
  return [...fromThings, ...fromMetas, ...fromCard];
}

const joinsNames = /^(?:,|&|;|,? ?(?:and|und|et|y|и))$/i;

/** The names in a run and in those that follow it after "and" or a comma, and the place after the last. */
function namesFrom(runs: Run[], start: number, text: string): { names: string[]; end: number } {
  const names = readNames(text);
  let end = start + 1;
  while (names.length && names.length < mostAuthors) {
    const [last, next] = [runs[end - 1], runs[end]];
    const isJoined = joinsNames.test(next?.text ?? '');
    const isSibling =
      last &&
      next &&
      linksToProfile(next.parent) &&
      next.parent !== last.parent &&
      next.parent.parent === last.parent.parent;
    const more = isJoined || isSibling ? readNames(runs[isJoined ? end + 1 : end]?.text ?? '') : [];
    if (!more[0] || !looksPersonal(more[0])) break;
    names.push(...more);
    end += isJoined ? 2 : 1;
  }
  return { names, end };
}

function leadClue(lead: string): string {
  if (
    /photo|image|foto|bild|illustr|фото|review|edit|check|medical|power|design|theme|host|sponsor|sort|filter|shop|last/i.test(
      lead,
    )
  ) {
    return 'announced as another role';
  }
  if (/^$|post|writ|publi|start|submit|geschrieben|verfasst|erstellt|veröffentl|écrit|escrit|\d/i.test(lead))
    return 'announced';
  return 'announced within a sentence';
}

/** The places where a name may stand, each with why we look there. */
function likelyPlaces({ survey, headline }: HeadedPage): Map<number, string> {
  const { runs, signed } = survey;
  const places = new Map<number, string>();
  const start = Math.max(0, signed.findIndex(({ place }) => place >= headline - 15) - 1);
  for (const placed of signed.slice(start, start + 3 * mostSignedElements)) {
    for (const i of runsIn(survey, placed, 3).keys()) places.set(placed.place + i, 'marked');
    if (places.size >= mostSignedElements) break;
  }
  for (let place = Math.max(0, headline - 15), found = 0; place < runs.length && found < mostBylines; place++) {
    const { text = '' } = runs[place] ?? {};
    if (text.length > longestBylineChars) continue;
    const byline = splitByline(text);
    const followsProse = (runs[place]?.proseBefore ?? 0) > (runs[place - 1]?.proseBefore ?? 0);
    if (byline && byline.lead.length < 50) {
      const namePlace = byline.rest ? place : place + 1;
      if (!places.has(namePlace)) places.set(namePlace, 'byline');
      found++;
    } else if (
      place !== headline &&
      place > headline - 4 &&
      (place < headline + 9 || (followsProse && places.size < 24))
    ) {
      if (!places.has(place) && text.length < 50 && looksPersonal(text)) places.set(place, 'bare');
    }
  }
  return places;
}

function shownAuthors(page: HeadedPage): Mention[] {
  const { runs } = page.survey;
  const mentions: Mention[] = [];
  let end = 0;
  let rank = 0;
  for (const [place, source] of [...likelyPlaces(page)].sort(([a], [b]) => a - b)) {
    const run = runs[place];
    if (!run || place < end || run.text.length > longestBylineChars) continue;
    const own =
      looksPersonal(run.text) && !/^(?:by|von|par|por|автор|текст)/i.test(run.text) ? undefined : splitByline(run.text);
    const previous = splitByline(runs[place - 1]?.text.slice(-60) ?? '');
    const byline = own ?? (previous?.rest ? undefined : previous);
    const read = namesFrom(runs, place, own?.rest ?? run.text);
    if (!read.names.length) continue;
    end = read.end;
    const nearby = [runs[place - 1], run, runs[end], runs[end + 1]].map((it) => it?.text.slice(0, 80)).join(' ');
    const clues = [
      source,
      byline ? leadClue(byline.lead.trim()) : 'unannounced',
      ...placeClues(page, run.parent, place),
    ];
    if (source !== 'bare' && place >= page.headline) clues.push(step('names before it', rank++, [0, 1, 3]));
    if (/20\d\d|ago|назад/.test(nearby)) clues.push('beside a date');
    if (linksToProfile(run.parent) || (run.parent.parent && linksToProfile(run.parent.parent)))
      clues.push('links to profile');
    mentions.push(...mention(read.names, clues));
  }
  return mentions;
}

/** Microdata may name the author in a `<meta>` inside the byline, where no run shows it. */
function hiddenAuthors(page: HeadedPage): Mention[] {
  return page.survey.signed.slice(0, mostSignedElements).flatMap(({ element, place }) => {
    if (!element.attr('itemprop')) return [];
    let name = element.attr('content');
    for (let child = element.first; child && !name; child = child.next) {
      if (!child.isText && child.attr('itemprop') === 'name') name = child.attr('content');
    }
    return name ? mention(statedNames(name), ['microdata', ...placeClues(page, element, place)]) : [];
  });
}

export function authorMentions(page: HeadedPage): Mention[] {
  const { survey } = page;
  const isSiteName = siteNameTest(survey);
  const mentions = [...statedAuthors(survey), ...hiddenAuthors(page), ...shownAuthors(page)];
  const title = comparable(survey.title);
  noteAgreement(mentions);
  for (const { key, clues } of mentions) {
    if (isSiteName(key)) clues.push('is site name');
    else if (title.includes(key)) clues.push('in <title>');
    if (mentions.some((other) => other.key !== key && other.key.includes(key))) clues.push('part of another');
    if (mentions.some((other) => other.key !== key && key.includes(other.key))) clues.push('holds another');
  }
  return [...mentions, { value: '', key: '', clues: ['none', `none of ${pageKind(survey)}`] }];
}
