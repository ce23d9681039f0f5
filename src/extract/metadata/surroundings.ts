// Clues from where a mention stands: the markup around it, and how far it is from the headline.
import { displayOf } from '../../html/text.ts';
import type { Element } from '../../html/tree.ts';
import { scale } from './ranking.ts';
import { isDescriptive, type Survey } from './survey.ts';

/** What a part of the page is for, and the words of class names, ids and tags that say so. */
const purposes = {
  comments: 'comment reply respon komment',
  elsewhere: 'related recommend popular recent latest teaser widget sidebar aside similar trending anons announce',
  card: 'card thumb preview',
  list: 'list item <li>',
  navigation: 'nav menu breadcrumb',
  banner: 'logo brand site- masthead topbar top-bar',
  header: 'header',
  footer: 'footer',
  hidden: 'modal cookie hidden popup sr-only',
  caption: 'caption credit photo quote',
  article: 'article entry story news detail',
  post: 'post message topic thread',
  content: 'content main',
  meta: 'meta info',
  author: 'author autor avtor byline writer',
  user: 'user poster nick',
  name: 'name',
  profile: 'bio avatar profile',
  title: 'title headline heading',
  published: 'publi creat',
  updated: 'updat modif edit',
  date: 'date time',
  'other date': 'join regist last today current event',
  topic: 'categor share',
  link: '<a>',
  paragraph: '<p>',
  cell: '<td>',
  heading: '<h1> <h2> <h3> <h4>',
  control: '<button> <form>',
};

type PurposeName = keyof typeof purposes;

interface Purpose {
  name: PurposeName;
  /** For standing on the element itself, just above it, and far above it. */
  clues: [own: string, near: string, far: string];
}

const purposeByWord = new Map(
  Object.entries(purposes).flatMap(([name, words]) => {
    const purpose: Purpose = { name: name as PurposeName, clues: [`is ${name}`, `in ${name}`, `deep in ${name}`] };
    return words.split(' ').map((word) => [word, purpose] as const);
  }),
);
const tellingWords = new RegExp([...purposeByWord.keys()].sort((a, b) => b.length - a.length).join('|'), 'g');
const nearLevels = 3;
const farLevels = 24;
const leastTextChars = 200;
/** A standfirst and a caption may come before the byline. */
const openingChars = 1000;

function readPurposes({ name, attrs }: Element): Purpose[] {
  // The classes of `body` describe the whole page, and a long list of classes ends with an article's tags.
  if (name === 'body' || name === 'html') return [];
  let markup = `<${name}>`;
  for (let i = 0; attrs && i < attrs.length; i += 2) if (isDescriptive(attrs[i])) markup += ` ${attrs[i + 1]}`;
  const words = markup.slice(0, 100).toLowerCase().match(tellingWords) ?? [];
  return words.map((word) => purposeByWord.get(word) as Purpose);
}

export class Surroundings {
  private readonly known = new Map<Element, Purpose[]>();

  private purposesOf(element: Element): Purpose[] {
    const own = this.known.get(element) ?? readPurposes(element);
    this.known.set(element, own);
    return own;
  }

  /** Whether an element's own markup gives it one of these purposes. */
  isFor(element: Element, ...names: PurposeName[]): boolean {
    return this.purposesOf(element).some(({ name }) => names.includes(name));
  }

  /** Each purpose of an element or of those around it, at the nearest level where it is found. */
  clues(element: Element): string[] {
    const seen: Purpose[] = [];
    const clues: string[] = [];
    for (let level = 0, at: Element | null = element; at && level < farLevels; level++, at = at.parent) {
      for (const purpose of this.purposesOf(at)) {
        if (seen.includes(purpose)) continue;
        seen.push(purpose);
        clues.push(purpose.clues[level === 0 ? 0 : level <= nearLevels ? 1 : 2]);
      }
    }
    return clues;
  }
}

/** A surveyed page whose headline has been found. */
export interface HeadedPage {
  survey: Survey;
  surroundings: Surroundings;
  /** The headline's place, or failing that where the prose starts. */
  headline: number;
  /** The elements that hold the headline, from the inside out. */
  aroundHeadline: Element[];
}

