// Finds the link to a list's next page, and a selector that will find it on the later pages too.
import { previousElement } from '../../html/select/siblings.ts';
import { lineText } from '../../html/text.ts';
import { type Element, findAll } from '../../html/tree.ts';
import { classesOf, lineage, namesOf, stableClasses } from './names.ts';
import { quoted, selectorForLink } from './selectors.ts';

const nextWords =
  /^(?:next(?: page)?|older(?: posts| entries)?|(?:load|show) more|далее|дальше|впер[её]д|след\.?|следующая(?: страница)?|следующие|(?:показать|загрузить) ещ[её]|weiter|nächste(?: seite)?|suivante?|siguiente)$/i;
const arrow = /^[›>→❯⟩»]$/;
const pagerNames = /pagina|pager|paging|page-?(?:nav|numbers|links)|(?:^|[\s_-])pages(?:$|[\s_-])/i;
const currentNames = /current|active|selected/i;

/** The selector of the link to the next page, looking only under `within`. */
export function findNext(root: Element, within = root): string | undefined {
  // A manual's "Next" leads to another chapter, not to more of this list, and its address shows it.
  const isPaged = (link: Element): unknown => /\d|\?/.test(link.attr('href') ?? '') || pagerAround(link);
  const links = findAll(within, (element) => isLink(element) && isPaged(element));
  const [likeliest] = links
    .map((link) => ({ link, score: nextness(link) }))
    .filter(({ score }) => score >= 2)
    .sort((a, b) => b.score - a.score);
  if (likeliest) return selectorOfNext(likeliest.link, root);
  return links.flatMap((link) => afterCurrentNumber(link, root) ?? [])[0];
}

/** What a click on `element` means if it fell on a pager: any of its links stands for "next". */
export function nextNear(element: Element, root: Element): string | undefined {
  const line = lineage(element);
  const link = line.find(isLink);
  if (link && nextness(link) >= 2) return selectorOfNext(link, root);
  const pager = pagerAround(element);
  return pager && findNext(root, pager);
}

/** Never by position or address, as both change from page to page. */
export function selectorOfNext(link: Element, root: Element): string {
  const byClass = (element: Element | null): string[] =>
    element ? stableClasses(element).filter((name) => /next|forward|older|more/i.test(name)) : [];
  const byAttribute = ['aria-label', 'title'].flatMap((name) => {
    const value = link.attr(name);
    return value && !/\d|\n/.test(value) ? [`a[${name}=${quoted(value)}]`] : [];
  });
  const text = lineText(link);
  const pagerClass = stableClasses(pagerAround(link) ?? link).find((name) => pagerNames.test(name));
  const byText = text && !/\d/.test(text) ? [`a:contains(${quoted(text)})`] : [];
  return selectorForLink(link, root, [
    ...byClass(link).map((name) => `a.${name}`),
    'a[rel=next]',
    ...byClass(link.parent).map((name) => `.${name} a`),
    ...byAttribute,
    ...(pagerClass ? byText.map((step) => `.${pagerClass} ${step}`) : []),
    ...byText,
  ]);
}

export function isLink(element: Element): boolean {
  return element.name === 'a' && /^(?!#|javascript:(?!.*PostBack))./i.test(element.attr('href') ?? '');
}

function pagerAround(element: Element): Element | undefined {
  return lineage(element)
    .slice(0, 5)
    .findLast((at) => !/^(?:a|body|html)$/.test(at.name) && pagerNames.test(namesOf(at) + at.attr('aria-label')));
}

/** The evidence that a link leads to the next page. Two points are enough. */
function nextness(link: Element): number {
  const text = lineText(link);
  if (text.length > 40) return 0;
  const words = [text.replace(/[›»>→❯⟩]/g, ''), link.attr('aria-label'), link.attr('title')];
  const names = `${namesOf(link)} ${link.parent ? namesOf(link.parent) : ''}`;
  if (/slide|carousel|swiper|slick|gallery|month|(?:^|[\s_-])last(?:$|[\s_-])/i.test(names)) return 0;
  const evidence =
    (/\bnext\b/i.test(link.attr('rel') ?? '') ? 3 : 0) +
    (words.some((word) => nextWords.test(word?.trim() ?? '')) ? 2 : 0) +
    (/next/i.test(names) ? 1.5 : 0) +
    // Beside a single arrow, the double one leads to the last page.
    (arrow.test(text) ? (text === '»' ? 1 : 1.2) : 0);
  if (!evidence) return 0;
  const paged = pagerAround(link) || /page|[?&](?:p|start|offset)=/i.test(link.attr('href') ?? '');
  // "Далее" also ends each teaser of a news list.
  return evidence + (paged ? 1 : lineage(link).some((at) => /^(?:article|li)$/.test(at.name)) ? -1 : 0);
}

/** In a pager of bare numbers, the next page is the link after the one that is marked as current. */
function afterCurrentNumber(link: Element, root: Element): string | undefined {
  const number = Number(lineText(link));
  if (!(number > 1)) return undefined;
  const cell = link.parent?.name === 'li' ? link.parent : link;
  const current = previousElement(cell);
  if (!current || !cell.parent || lineText(current) !== String(number - 1)) return undefined;
  const mark = classesOf(current).find((name) => /^[a-z][\w-]*$/i.test(name) && currentNames.test(name));
  const step = mark ? `.${mark}` : current.attr('aria-current') ? '[aria-current]' : current.name;
  if (step === cell.name) return undefined;
  const tail = `${step} + ${cell === link ? 'a' : 'li a'}`;
  const outer = stableClasses(pagerAround(link) ?? cell.parent).map((name) => `.${name} ${tail}`);
  return selectorForLink(link, root, [...outer, tail]);
}
