// Short selectors that outlast a redesign's small changes. Candidates are tried from the plainest to the most
// brittle, on the engine that a run uses, and the first that picks out just the wanted elements wins.
import { previousElement } from '../../html/select/siblings.ts';
import { compileSelector } from '../../html/select.ts';
import { readTable } from '../../html/table.ts';
import { childElements, type Element } from '../../html/tree.ts';
import { classesOf, idStem, isStable, isStyling, lineage, meaningfulClasses, stableClasses } from './names.ts';

/** One item, and the element in it that holds a field. Absent where the item lacks the field. */
export interface Place {
  item: Element;
  element?: Element;
}

const namingAttributes = ['itemprop', 'rel', 'data-testid', 'data-test', 'data-qa', 'data-field', 'data-label', 'role'];
/** Tags that say what they hold, and so need no class inside an item. */
const tellingTags = /^(?:h[1-6]|time|article|address|blockquote)$/;
/** Each try is a pass over the page. */
const maxTries = 120;
const maxSteps = 12;

/** Matches all of `wanted` under `root`, and as little else as possible. */
export function selectorForAll(wanted: Element[], root: Element): string {
  const set = new Set(wanted);
  return best(candidates(typical(wanted), root, wanted.length === 1), (selector) => {
    const found = selectElements(root, selector);
    const right = found.filter((element) => set.has(element)).length;
    return right / (found.length + set.size - right);
  });
}

/** A selector whose first match in each item is that item's element. */
export function selectorInside(places: Place[]): string {
  const { item, element } = places.find((place) => place.element) as Required<Place>;
  if (item === element) return ':scope';
  return best(candidates(element, item, !item.parent), (selector) => {
    const { first } = compileSelector(selector);
    return places.filter((place) => first(place.item) === place.element).length / places.length;
  });
}

/** A selector for the link to the next page. It may match the same link in a second pager. */
export function selectorForLink(link: Element, root: Element, first: string[]): string {
  return best([...first, ...candidates(link, root, true)], (selector) => {
    const found = selectElements(root, selector);
    return Number(found.includes(link) && found.every((other) => other.attr('href') === link.attr('href')));
  });
}

export function selectElements(scope: Element, selector: string): Element[] {
  return compileSelector(selector)
    .all(scope)
    .filter((node) => !node.isText);
}

/** The elements that give rows under these keys of `[rows]`. */
export function itemsOf(root: Element, { each, table }: { each?: string; table?: string }): Element[] {
  if (each) return selectElements(root, each);
  const tables = table ? selectElements(root, table) : [];
  return tables.flatMap((found) => readTable(found).lines.map((line) => line.element));
}

export function isBrittle(selector: string): boolean {
  return selector.split(' > ').length > 2;
}

export function quoted(text: string): string {
  return `"${text.replace(/["\\]/g, '\\$&')}"`;
}

function best(selectors: string[], fit: (selector: string) => number): string {
  let winner = { selector: selectors.at(-1) as string, fit: 0 };
  for (const selector of selectors) {
    const score = fit(selector);
    if (score === 1 && !isBrittle(selector)) return selector;
    // A later selector has to earn its place, and a chain of steps most of all.
    if (score > winner.fit + (isBrittle(selector) ? 0.25 : 0.02)) winner = { selector, fit: score };
  }
  return winner.selector;
}

/** The first and last items of a list often carry marks of their own. */
const typical = (elements: Element[]): Element => elements[Math.floor(elements.length / 2)] as Element;

