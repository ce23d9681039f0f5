// Finds the values that a list's items have in common, and describes each as a column.
import { lineText } from '../../html/text.ts';
import { childElements, type Element, type Node, walk } from '../../html/tree.ts';
import type { ColumnDraft } from './draft.ts';
import { freeName, guessType, markupName, plainName } from './guess.ts';
import { isUnseen } from './lists.ts';
import { kindOf, lineage, meaningfulClasses, namesOf } from './names.ts';
import { isLink } from './pager.ts';
import { type Place, selectorInside } from './selectors.ts';

/** One value as it stands in each item. */
export interface Field {
  places: Place[];
  /** From the items that have it, without its label. */
  texts: string[];
  label?: string;
  /** An item has any number of these, as with tags. `places` holds the first. */
  several?: boolean;
}

const proseTags = /^(?:p|br|blockquote|ul|ol|pre|img|hr|aside|figure|h[2-6])$/;
const controls = /^(?:button|label|input)$/;
const labelled = /^(\p{L}[\p{L} .,№-]{1,39}):(?: |$)/u;
const wordy = /[\p{L}\d✓✔]/u;
const offScreen = /sr-only|visually-?hidden|screen-reader/;
const proseChars = 200;

/** Every value of `items`, in the page's order. */
export function findFields(items: Element[]): Field[] {
  const values = items.map((item) => valuesIn(item).map((element) => ({ element, label: labelOf(element, item) })));
  const labelCounts = new Map<string | undefined, number>();
  for (const { label } of values.flat()) labelCounts.set(label, (labelCounts.get(label) ?? 0) + 1);
  const fields = new Map<string, Field>();
  for (const [i, item] of items.entries()) {
    const seen = new Map<string, number>();
    for (const { element, label: written } of values[i] ?? []) {
      // A label that few items have is just a colon in the text.
      const label = (labelCounts.get(written) ?? 0) >= items.length * 0.4 ? written : undefined;
      const path = label ?? pathOf(element, item);
      seen.set(path, (seen.get(path) ?? 0) + 1);
      const id = `${path} ${seen.get(path)}`;
      const field: Field = fields.get(id) ?? { places: items.map((item) => ({ item })), texts: [], label };
      fields.set(id, field);
      field.places[i] = { item, element };
      const text = isLoose({ item, element }) ? ownText(item).replace(/^[\s|·•,—–-]+/, '') : textOf(element);
      field.texts.push(label ? text.replace(labelled, '') : text);
    }
  }
  return withoutSeries(fields);
}

/** Keeps only the first of like values whose number differs from item to item. */
function withoutSeries(fields: Map<string, Field>): Field[] {
  const series = new Map<string, Field[]>();
  for (const [id, field] of fields) {
    const path = id.replace(/ \d+$/, '');
    series.get(path)?.push(field) ?? series.set(path, [field]);
  }
  const later = new Set<Field>();
  for (const [first, ...rest] of series.values()) {
    if (!first || !/^(?:a|li)$/.test(firstPlace(first).element.name)) continue;
    first.several = rest.some((field) => field.texts.length < first.texts.length);
    if (first.several) for (const field of rest) later.add(field);
  }
  return [...fields.values()].filter((field) => !later.has(field));
}

/** The field that `element`, in one of `items`, is part of. */
export function fieldAt(element: Element, items: Element[]): Field | undefined {
  const fields = findFields(items);
  const holding = (target: Element): Field | undefined =>
    fields.find(({ places, several }) =>
      places.some(({ element: own }) => own === target || (several && own?.parent === target.parent)),
    );
  const line = lineage(element);
  const item = line.find((at) => items.includes(at)) ?? items[0];
  if (!item) return undefined;
  const inside = valuesIn(element);
  const [only] = inside;
  const known = [...lineage(element, item), ...(only && inside.length === 1 ? [only] : []), item].map(holding);
  if (element === item || known.some(Boolean)) return known.find(Boolean);
  // A wrapper of several values is a value too, if the user says so.
  const path = pathOf(element, item);
  const twin = (other: Element): Element | undefined =>
    valuesIn(other)
      .flatMap((value) => lineage(value, other))
      .find((at) => pathOf(at, other) === path);
  const places = items.map((other) => ({ item: other, element: other === item ? element : twin(other) }));
  return { places, texts: places.flatMap((place) => (place.element ? [textOf(place.element)] : [])) };
}

/** Whether the value is text that lies in the item between its elements, as in `<li><a>Title</a> 5 March</li>`. */
export function isLoose({ item, element }: Place): boolean {
  return element === item && childElements(item).length > 0;
}

export function firstPlace({ places }: Field): Required<Place> {
  return places.find((place) => place.element) as Required<Place>;
}

export function describeColumn(field: Field, taken: string[]): ColumnDraft {
  const { item, element } = firstPlace(field);
  const { label, texts, places } = field;
  const attr = valueAttribute(element);
  const called = label ?? markupName(element, item);
  const type = element.name === 'img' || field.several ? 'string' : guessType(texts, called);
  const fallback = /^h\d$/.test(element.name) ? 'Name' : plainName(type, texts);
  const name = freeName(element.name === 'img' ? 'Image' : (called ?? fallback), type, taken);
  const isNamed = meaningfulClasses(element).length > 0 && !labelled.test(lineText(element));
  if (label && (!isNamed || element === item)) return { name, type, label };
  if (isLoose({ item, element })) return { name, type, select: './text()[normalize-space()]' };
  return { name, type, select: selectorInside(places), attr, join: field.several ? ',' : undefined };
}

