// Which of an element's names will still be there tomorrow, and on the next page.
import type { Element } from '../../html/tree.ts';

const plainName = /^[\p{L}_][\p{L}\d_-]*$/u;
/** Made by a bundler or for one record: `css-1x2y3z`, `Card_root__a8Kd2`, `post-10432`. */
const generated = /\d{3}|\d[a-z]+\d|^(?:css|sc|jsx|svelte|emotion|ng|astro)-|__(?=[\w-]{5}$).*[A-Z\d]|^_/;
/** Letters in a jumble of cases, alone or as an ending: `gTFxvH`, `title_UCJ1nUFwhh`. */
const jumbled = /(?:^|_)(?=[a-zA-Z\d]{5,10}$)[a-z]{0,3}(?:[A-Z\d][a-z]?){2}[a-zA-Z\d]*$/;
/** Differs between like items, or changes as the page is used. */
const passing =
  /^(?:(?:is|has|js|no|not)-.*|odd|even|alt|first|last|active|selected|current|hover|focus|hidden|visible|loaded|lazy\w*|row\d|bg\d|clearfix)$/i;
/** Says how an element looks, not what it is. */
const styling =
  /^(?:(?:[mp][trblxyse]?|[whz]|d|col|gap|text|font|bg|border|rounded|shadow|flex|grid|justify|items|align|self|leading|tracking|min|max|overflow|space|line|float|pull|position|order|opacity|transition|duration|top|left|right|bottom|cursor|object|whitespace|tw|u|fa|icon|fw|fs|ease|aspect|motion|size|shrink|grow|hide|color)-.*|.*-(?:xs|sm|md|lg|xl|col)(?:-.*)?|nowrap|notranslate|flex|grid|block|inline|inline-\w+|relative|absolute|border|rounded|shadow|group|truncate|uppercase|bold|small|large|left|right|center|col|row|container|wrapper|inner)$/;

/** Fits anything, so `card tender` is better known by its second class. */
const generic = /^(?:card|item|box|block|entry|cell|tile|panel|link|btn|button|media|..)$/;

export function classesOf(element: Element): string[] {
  return element.attr('class')?.match(/\S+/g) ?? [];
}

export function isStable(name: string): boolean {
  return name.length <= 60 && plainName.test(name) && ![generated, jumbled, passing].some((kind) => kind.test(name));
}

export function isStyling(name: string): boolean {
  return styling.test(name);
}

/** The classes worth selecting by, those that mean something first. */
export function stableClasses(element: Element): string[] {
  const vagueness = (name: string): number => (isStyling(name) ? 2 : Number(generic.test(name) || name.includes('--')));
  return classesOf(element)
    .filter(isStable)
    .sort((a, b) => vagueness(a) - vagueness(b));
}

export function meaningfulClasses(element: Element): string[] {
  return stableClasses(element).filter((name) => !isStyling(name));
}

/** `post_` for `id="post_1042"`. */
export function idStem(element: Element): string | undefined {
  return /^[a-z][a-z_-]+(?=\d+$)/i.exec(element.attr('id') ?? '')?.[0];
}

/** What like elements have in common, such as `span.price`. */
export function kindOf(element: Element): string {
  return `${element.name}.${stableClasses(element)[0] ?? ''}`;
}

/** Everything that the page's author called this element, to be searched for telling words. */
export function namesOf(element: Element): string {
  return ['class', 'id', 'itemprop', 'role', 'data-testid'].map((name) => element.attr(name) ?? '').join(' ');
}

/** `element` and the elements around it, from the inside out, up to but not including `outer`. */
export function lineage(element: Element, outer?: Element): Element[] {
  const line: Element[] = [];
  for (let at: Element | null = element; at?.parent && at !== outer; at = at.parent) line.push(at);
  return line;
}
