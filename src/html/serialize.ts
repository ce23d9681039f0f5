// Writing HTML. PolyAnalyst gets the bytes without their HTTP header, so they must declare their own encoding.
import { escapeAttribute, escapeText } from 'entities/escape';
import { type Element, walk } from './tree.ts';

const utf8Meta = '<meta charset="utf-8">';

/** A reader looks for the declaration in the first 1,024 bytes, and ours must end inside them. */
const declareWithinBytes = 1000;

/** A decoded page as it should be saved in UTF-8: its own declarations give way to a true one. */
export function utf8Html(source: string): string {
  const html = source
    .replace(/^\ufeff/, '')
    .replace(/^(\s*<\?xml[^>]{0,100}?encoding\s*=\s*["'])[^"'>]*/, '$1utf-8')
    .replace(/<meta\s[^<>]*>/gi, (tag) => (declaresEncoding(tag) ? '' : tag));
  const start = html.slice(0, declareWithinBytes);
  // After as much of the opening as fits, so that the doctype stays first and the declaration is in the head.
  let at = 0;
  for (const { 0: tag, index } of start.matchAll(/\s*<(?:!--.*?--|(?:\?xml|!doctype|html|head)\b[^<>]*)>/gisy)) {
    if (Buffer.byteLength(start.slice(0, index + tag.length)) > declareWithinBytes) break;
    at = index + tag.length;
    if (/^\s*<head/i.test(tag)) break;
  }
  return html.slice(0, at) + utf8Meta + html.slice(at);
}

function declaresEncoding(metaTag: string): boolean {
  const withoutValues = metaTag.replace(/"[^"]*"|'[^']*'/g, '""');
  return /\scharset\s*=/i.test(withoutValues) || /http-equiv\s*=\s*["']?content-type/i.test(metaTag);
}

const voidElements = new Set('area base br col embed hr img input link meta param source track wbr'.split(' '));
const safeName = /^[a-z][\w:.-]*$/;

/** An element with all that it holds, or a whole document, as HTML. */
export function outerHtml(root: Element): string {
  let html = '';
  const enter = (element: Element): boolean => {
    if (element.name === '#document') return true;
    html += `<${tagName(element)}`;
    for (const [name, value] of attributesOf(element)) {
      if (safeName.test(name)) html += ` ${name}="${escapeAttribute(value)}"`;
    }
    html += '>';
    return true;
  };
  const leave = (element: Element): void => {
    if (element.name !== '#document' && !voidElements.has(element.name)) html += `</${tagName(element)}>`;
  };
  enter(root);
  walk(root, {
    enter,
    leave,
    text({ data, parent }) {
      // Entities mean nothing in these two, so each keeps its tags in check by an escape of its own language.
      if (parent?.name === 'style') html += data.replace(/<(?=[a-z/])/gi, '\\3c ');
      else html += parent?.name === 'script' ? data.replace(/<(?=\/script)/gi, '<\\') : escapeText(data);
    },
  });
  leave(root);
  return html;
}

/** An element's attributes. Of two with one name the first counts, as in a browser. */
export function attributesOf({ attrs }: Element): Map<string, string> {
  const attributes = new Map<string, string>();
  for (let i = 0; attrs && i < attrs.length; i += 2) {
    const [name = '', value = ''] = [attrs[i], attrs[i + 1]];
    if (!attributes.has(name)) attributes.set(name, value);
  }
  return attributes;
}

/** Elements whose content is not parsed would show our escapes, and an odd name could break out of its tag. */
function tagName({ name }: Element): string {
  if (name === 'xmp' || name === 'plaintext') return 'pre';
  return safeName.test(name) ? name : 'span';
}