export function headedPage(survey: Survey, surroundings: Surroundings, headline: number): HeadedPage {
  const aroundHeadline: Element[] = [];
  let at = survey.runs[headline]?.parent ?? null;
  for (; at && aroundHeadline.length < farLevels; at = at.parent) aroundHeadline.push(at);
  return { survey, surroundings, headline, aroundHeadline };
}

/** The characters of prose from one place up to another; negative if `to` comes first. */
export function proseBetween({ runs, proseChars }: Survey, from: number, to: number): number {
  return (runs[to]?.proseBefore ?? proseChars) - (runs[Math.max(0, from)]?.proseBefore ?? proseChars);
}

/** How many levels above the headline is the first element that also holds `element`. */
export function levelsAboveHeadline({ aroundHeadline }: HeadedPage, element: Element): number {
  for (let level = 0, at: Element | null = element; at && level < farLevels; level++, at = at.parent) {
    if (aroundHeadline.includes(at)) return aroundHeadline.indexOf(at);
  }
  return farLevels;
}

export const isWholePage = (element?: Element): boolean => !element || /^(?:body|html|#document)$/.test(element.name);

/**
 * Whether an element is in a part of the page that speaks of something else: the site's banner above the headline,
 * or comments, teasers and the footer below it. Pages whose only date is there are too rare in the corpus to learn from.
 */
export function isForeign(page: HeadedPage, element: Element, place: number): boolean {
  const { survey, surroundings, headline, aroundHeadline } = page;
  const parts: Element[] = [];
  let at: Element | null = element;
  for (; at && !aroundHeadline.includes(at) && parts.length < farLevels; at = at.parent) parts.push(at);
  const outermost = isWholePage(at ?? undefined) ? parts.at(-1) : undefined;
  if (place < headline) return !!outermost && surroundings.isFor(outermost, 'header', 'banner', 'navigation');
  if (outermost && surroundings.isFor(outermost, 'footer')) return true;
  // The author's own box often stands in a sidebar, and a link's class may be just "comments".
  const boxes = parts.slice(1).filter((part) => !part.attr('class')?.includes('author'));
  const isBelowText = proseBetween(survey, headline, place) > leastTextChars;
  const isInArticle = aroundHeadline
    .slice(aroundHeadline.indexOf(at as Element))
    .some(({ name }) => name === 'article');
  const foreign: PurposeName[] = isInArticle ? ['comments'] : ['comments', 'elsewhere'];
  return isBelowText && boxes.some((box) => surroundings.isFor(box, ...foreign));
}

const isCode = ({ name }: Element): boolean => name === 'code' || name === 'tt' || name === 'kbd' || name === 'samp';

/** Whether a run is part of the text itself: code, the rest of a sentence, or a line amid the later paragraphs. */
export function isInProse({ survey, headline }: HeadedPage, place: number): boolean {
  const [previous, run] = [survey.runs[place - 1], survey.runs[place]];
  const isAmidText = proseBetween(survey, place - 6, place) > 0 && proseBetween(survey, place + 1, place + 8) > 0;
  if (isAmidText && proseBetween(survey, headline, place) > openingChars) return true;
  if (!run || isCode(run.parent) || isCode(run.parent.parent ?? run.parent)) return true;
  const isInline =
    previous?.parent === run.parent.parent && run.parent.prev?.isText && displayOf(run.parent) === 'inline';
  return !!isInline && !!previous && previous.text.length > 50 && /[a-zа-я,(]$/.test(previous.text);
}

const runsAway = scale('runs from headline', [-13, -5, -1, 3, 6, 12, 25, 60, 150]);
const proseAway = scale('prose from headline', [-1, 0, 400, 1500]);
const proseAfter = scale('prose just after', [0, 400]);
const proseBefore = scale('prose just before', [0]);
const levelsAbove = scale('levels above headline', [1, 2, 3, 5]);

export function placeClues(page: HeadedPage, element: Element, place: number): string[] {
  const { survey, headline } = page;
  const clues = page.surroundings.clues(element);
  clues.push(
    runsAway(place - headline),
    proseAway(proseBetween(survey, headline, place)),
    proseAfter(proseBetween(survey, place, place + 15)),
    proseBefore(proseBetween(survey, place - 5, place)),
    levelsAbove(levelsAboveHeadline(page, element)),
  );
  return clues;
}
