// A page as a still copy: no scripts, full addresses in its links, and local names for its images and style sheets.
import { hash } from 'node:crypto';
import { rewriteCss } from './css.ts';
import { imageSource, lazySources } from './images.ts';
import { baseUrl, type PageAddress, resolveUrl } from './links.ts';
import { attributesOf, outerHtml, utf8Html } from './serialize.ts';
import { Element, findAll, walk } from './tree.ts';

export interface SnapshotFile {
  url: string;
  isCss: boolean;
}

export interface Snapshot {
  html: string;
  /** What to fetch, by the name that `html` uses for it. */
  files: Record<string, SnapshotFile>;
}

/** Files past this many keep their address on the site. */
const maxSnapshotFiles = 1000;

const dropped = new Set(['script', 'base', 'template', 'noembed', 'noframes', 'object', 'embed', 'applet']);
const droppedAttributes = /^(?:on.*|(?:data-(?:lazy-)?)?(?:srcset|sizes)|srcdoc|integrity|crossorigin|ping)$/;

export function snapshot(root: Element, page: PageAddress): Snapshot {
  const files = new Files(baseUrl(root, page.url), page.encoding);
  const copy = new Element('#document');
  let open = copy;
  const addCopy = (element: Element): Element => {
    const added = new Element(element.name);
    added.attrs = [...localAttributes(element, files)].flat();
    open.append(added);
    return added;
  };
  const isNewImage = (at: Element): boolean => at.name === 'img' && !isPixel(at) && !files.has(imageSource(at));
  walk(root, {
    enter(element) {
      // Lazy loaders leave the real image here for readers without scripts, which is what a snapshot's are.
      if (element.name === 'noscript') findAll(element, isNewImage).forEach(addCopy);
      if (isDropped(element)) return false;
      open = addCopy(element);
      return true;
    },
    leave() {
      open = open.parent ?? copy;
    },
    text({ data }) {
      open.appendText(open.name === 'style' ? files.inCss(data) : data);
    },
  });
  return { html: utf8Html(`<!doctype html>${outerHtml(copy)}`), files: files.byName };
}

/** Points a snapshot back at the site for a file that could not be fetched. */
export function restoreUrl(html: string, name: string, url: string): string {
  return html.replaceAll(name, () => url.replace(/["'\\]/g, (char) => `%${char.charCodeAt(0).toString(16)}`));
}

function isDropped(element: Element): boolean {
  const { name } = element;
  if (name === 'meta') return element.attr('charset') !== undefined || element.attr('http-equiv') !== undefined;
  if (name === 'link') return !isStyleSheet(element) && !/^(?:canonical|alternate)$/i.test(element.attr('rel') ?? '');
  return dropped.has(name) || name === 'noscript' || (name === 'source' && element.parent?.name === 'picture');
}

function isStyleSheet(link: Element): boolean {
  const rel = link.attr('rel') ?? '';
  return /\bstylesheet\b/i.test(rel) || (rel === 'preload' && link.attr('as') === 'style' && !!link.attr('onload'));
}

const isPixel = (image: Element): boolean => /^[01](?:px)?$/.test(image.attr('width') ?? '');

function localAttributes(element: Element, files: Files): Map<string, string> {
  const attributes = new Map<string, string>();
  for (const [key, value] of attributesOf(element)) {
    if (droppedAttributes.test(key)) continue;
    const local = localValue(element, key, value, files);
    if (local !== undefined) attributes.set(key, local);
  }
  const source = element.name === 'img' && imageSource(element);
  if (source) attributes.set('src', files.name(source, false));
  if (element.name === 'link' && isStyleSheet(element) && element.attr('onload')) {
    // The script that would have switched it on is gone.
    attributes.set('rel', 'stylesheet').delete('media');
  }
  return attributes;
}

function localValue(element: Element, key: string, value: string, files: Files): string | undefined {
  const { name } = element;
  if (key === 'style') return files.inCss(value);
  if (name === 'img' && (key === 'src' || lazySources.includes(key))) return undefined;
  const isLink = key === 'href' || key === 'xlink:href';
  if (isLink && name === 'link' && isStyleSheet(element)) return files.name(value, true);
  if (key === 'poster' || key === 'background' || (isLink && name === 'image') || (key === 'src' && name === 'input')) {
    return files.name(value, false);
  }
  if (!isLink && key !== 'src' && key !== 'action' && key !== 'formaction') return value;
  if (/^(?:#|mailto:|tel:)/.test(value)) return value;
  const url = files.resolve(value);
  return url && url + (/#.*/.exec(value)?.[0] ?? '');
}

/** Gives each address one local name. */
class Files {
  readonly byName: Record<string, SnapshotFile> = {};
  private readonly names = new Map<string, string>();
  private readonly base: string;
  private readonly encoding?: string;

  constructor(base: string, encoding?: string) {
    this.base = base;
    this.encoding = encoding;
  }

  resolve(href: string): string | undefined {
    return href.trim() ? resolveUrl(href, this.base, this.encoding) : undefined;
  }

  has(href: string): boolean {
    return this.names.has(this.resolve(href) ?? '');
  }

  /** What the snapshot should say in place of `href`. */
  name(href: string, isCss: boolean): string {
    const url = this.resolve(href);
    if (!url) return href.startsWith('data:') ? href : '';
    const known = this.names.get(url);
    if (known || this.names.size >= maxSnapshotFiles) return known ?? url;
    const ownName = new URL(url).pathname
      .replace(/^.*\//, '')
      .replace(/%\w\w|[^\w.-]/g, '')
      .slice(-40);
    const extension = isCss && !ownName.endsWith('.css') ? '.css' : '';
    // The hash keeps names apart, and the same from run to run.
    const name = `${hash('sha1', url).slice(0, 10)}_${ownName}${extension}`;
    this.names.set(url, name);
    this.byName[name] = { url, isCss };
    return name;
  }

  inCss(css: string): string {
    return rewriteCss(css, this.base, ({ url, isImport }) => this.name(url, isImport));
  }
}
