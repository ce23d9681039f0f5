/** The analyst's Cookie header, less what the site has since set anew. */
export function mergeCookies(typed: string, set: string): string {
  const nameOf = (pair: string): string => pair.split('=', 1)[0]?.trim() ?? '';
  const renewed = new Set(set.split(';').map(nameOf));
  const kept = typed.split(';').filter((pair) => pair.trim() && !renewed.has(nameOf(pair)));
  return [...kept.map((pair) => pair.trim()), set].join('; ');
}