/** The field that heads each item: a heading, else what is called a title, else the wordiest link. */
export function findTitle(fields: Field[]): Field | undefined {
  const longest = fields.indexOf(wordiest(fields)[0] as Field);
  const scored = fields.map((field, i) => {
    const { item, element } = firstPlace(field);
    const line = [...lineage(element, item), item];
    const chars = field.texts.join('').length / field.texts.length;
    const marks =
      (line.some((at) => /^h\d$/.test(at.name)) ? 3 : 0) +
      (line.slice(0, 2).some((at) => /title|headline|subject|name/i.test(namesOf(at))) ? 2 : 0) +
      (line.some(isLink) && i <= longest && chars > 5 ? 1 + Math.min(chars / 30, 1) * 0.8 ** i : 0);
    if (isLoose({ item, element })) return { field, score: 0 };
    const isPerson = line.slice(0, -1).some((at) => /author|user|poster/i.test(namesOf(at)));
    const fits =
      element.name !== 'img' && !isPerson && chars < proseChars && /string|text/.test(guessType(field.texts));
    return { field, score: fits ? (marks * new Set(field.texts).size) / field.places.length : 0 };
  });
  return scored.filter(({ score }) => score >= 1.1).sort((a, b) => b.score - a.score)[0]?.field;
}

export function charsIn(field: Field): number {
  return valueAttribute(firstPlace(field).element) || isLoose(firstPlace(field)) ? 0 : field.texts.join('').length;
}

export function wordiest(fields: Field[]): Field[] {
  return fields.toSorted((a, b) => charsIn(b) - charsIn(a));
}

/** The link that is, holds or lies in each place's element. */
export function linksAt(places: Place[]): Place[] {
  return places.map(({ item, element }) => ({
    item,
    element: element && [...lineage(element, item), item, ...childElements(element)].find(isLink),
  }));
}

/** The elements that hold text of their own, and pictures. A passage of prose counts as one. */
function valuesIn(item: Element): Element[] {
  const values = wordy.test(ownText(item)) && item.parent ? [item] : [];
  walk(item, {
    enter(element) {
      if (isUnseen(element) || controls.test(element.name) || offScreen.test(namesOf(element))) return false;
      const text = ownText(element);
      const whole = text.length > proseChars || isProse(element) || isSplitFigure(element);
      const isLabel = element.name === 'dt' || text.endsWith(':');
      if (whole || element.name === 'img' || (wordy.test(text) && !isLabel)) values.push(element);
      return !whole;
    },
    leave() {},
    text() {},
  });
  return values;
}

function ownText(element: Element): string {
  let text = '';
  for (let node = element.first; node; node = node.next) if (node.isText) text += node.data;
  return text.replace(/\s+/g, ' ').trim();
}

function isProse(element: Element): boolean {
  const children = childElements(element);
  const isParagraph = (child: Element): boolean =>
    child.name === 'p' && !child.attr('class') && !labelled.test(lineText(child));
  if (/^h\d$/.test(children[0]?.name ?? '') || !children.some(isParagraph)) return false;
  const isField = (child: Element): boolean =>
    /^(?:a|span|time|h\d)$/.test(child.name) || /title|name|price|date|author|meta/i.test(namesOf(child));
  const called = /body|content|message|cooked|(?:^|\s)(?:post|text)(?:$|\s)/i.test(namesOf(element));
  return children.every((child) => (called ? !isField(child) : proseTags.test(child.name) && !child.attr('class')));
}

/** A price whose sign, whole part and fraction each have an element. */
function isSplitFigure(element: Element): boolean {
  const children = childElements(element);
  if (children.length < 2 || children.length > 4 || children.some((child) => child.first !== child.last)) return false;
  return /^(?:[$€£] ?\d[\d ,]*(?:\.\d\d)?|\d[\d ]*(?:[.,]\d\d)? ?[€₽])$/.test(lineText(element));
}

function pathOf(element: Element, item: Element): string {
  return lineage(element, item).map(kindOf).join(' ');
}

function labelOf(element: Element, item: Element): string | undefined {
  if (element === item) return labelled.exec(ownText(item))?.[1];
  if (/^(?:a|h\d)$/.test(element.name) || /^h\d$/.test(element.parent?.name ?? '')) return undefined;
  const own = labelled.exec(lineText(element))?.[1];
  let before: Node | null = element.prev;
  if (before?.isText && !before.data.trim()) before = before.prev;
  if (own || !before) return own;
  const words = lineText(before);
  const isTerm = !before.isText && /^(?:dt|th)$/.test(before.name) && words.length <= 40;
  return isTerm || (words.endsWith(':') && labelled.test(words)) ? words.replace(/:$/, '') : undefined;
}

/** The attribute that says more than the element's text does. */
function valueAttribute(element: Element): string | undefined {
  const names = { img: ['data-src', 'src'], time: ['datetime'] }[element.name];
  return names?.find((name) => element.attr(name));
}

function textOf(element: Element): string {
  return element.attr(valueAttribute(element) ?? '') ?? lineText(element);
}