function candidates(element: Element, scope: Element, unique: boolean): string[] {
  const inItem = scope.parent !== null;
  const own = steps(element, inItem || unique, unique).slice(0, 6);
  const [parent, ...further] = lineage(element, scope).slice(1);
  const outer = (ancestor: Element): string[] => steps(ancestor, true, !inItem).slice(0, 3);
  const joined = (left: string[], joint: string, right = own): string[] =>
    right.flatMap((step) => left.map((start) => start + joint + step));
  const named = (ancestor: Element): string[] =>
    outer(ancestor).filter((step) => !/^(?:div|span|tbody|body|html)$/.test(step));
  const parents = parent ? outer(parent) : inItem ? [':scope'] : [];
  const brief = [...new Set([own[0] as string, tagOf(element)])];
  const position = `${tagOf(element)}:nth-of-type(${rank(element)})`;
  const previous = previousElement(element);
  const child = childElements(element).find((inner) => stableClasses(inner).length || inner.name === 'td');
  const all = [
    ...own.filter((step) => step !== tagOf(element) || tellingTags.test(step)),
    ...joined(parent ? named(parent) : [], inItem ? ' ' : ' > '),
    // Alone, a tag is enough inside an item, but would catch strays on the site's other pages.
    ...(inItem ? [tagOf(element)] : []),
    ...further.slice(0, 5).flatMap((ancestor) => joined(named(ancestor), ' ', brief)),
    tagOf(element),
    ...joined(parents, ' > '),
    ...further.slice(0, 4).flatMap((far) => joined(joined(named(far), ' ', parents.slice(0, 1)), ' > ', brief)),
    ...(child ? [`${own[0]}:has(> ${steps(child, true, false)[0]})`] : []),
    ...(inItem || unique ? [position, ...joined(parents, ' > ', [position])] : []),
    ...(previous && (inItem || unique) ? joined(named(previous), ' + ', brief) : []),
  ];
  return [...new Set(all)].slice(0, maxTries).concat(paths(element, scope, inItem || unique));
}

/** Ways to name one element by itself, the best first. The bare tag is always among them. */
function steps(element: Element, brief: boolean, withId: boolean): string[] {
  const tag = tagOf(element);
  const prefix = brief ? '' : tag;
  const classes = stableClasses(element);
  const meaningful = meaningfulClasses(element).slice(0, 3);
  const id = element.attr('id') ?? '';
  const values = namingAttributes.flatMap((name) => {
    const value = element.attr(name) ?? '';
    return /^[\p{L} _:.-]{1,40}$/u.test(value) ? [`${prefix}[${name}=${isStable(value) ? value : quoted(value)}]`] : [];
  });
  // A CSS module's class keeps its start from one build to the next.
  const stems = classesOf(element).flatMap((name) =>
    isStable(name) ? [] : (/^[a-z][\w-]+_(?=[^_]{5,10}$)/i.exec(name) ?? []),
  );
  const marks = (element.attrs ?? []).filter((name, i) => i % 2 === 0 && /^data-[a-z-]*id$/.test(name));
  const numbered = idStem(element);
  return [
    ...(withId && isStable(id) ? [`#${id}`] : []),
    ...(brief && tellingTags.test(tag) ? [tag] : []),
    ...meaningful.map((name) => `${prefix}.${name}`),
    ...values,
    ...stems.map((stem) => `${prefix}[class*=${stem}]`),
    ...(meaningful.length > 1 ? [`${prefix}.${meaningful[0]}.${meaningful[1]}`] : []),
    ...(numbered ? [`${tag}[id^=${numbered}]`] : []),
    ...marks.slice(0, 1).map((name) => `${tag}[${name}]`),
    tag,
    ...classes.filter(isStyling).map((name) => `${tag}.${name}`),
  ];
}

/** The last resort: ever longer chains of parents, with a position only where a step is ambiguous. */
function paths(element: Element, scope: Element, single: boolean): string[] {
  const path: string[] = [];
  const chains: string[] = [];
  for (const at of lineage(element, scope).slice(0, maxSteps)) {
    const [step = ''] = steps(at, false, !scope.parent && (single || at !== element));
    const rivals = selectElements(at.parent as Element, `:scope > ${step}`).length > 1;
    path.unshift(rivals && (single || at !== element) ? `${step}:nth-of-type(${rank(at)})` : step);
    chains.push(path.join(' > '));
  }
  return scope.parent ? [...chains, `:scope > ${chains.at(-1)}`] : chains;
}

/** A tag may hold a colon, as in `o:p`. */
const tagOf = (element: Element): string => element.name.replace(/[^\p{L}\d_-]/gu, '\\$&');

function rank(element: Element): number {
  let count = 1;
  for (let node = element.prev; node; node = node.prev) if (!node.isText && node.name === element.name) count++;
  return count;
}
