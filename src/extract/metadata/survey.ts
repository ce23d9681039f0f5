// The one walk of the tree that all metadata is read from.
import { after, type Element, following, type Node, rawText } from '../../html/tree.ts';
import { isJsonLd, readJsonLd, type Thing, textOf, typeOf } from '../structured-data.ts';

/** A text node that is not blank. A place in the page is an index into the list of these. */
export interface Run {
  text: string;
  parent: Element;
  /** How many characters of long runs, which are prose rather than menus, come before this one. */
  proseBefore: number;
}

export interface Placed {
  element: Element;
  /** The place of its first run, or of the next one if it has none. */
  place: number;
}

export interface Survey {
  url: URL | undefined;
  /** The contents of `<meta>` tags by their lower-case name or property. */
  metas: Map<string, string[]>;
  /** The text of `<title>`. */
  title: string;
  lang: string;
  canonical: string;
  /** From JSON-LD. */
  things: Thing[];
  runs: Run[];
  proseChars: number;
  headings: Placed[];
  /** Elements whose markup hints at a date or at an author. */
  dated: Placed[];
  signed: Placed[];
}

const proseRunChars = 100;
/** Enough for the longest menus and an article after them. Further on, only JSON-LD is looked for. */
const mostRuns = 1500;
const mostProseChars = 15_000;

const hint =
  /date|time|publi|posted|datum|fecha|auth?or(?!i)|auteur|avtor|byline|writer|creator|user-?name|poster|nick/i;
const authorHint = /auth?or(?!i)|auteur|avtor|byline|writer|creator|user-?name|poster|nick/i;
const profileLink =
  /\/(?:auth?ore?[sn]?|auteurs?|avtory?|users?|u|members?|profile?s?|people|staff|journalists?)(?:[/=]|\.php)|[?_]author=|viewprofile|showuser/i;

export const linksToProfile = (element: Element): boolean => profileLink.test(element.attr('href') ?? '');

export function surveyPage(root: Element, url: string): Survey {
  const survey: Survey = {
    url: URL.parse(url) ?? undefined,
    metas: new Map(),
    title: '',
    lang: '',
    canonical: '',
    things: [],
    runs: [],
    proseChars: 0,
    headings: [],
    dated: [],
    signed: [],
  };
  const scripts: Element[] = [];
  let node: Node | null = root.first;
  while (node && survey.runs.length < mostRuns && survey.proseChars < mostProseChars) {
    if (node.isText) noteRun(survey, node.data.trim(), node.parent ?? root);
    else if (isJsonLd(node)) scripts.push(node);
    node = node.isText || noteElement(survey, node) ? following(node, root) : after(node, root);
  }
  for (; node; node = following(node, root)) if (!node.isText && isJsonLd(node)) scripts.push(node);
  survey.things = readJsonLd(scripts);
  return survey;
}

function noteRun(survey: Survey, text: string, parent: Element): void {
  if (!text) return;
  survey.runs.push({ text, parent, proseBefore: survey.proseChars });
  if (text.length >= proseRunChars) survey.proseChars += text.length;
}

/** Returns whether the element's content may hold metadata. */
function noteElement(survey: Survey, element: Element): boolean {
  const place = survey.runs.length;
  switch (element.name) {
    case 'script':
    case 'style':
    case 'svg':
    case 'select':
    case 'textarea':
    case 'iframe':
    case 'pre':
      return false;
    case 'title':
      survey.title ||= textOf(rawText(element));
      return false;
    case 'html':
      survey.lang ||= element.attr('lang') ?? element.attr('xml:lang') ?? '';
      return true;
    case 'body':
      return true;
    case 'link':
      if (element.attr('rel') === 'canonical') survey.canonical ||= element.attr('href') ?? '';
      return true;
    case 'meta':
      noteMeta(survey, element);
      break;
    case 'h1':
    case 'h2':
    case 'h3':
      survey.headings.push({ element, place });
      break;
    case 'time':
    case 'relative-time':
      survey.dated.push({ element, place });
      return true;
    case 'a':
      if (!linksToProfile(element)) break;
      survey.signed.push({ element, place });
      return true;
  }
  noteHints(survey, element, place);
  return true;
}

function noteMeta({ metas }: Survey, meta: Element): void {
  // Microdata in the head is about the page itself.
  const property = meta.parent?.name === 'head' ? meta.attr('itemprop') : undefined;
  const name = (meta.attr('property') ?? meta.attr('name') ?? meta.attr('http-equiv') ?? property)?.toLowerCase();
  const content = meta.attr('content');
  if (!name || !content) return;
  const contents = metas.get(name);
  if (contents) contents.push(content);
  else metas.set(name, [content]);
}

/** Whether an attribute of this name says what its element is. */
export const isDescriptive = (name?: string): boolean =>
  name === 'class' || name === 'id' || name === 'itemprop' || name === 'rel' || name === 'data-testid';

function noteHints(survey: Survey, element: Element, place: number): void {
  const { attrs } = element;
  for (let i = 0; attrs && i < attrs.length; i += 2) {
    const value = attrs[i + 1] ?? '';
    if (!isDescriptive(attrs[i]) || !hint.test(value)) continue;
    // The id of a section or of an anchor is made from its subject.
    if (
      attrs[i] === 'id' &&
      (/^(?:a|section|h\d|dt)$/.test(element.name) || /sect|chapter|entry/.test(element.attr('class') ?? ''))
    )
      continue;
    (authorHint.test(value) ? survey.signed : survey.dated).push({ element, place });
    return;
  }
}

/** The clean content of the first of these `<meta>` tags that the page has. */
export function metaText({ metas }: Survey, ...names: string[]): string {
  for (const name of names) {
    const text = textOf(metas.get(name));
    if (text) return text;
  }
  return '';
}

/** The first runs inside an element, at most `limit` of them. */
export function runsIn({ runs }: Survey, { element, place }: Placed, limit: number): Run[] {
  let end = place;
  while (end < place + limit && isNearlyInside(runs[end]?.parent, element)) end++;
  return runs.slice(place, end);
}

/** Looks only a few levels up, which is enough for a heading or a byline and bounds the work on a deep page. */
function isNearlyInside(inner: Element | null | undefined, outer: Element): boolean {
  for (let level = 0, at = inner; at && level < 8; level++, at = at.parent) if (at === outer) return true;
  return false;
}

/** What the page says that it is. */
export function pageKind(survey: Survey): 'article' | 'product' | 'collection' | 'unstated' {
  const types = `${survey.things.map(typeOf).join(' ')} ${metaText(survey, 'og:type')}`;
  if (/Article|Posting/.test(types)) return 'article';
  if (/product/i.test(types)) return 'product';
  if (/CollectionPage|SearchResultsPage/.test(types)) return 'collection';
  return types.includes('article') ? 'article' : 'unstated';
}
