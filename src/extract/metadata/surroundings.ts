// Clues from where a mention stands: the markup around it, and how far it is from the headline.
import type { Element } from '../../html/tree.ts';
import { step } from './ranking.ts';
import type { Survey } from './survey.ts';

/** Words of class names, ids and item properties that say what a part of the page is for. */
const tellingWords =
  /comment|reply|related|recommend|popular|recent|latest|teaser|card|widget|sidebar|aside|footer|header|nav|menu|logo|brand|site|breadcrumb|modal|cookie|hidden|caption|credit|photo|quote|review|event|list|item|article|entry|post|message|content|main|meta|info|byline|auth?or|user|name|bio|avatar|title|headline|publi|creat|updat|modif|edit|date|time|join|regist|last|today|current|categor|tag|share/g;
const tellingTags = new Set(
  'a article aside blockquote button figcaption footer form h1 h2 h3 h4 header li main nav p td time'.split(' '),
);
const nearLevels = 3;
const farLevels = 30;

export class Surroundings {
  private readonly words = new Map<Element, string[]>();

  private wordsOf(element: Element): string[] {
    let words = this.words.get(element);
    if (!words) {
      const { name } = element;
      const markup = `${element.attr('class') ?? ''} ${element.attr('id') ?? ''} ${element.attr('itemprop') ?? ''} ${element.attr('rel') ?? ''}`;
      // The classes of `body` describe the whole page, and those of an article often list its tags.
      words = name === 'body' || name === 'html' ? [] : (markup.slice(0, 120).toLowerCase().match(tellingWords) ?? []);
      if (tellingTags.has(name)) words.push(`<${name}>`);
      this.words.set(element, words);
    }
    return words;
  }

  /** Each telling word on or above an element, at the nearest level where it stands. */
  clues(element: Element): string[] {
    const seen: string[] = [];
    const clues: string[] = [];
    for (let level = 0, at: Element | null = element; at && level < farLevels; level++, at = at.parent) {
      for (const word of this.wordsOf(at)) {
        if (seen.includes(word)) continue;
        seen.push(word);
        clues.push(`${level === 0 ? 'own' : level <= nearLevels ? 'near' : 'far'} ${word}`);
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
}

export const proseBefore = ({ runs, proseChars }: Survey, place: number): number =>
  runs[place]?.proseBefore ?? proseChars;

/** How many levels above `element` is the first element that also holds `other`. */
function levelsToShared(element: Element, other: Element | undefined): number {
  const above: Element[] = [];
  for (let at = other ?? null; at && above.length < farLevels; at = at.parent) above.push(at);
  let levels = 0;
  for (let at: Element | null = element; at && levels < farLevels && !above.includes(at); at = at.parent) levels++;
  return levels;
}

export function placeClues({ survey, surroundings, headline }: HeadedPage, element: Element, place: number): string[] {
  const proseBetween = proseBefore(survey, place) - proseBefore(survey, headline);
  const headlineElement = survey.runs[headline]?.parent;
  return [
    step('runs from headline', place - headline, [-40, -12, -4, -1, 3, 6, 12, 25, 60, 150]),
    step('prose from headline', proseBetween, [-1, 0, 400, 1500]),
    step('prose just after', proseBefore(survey, place + 15) - proseBefore(survey, place), [0, 400]),
    step('prose just before', proseBefore(survey, place) - proseBefore(survey, Math.max(0, place - 5)), [0]),
    step('levels above headline', headlineElement ? levelsToShared(headlineElement, element) : farLevels, [1, 2, 3, 5]),
    ...surroundings.clues(element),
  ];
}
