// The schema.org data that a page carries, as JSON-LD or as microdata, read into one shape.
import { decodeHTML } from 'entities/decode';
import { cleanLine, lineText } from '../html/text.ts';
import { type Element, findAll, rawText, walk } from '../html/tree.ts';

/** Something that the page describes: an article, a product, a person. Values are text, things, or lists of them. */
export type Thing = Record<string, unknown>;

export const isThing = (value: unknown): value is Thing =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : value == null ? [] : [value]);

/** Its types without their vocabulary, such as `NewsArticle`, with spaces between. */
export function typeOf(thing: Thing): string {
  const types = listOf(thing['@type']).filter((type) => typeof type === 'string');
  return types.map((type) => type.slice(Math.max(type.lastIndexOf('/'), type.lastIndexOf(':')) + 1)).join(' ');
}

/** A value as clean text: the first of a list, or a thing's name. Sites often escape it for HTML once too often. */
export function textOf(value: unknown): string {
  const [first] = listOf(value);
  const [plain] = isThing(first) ? listOf(first['@value'] ?? first.name ?? first.value) : [first];
  if (typeof plain === 'string') return cleanLine(plain.includes('&') ? decodeHTML(plain) : plain);
  return typeof plain === 'number' || typeof plain === 'boolean' ? String(plain) : '';
}

export const isJsonLd = (element: Element): boolean =>
  element.name === 'script' && /ld\+json/i.test(element.attr('type') ?? '');

/** Mends what templates commonly get wrong: wrappers, raw line breaks in strings and trailing commas. */
function mended(json: string): string {
  const start = json.replace('<![CDATA[', ' '.repeat(9)).search(/[[{]/);
  const unwrapped = json.replace(']]>', '');
  const end = Math.max(unwrapped.lastIndexOf('}'), unwrapped.lastIndexOf(']'));
  return unwrapped
    .slice(start, end + 1)
    .replace(/\s+/g, ' ')
    .replace(/, ?(?=[\]}])/g, '');
}

function parseBlock(script: Element): unknown {
  // An id too long for a number keeps its digits as a string.
  const json = rawText(script).replace(/(?<=": ?)\d{16,}(?=\s{0,40}[,}])/g, '"$&"');
  try {
    return JSON.parse(json);
  } catch {
    try {
      return JSON.parse(mended(json));
    } catch {
      return undefined;
    }
  }
}

/** The outermost things in these JSON-LD blocks. A block that is beyond mending is passed over. */
export function readJsonLd(scripts: Element[]): Thing[] {
  return scripts
    .flatMap((script) => listOf(parseBlock(script)).filter(isThing))
    .flatMap((thing) => [thing, ...listOf(thing['@graph']), ...listOf(thing.mainEntity)].filter(isThing));
}

/** Finds the full description of a thing that is given only as `{ "@id": … }`. */
export function resolver(things: Thing[]): (value: unknown) => unknown {
  const byId = new Map(things.map((thing) => [thing['@id'], thing]));
  return (value) => (isThing(value) && value['@id'] && !value.name ? (byId.get(value['@id']) ?? value) : value);
}

const valueAttributes: Record<string, string> = {
  link: 'href',
  img: 'src',
  time: 'datetime',
  data: 'value',
  meter: 'value',
};

/** A microdata property is kept as its element, so that only the text that is asked for is ever built. */
class Property {
  readonly element: Element;

  constructor(element: Element) {
    this.element = element;
  }

  read(name: string): SchemaValue {
    const { element } = this;
    const attribute = element.name === 'a' && /url|image|sameas/.test(name) ? 'href' : valueAttributes[element.name];
    const stated = element.attr('content') ?? (attribute && element.attr(attribute));
    return stated ? machineValue(stated) : { text: lineText(element) };
  }
}

/** The outermost microdata items in `scope`. The first holds the properties of an item that starts outside it. */
function readMicrodata(scope: Element): Thing[] {
  const outermost: Thing[] = [Object.assign(Object.create(null), { '@type': scope.attr('itemtype') })];
  const open = [{ element: scope, thing: outermost[0] as Thing }];
  walk(scope, {
    enter(element) {
      const names = element.attr('itemprop')?.trim().split(/\s+/);
      const owner = open.at(-1)?.thing as Record<string, unknown[]>;
      let thing: Thing | undefined;
      if (element.attr('itemscope') !== undefined) {
        thing = Object.assign(Object.create(null) as Thing, { '@type': element.attr('itemtype') });
        open.push({ element, thing });
        if (!names || names.includes('mainEntity')) outermost.push(thing);
      }
      for (const name of names?.filter((it) => !it.startsWith('@')) ?? []) {
        owner[name] ??= [];
        owner[name].push(thing ?? new Property(element));
      }
      return true;
    },
    leave(element) {
      if (open.at(-1)?.element === element) open.pop();
    },
    text() {},
  });
  return outermost;
}

export interface SchemaValue {
  text: string;
  /** Set when the value was written for machines: `3.350` is then not thousands, whatever the page's language. */
  locale?: 'en';
}

function machineValue(value: unknown): SchemaValue {
  const text = textOf(value).replace(/^https?:\/\/schema\.org\//, '');
  return text.includes(',') ? { text } : { text, locale: 'en' };
}

/** What describes the site around a page, and so answers only when nothing else does. */
const surroundings = /Organization|WebSite|WebPage|Breadcrumb|SiteNavigation|ImageObject|WP[A-Z]/;
/** Properties that lead to other things, whose price or rating is not this one's. */
const leadsAway = /^(?:isRelatedTo|isSimilarTo|isAccessory|isConsumable|itemListElement|reviews?$|comment$|@graph)/;

function valueIn(value: unknown, name: string): SchemaValue | undefined {
  const [first] = listOf(value);
  const [inner] = isThing(first) && !(first instanceof Property) ? listOf(first.name ?? first.url ?? first) : [first];
  const found = inner instanceof Property ? inner.read(name) : machineValue(inner);
  return found.text ? found : undefined;
}

/** The least deeply nested value of a property, so a product's own name comes before its brand's. */
function nearestValue(things: Thing[], name: string, resolve: (value: unknown) => unknown): SchemaValue | undefined {
  const queue = new Set(things);
  for (const thing of queue) {
    for (const [key, value] of Object.entries(thing)) {
      const values = listOf(value).map(resolve);
      const found = key.toLowerCase() === name ? valueIn(values, name) : undefined;
      if (found) return found;
      if (leadsAway.test(key)) continue;
      for (const inner of values) if (isThing(inner) && !(inner instanceof Property)) queue.add(inner);
    }
  }
  return undefined;
}

/**
 * Looks up schema.org properties, such as `price`, `ratingValue` or `sku`, in a page or in one item's element.
 * Names ignore case, spaces and underscores.
 */
export function schemaProperties(scope: Element): (name: string) => SchemaValue | undefined {
  const things = [...readJsonLd(findAll(scope, isJsonLd)), ...readMicrodata(scope)];
  const subjects = things.filter((thing) => !surroundings.test(typeOf(thing)));
  const resolve = resolver(things);
  const lookUp = (name: string): SchemaValue | undefined =>
    nearestValue(subjects, name, resolve) ?? nearestValue(things, name, resolve);
  return (name) => {
    const key = name.toLowerCase().replace(/[\s_]/g, '');
    return lookUp(key) ?? (key === 'price' ? lookUp('lowprice') : undefined);
  };
}
