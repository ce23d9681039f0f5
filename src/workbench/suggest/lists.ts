// Finds the page's repeating items. Every set of like elements is a candidate, and the main list is the one
// whose items hold the most text, are built alike, have several parts, and stand outside the page's menus.
import { childElements, type Element, find, following, type Node, walk } from '../../html/tree.ts';
import { classesOf, idStem, kindOf, lineage, meaningfulClasses, namesOf } from './names.ts';

/** What an element holds, and where it stands. */
interface Stats {
  chars: number;
  /** Separate pieces of text. */
  parts: number;
  links: number;
  images: number;
  headings: number;
  /** Pieces that look like a price or a date. */
  figures: number;
  /** 1 in the page's body, and less inside each menu, footer or sidebar. */
  prominence: number;
  /** Equal for elements that are reached through the same tags. */
  path: number;
}

export interface List {
  items: Element[];
  score: number;
}

const unseen = new Set('head script style template svg select iframe textarea'.split(' '));
const neverItems = new Set('html body main tbody thead td th br b i em strong option label button'.split(' '));
const asideTags = new Set(['nav', 'footer', 'aside', 'dialog']);
const asideNames =
  /(?:^|[\s_-])(?:\w*menu|nav|navbar|navigation|footer|contentinfo|sidebar|filters?|facets?|refinements?|cookies?|consent|modal|dialog|drawer|dropdown|breadcrumbs?|related|similar|recommend\w*|faqs?|accordion|carousel|slider|swiper)(?![a-z])/i;
const figure = /[$€£₽¥₹]|\d\s?(?:руб|USD|EUR)|\b(?:19|20)\d\d\b|\d:\d\d|\bago\b|назад/;

/** Comparing shapes is the costly step, so only the likeliest sets, and only some of their items, get it. */
const finalists = 80;
const itemsCompared = 16;
const nodesCompared = 250;
/** Lines under headings are records, however little markup and few links they have. */
const tableLikeness = 1.5;

/** The page's lists, the likeliest main one first. With `around`, only those with an item that holds it. */
export function findLists(root: Element, around?: Element): List[] {
  const stats = measure(root);
  const statsOf = (element: Element): Stats => stats.get(element) as Stats;
  const holders = around && new Set(lineage(around));
  return likeSets(stats)
    .filter((items) => !holders || items.some((item) => holders.has(item)))
    .map((items) => ({ items, score: bulk(items.map(statsOf)) }))
    .sort(byScore)
    .slice(0, finalists)
    .map(({ items, score }) => ({
      items,
      score: score * (areTableLines(items) ? tableLikeness : likeness(items)) * distinctness(items),
    }))
    .sort(byScore);
}

const byScore = (a: List, b: List): number => b.score - a.score;

/** At most `count` of `values`, evenly spread. */
export function sample<T>(values: T[], count: number): T[] {
  if (values.length <= count) return values;
  return Array.from({ length: count }, (_, i) => values[Math.floor((i * values.length) / count)] as T);
}

export function isUnseen(element: Element): boolean {
  return unseen.has(element.name);
}

function measure(root: Element): Map<Element, Stats> {
  const empty = { chars: 0, parts: 0, links: 0, images: 0, headings: 0, figures: 0 };
  const stats = new Map<Element, Stats>([[root, { ...empty, prominence: 1, path: 0 }]]);
  const paths = new Map<string, number>();
  const above = (node: Node): Stats => stats.get(node.parent as Element) as Stats;
  walk(root, {
    enter(element) {
      if (isUnseen(element)) return false;
      const path = `${above(element).path} ${element.name}`;
      if (!paths.has(path)) paths.set(path, paths.size + 1);
      stats.set(element, {
        ...empty,
        links: Number(element.name === 'a'),
        images: Number(element.name === 'img'),
        headings: Number(/^h[2-5]$/.test(element.name)),
        prominence: prominenceOf(element, above(element).prominence),
        path: paths.get(path) as number,
      });
      return true;
    },
    text(node) {
      const text = node.data.replace(/\s+/g, ' ').trim();
      if (!text) return;
      const own = above(node);
      own.chars += text.length;
      own.parts++;
      if (text.length < 60 && figure.test(text)) own.figures++;
    },
    leave(element) {
      const [own, outer] = [stats.get(element) as Stats, above(element)];
      for (const count of ['chars', 'parts', 'links', 'images', 'headings', 'figures'] as const) {
        outer[count] += own[count];
      }
    },
  });
  return stats;
}

