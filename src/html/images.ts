import type { Element } from './tree.ts';

/** Where lazy loaders keep an image's address. */
export const lazySources = ['data-src', 'data-lazy-src', 'data-original', 'data-lazy', 'data-echo'];

/** The real picture behind an `<img>`, whose own `src` may be a placeholder until a script scrolls to it. */
export function imageSource(image: Element): string {
  const lazy = lazySources.map((key) => image.attr(key)).find((value) => value && /[./]/.test(value));
  const plain = image.attr('src')?.trim() ?? '';
  return lazy || largestCandidate(image) || (plain.startsWith('data:') ? '' : plain) || pictureSource(image) || plain;
}

/** In a `<picture>`, the `<source>` before the image: the last one, which every browser can show. */
function pictureSource({ prev }: Element): string {
  const source = prev?.isText ? prev.prev : prev;
  return source && !source.isText && source.name === 'source' ? largestCandidate(source) : '';
}

function largestCandidate(image: Element): string {
  const srcset = image.attr('data-srcset') ?? image.attr('data-lazy-srcset') ?? image.attr('srcset') ?? '';
  let best = { url: '', size: 0 };
  // An address runs to the next space and may hold commas, but does not end with one.
  for (const [, url = '', size] of srcset.matchAll(/([^\s,]\S*)(?:(?<!,)\s+([\d.]+)[wx])?/g)) {
    const candidate = { url: url.replace(/,$/, ''), size: Number(size ?? 1) };
    if (candidate.size > best.size && !url.startsWith('data:')) best = candidate;
  }
  return best.url;
}
