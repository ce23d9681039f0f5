// Tells a page with content of its own from a home, section or tag page, which only leads to others.
import type { Element } from '../html/tree.ts';
import { readDate } from '../values/read-date.ts';
import { pageKind, type Run, type Survey, surveyPage } from './metadata/survey.ts';

/** What the body of a page is made of, in characters unless a count. Menus and footers are left out. */
interface Makeup {
  /** Text that is neither a link nor the summary under one. */
  own: number;
  /** Own text between the headline and the first teaser. */
  lead: number;
  /** Links that stand alone, and the summaries under them. */
  borrowed: number;
  /** How many links read like headlines. */
  teasers: number;
  links: number;
  /** How many runs are neither links nor sentences, such as the cells of a table. */
  scraps: number;
  /** Whether a date stands between the headline and the first teaser. */
  isDated: boolean;
}

const chrome = /^(?:nav|footer|aside)$/;
const levelsToLink = 4;
const runsInSummary = 5;
const leastSentenceChars = 40;

function closest(element: Element, levels: number, test: (element: Element) => boolean): Element | undefined {
  for (let at: Element | null = element, level = 0; at && level < levels; at = at.parent, level++)
    if (test(at)) return at;
  return undefined;
}

/** The link that a run is the text of, unless the link is part of a sentence or stays on the page. */
function loneLink({ parent }: Run): Element | undefined {
  const link = closest(parent, levelsToLink, ({ name }) => name === 'a');
  if (!link || !/^[^#]/.test(link.attr('href') ?? '')) return undefined;
  const isInSentence = link.prev?.isText && link.prev.data.trim().length > 20;
  return isInSentence ? undefined : link;
}

function makeupOf({ runs, headings }: Survey): Makeup {
  const makeup = { own: 0, lead: 0, borrowed: 0, teasers: 0, links: 0, scraps: 0, isDated: false };
  const headline = headings.find(({ element }) => element.name === 'h1')?.place ?? 0;
  let teasersAtHeadline = 0;
  let summaryEnd = 0;
  for (const [place, run] of runs.entries()) {
    const { text, parent } = run;
    if (place === headline) [summaryEnd, teasersAtHeadline] = [0, makeup.teasers];
    if (closest(parent, 12, ({ name }) => chrome.test(name))) continue;
    const isLead = place > headline && makeup.teasers === teasersAtHeadline;
    if (loneLink(run) && place !== headline) {
      const isTeaser = text.length >= 25 || closest(parent, levelsToLink, ({ name }) => /^h[2-5]$/.test(name));
      makeup.links++;
      if (!isTeaser) continue;
      makeup.teasers++;
      makeup.borrowed += text.length;
      summaryEnd = place + runsInSummary;
    } else if (text.length >= leastSentenceChars && place < summaryEnd) {
      makeup.borrowed += text.length;
      summaryEnd = 0;
    } else if (text.length >= leastSentenceChars) {
      makeup.own += text.length;
      if (isLead) makeup.lead += text.length;
    } else if (text.length > 2) {
      makeup.scraps++;
      makeup.isDated ||= isLead && place < headline + runsInSummary && /\d/.test(text) && !!readDate(text);
    }
  }
  return makeup;
}

const homePath = /^\/(?:[a-z]{2}\/?)?(?:(?:index|default|home|main)(?:\.\w{3,4})?)?$/;
const sectionWords =
  'tags?|categor(?:y|ies)|rubrics?|rubrika|sections?|authors?|archives?|hubs?|collections|search|labels?';
const sectionPath = new RegExp(
  `/(?:${sectionWords})(?:/[^/]*)?/?$|/page/\\d+/?$|^/(?:news|novosti|blogs?|articles|posts|forums?|catalog)/?$`,
);
/** Any other parameter may name an article, as in `/?p=123`. */
const sameListQuery = /^(?:[?&](?:page|pagen_\d|lang|sort|order|ref|from|utm_\w+|\w+(?:cl|lt)id)=[^&]*)*$/i;
const paragraphChars = 250;

function addressKind({ url }: Survey): 'home' | 'section' | 'other' {
  if (!url || !sameListQuery.test(url.search)) return 'other';
  const path = url.pathname.toLowerCase();
  if (homePath.test(path)) return 'home';
  return sectionPath.test(path) ? 'section' : 'other';
}

/** False for a home, section or tag page. In doubt it is true, as a lost article costs more than a stray list. */
export function isArticle(root: Element, { url, text }: { url: string; text: string }): boolean {
  const survey = surveyPage(root, url);
  const { own, lead, borrowed, teasers, links, scraps, isDated } = makeupOf(survey);
  const [kind, address] = [pageKind(survey), addressKind(survey)];
  const claimsArticle = survey.metas.has('article:published_time') || survey.things.some((thing) => thing.headline);
  if (kind === 'collection') return teasers < 3 && own > 2 * paragraphChars;
  if (address === 'home') return links < 3 ? own > paragraphChars : teasers < 3 && (claimsArticle || lead > 60 * links);
  if (address === 'section') return own > 4 * borrowed + 10 * links;
  if (claimsArticle || (isDated && lead > 0) || kind === 'product') return true;
  if (teasers < 3) return own > 0 || links < 3 || scraps > links || kind === 'article';
  // A list may open with a paragraph about itself, and an article may be followed by a long list of others.
  const hasParagraphs = text.split('\n').some((line) => line.length > 2 * paragraphChars);
  return own > borrowed / 3 || hasParagraphs || lead > (kind === 'article' ? 0 : paragraphChars);
}
