// A scraped page as data to draw from: its own tree, without anything that could act or load, and with the
// styles and images of our snapshot. The frame's sandbox and policy stand behind this, and hold without it.
import { rewriteCss } from '../html/css.ts';
import { imageSource } from '../html/images.ts';
import { baseUrl, resolveUrl } from '../html/links.ts';
import { type Element, type Node, rawText, walk } from '../html/tree.ts';

/** `parent` is an index into `nodes`, or -1, and `image` is one into `images`. */
type Drawn = { parent: number } & ({ text: string } | { name: string; attrs: [string, string][]; image?: number });

export interface Picture {
  nodes: Drawn[];
  /** `data:` addresses. */
  images: string[];
}

/** The snapshot's files by their address on the site. */
export type Files = Map<string, Buffer>;

const leftOut = new Set(
  `script meta base title template iframe frame frameset object embed applet source track noembed noframes
  set animate animatemotion animatetransform`.split(/\s+/),
);
/** Addresses, event handlers, and what would take the keyboard away from the pointer. */
const leftOutAttributes =
  /^(?:on.*|src|srcset|srcdoc|href|.*:.*|action|formaction|ping|target|poster|background|data|autofocus|tabindex|contenteditable|is|loading|data-polyscrape-.*)$/;
const safeName = /^[a-z][a-z\d_.-]*$/;
/** Our tree lowers every name, and SVG minds their case. */
const svgNames: Record<string, string> = { viewbox: 'viewBox', preserveaspectratio: 'preserveAspectRatio' };

/** Also returns the node that each of `picture.nodes` stands for. */
export function makePicture(root: Element, url: string, files: Files): { picture: Picture; originals: Node[] } {
  const assets = new Assets(baseUrl(root, url), files);
  const nodes: Drawn[] = [];
  const originals: Node[] = [];
  const open: number[] = [];
  const add = (original: Node, drawn: Drawn): number => {
    originals.push(original);
    return nodes.push(drawn) - 1;
  };
  walk(root, {
    enter(element) {
      const parent = open.at(-1) ?? -1;
      if (element.name === 'style' || element.name === 'link') {
        const text = assets.sheet(element);
        const media = element.attr('onload') ? undefined : element.attr('media');
        if (text)
          add(element, { parent: add(element, { parent, name: 'style', attrs: [['media', media ?? '']] }), text });
        return false;
      }
      if (leftOut.has(element.name)) return false;
      const name = safeName.test(element.name) ? element.name : 'span';
      const image = name === 'img' ? assets.image(imageSource(element)) : undefined;
      open.push(add(element, { parent, name, attrs: harmlessAttributes(element, assets), image }));
      return true;
    },
    leave: () => void open.pop(),
    text: (node) => void add(node, { parent: open.at(-1) ?? -1, text: node.data }),
  });
  return { picture: { nodes, images: assets.images }, originals };
}

function harmlessAttributes(element: Element, assets: Assets): [string, string][] {
  const kept: [string, string][] = [];
  const pairs = element.attrs ?? [];
  for (let i = 0; i < pairs.length; i += 2) {
    const [name = '', value = ''] = pairs.slice(i, i + 2);
    if (safeName.test(name) && !leftOutAttributes.test(name)) {
      kept.push([svgNames[name] ?? name, name === 'style' ? assets.inCss(value) : value]);
    }
  }
  const href = element.attr('href') ?? element.attr('xlink:href');
  // A link must have an address to look like one.
  if (href !== undefined && element.name === 'a') kept.push(['href', 'about:blank']);
  if (href?.startsWith('#') && element.name === 'use') kept.push(['href', href]);
  if (/^(?:a|button|input|select|textarea|summary)$/.test(element.name)) kept.push(['tabindex', '-1']);
  return kept;
}

class Assets {
  readonly images: string[] = [];
  readonly #numbers = new Map<string, number>();
  readonly #base: string;
  readonly #files: Files;

  constructor(base: string, files: Files) {
    this.#base = base;
    this.#files = files;
  }

  sheet(element: Element): string | undefined {
    if (element.name === 'style') return this.inCss(rawText(element));
    // The snapshot has inlined what a style sheet refers to. What it could not fetch is dropped here.
    const bytes = this.#file(element.attr('href') ?? '');
    return bytes && /stylesheet|preload/i.test(element.attr('rel') ?? '') ? this.inCss(bytes.toString()) : undefined;
  }

  /** An image that is used many times is sent once. */
  image(href: string): number | undefined {
    if (!this.#numbers.has(href)) {
      const address = href.startsWith('data:') ? href : this.#dataUrl(href);
      if (address) this.#numbers.set(href, this.images.push(address) - 1);
    }
    return this.#numbers.get(href);
  }

  inCss(css: string): string {
    return rewriteCss(css, this.#base, ({ url, isImport }) => this.#dataUrl(url, isImport) ?? 'data:,');
  }

  #file(href: string): Buffer | undefined {
    return this.#files.get(resolveUrl(href, this.#base) ?? '');
  }

  #dataUrl(href: string, isCss = false): string | undefined {
    const bytes = this.#file(href);
    // A browser tells the other kinds of image by their bytes.
    const imageType = bytes?.subarray(0, 1024).includes('<svg') ? 'image/svg+xml' : 'image/png';
    return bytes && `data:${isCss ? 'text/css;charset=utf-8' : imageType};base64,${bytes.toString('base64')}`;
  }
}
