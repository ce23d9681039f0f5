// Writing HTML. PolyAnalyst gets the bytes without their HTTP header, so they must declare their own encoding.

export const utf8Meta = '<meta charset="utf-8">';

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