function prominenceOf(element: Element, outer: number): number {
  // A wrapper's class, such as "with-sidebar", says nothing of the main part inside it.
  if (element.name === 'main' || element.attr('role') === 'main') return 1.5;
  if (element.name === 'body' || element.name === 'html') return outer;
  if (asideTags.has(element.name) || element.name === 'header') return outer * 0.15;
  return element.attrs && asideNames.test(namesOf(element)) ? outer * 0.4 : outer;
}

/** Siblings, and namesakes wherever they are: a grid's cards stand in several rows, and replies at any depth. */
function likeSets(stats: Map<Element, Stats>): Element[][] {
  const sets = new Map<string, Element[]>();
  const numbers = new Map<Element, number>();
  for (const [element, { chars, path }] of stats) {
    numbers.set(element, numbers.size);
    if (!chars || !element.parent || neverItems.has(element.name)) continue;
    const siblings = `${numbers.get(element.parent)}>${element.name}`;
    const classes = [...new Set(classesOf(element))].slice(0, 6);
    const keys = [siblings, ...classes.flatMap((name) => [`${siblings}.${name}`, `${path}.${name}`])];
    const [meaning] = meaningfulClasses(element);
    const stem = idStem(element);
    keys.push(meaning ? `${element.name}.${meaning}` : `${path} in ${kindOf(element.parent)}`);
    if (stem) keys.push(`${element.name}#${stem}`);
    for (const key of keys) sets.get(key)?.push(element) ?? sets.set(key, [element]);
  }
  const distinct = new Map<string, Element[]>();
  for (const items of sets.values()) {
    if (items.length > 1) distinct.set(items.map((item) => numbers.get(item)).join(), items);
  }
  return [...distinct.values()];
}

/** Grows slowly with an item's length, so that many cards outweigh the few rows or sections that hold them. */
function bulk(items: Stats[]): number {
  let sum = 0;
  for (const { chars, parts, links, images, headings, figures, prominence } of items) {
    const richness = (Math.min(parts, 5) / 5) * (links ? 1 : 0.5) * (images ? 1.3 : 1) * (figures ? 1.6 : 1);
    // Several headings mean a section of items rather than an item.
    const single = headings > 3 ? 0.5 : headings ? 1.2 : 1;
    sum += Math.sqrt(Math.min(chars, 1500)) * richness * single * prominence;
  }
  // Past a few dozen, more items are no more convincing: the longest lists are menus and indexes.
  return sum * Math.min(1, (30 / items.length) ** 0.4) * (items.length === 2 ? 0.7 : 1);
}

/** From 0 to 1: how much of each item's build it shares with most of the others. */
function likeness(items: Element[]): number {
  const shapes = sample(items, itemsCompared).map(shapeOf);
  const counts = new Map<string, number>();
  for (const shape of shapes) for (const kind of shape) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  const usual = [...counts].filter(([, count]) => count > shapes.length / 2).map(([kind]) => kind);
  let sum = 0;
  for (const shape of shapes) {
    const shared = usual.filter((kind) => shape.has(kind)).length;
    sum += shared / (shape.size + usual.length - shared);
  }
  // Items with next to no markup, such as paragraphs, are alike only by default.
  return (sum / shapes.length) ** 1.5 * Math.min(1, (usual.length + 1) / 7);
}

function areTableLines([line]: Element[]): boolean {
  const table = line?.name === 'tr' ? line.parent?.parent : undefined;
  const top = table && find(table, ({ name }) => name === 'tr');
  return Boolean(
    top && (top.parent?.name === 'thead' || childElements(top).filter(({ name }) => name === 'th').length > 1),
  );
}

/** Items inside each other would repeat their text, and nameless wrappers are hard to select. */
function distinctness(items: Element[]): number {
  const all = new Set(items);
  const some = sample(items, itemsCompared);
  const outermost = some.filter(
    (item) =>
      !lineage(item)
        .slice(1)
        .some((outer) => all.has(outer)),
  );
  const isNamed = some.every((item) => item.name !== 'div' || idStem(item) || meaningfulClasses(item).length);
  const naming = some[0]?.name === 'article' ? 1.15 : isNamed ? 1 : 0.85;
  return (outermost.length / some.length) * naming;
}

function shapeOf(item: Element): Set<string> {
  const shape = new Set([kindOf(item)]);
  let node = item.first;
  for (let left = nodesCompared; node && left; left--, node = following(node, item)) {
    if (!node.isText) shape.add(kindOf(node));
  }
  return shape;
}
