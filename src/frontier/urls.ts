// What makes two addresses the same page, or the same site.

const tracking = /^(utm_\w+|[gydf]b?clid|ysclid|msclkid|[gw]braid|igshid|mc_[ce]id|_openstat|_ga|_gl)=/i;
const session = /^(phpsessid|jsessionid|aspsessionid\w*|oscsid|zenid)=/i;
/** These short names also hold real ids, so only a long random value marks a session. */
const shortSession = /^(s|sid|sess|sessid|session|session_?id)=(?=[a-z\d]{26,64}$)(?=.*\d)/i;

/** An address without fragment, tracking or session parameters. The rest stays byte for byte. */
export function cleanUrl(url: string): string {
  if (!/[#?;]/.test(url)) return url;
  const [address = ''] = url.split('#', 1);
  const [whole = ''] = address.split('?', 1);
  const path = whole.replace(/;jsessionid=[^/;]*/i, '');
  const query = address
    .slice(whole.length + 1)
    .split('&')
    .filter((pair) => pair && !tracking.test(pair) && !session.test(pair) && !shortSession.test(pair));
  return query.length ? `${path}?${query.join('&')}` : path;
}

// These two cut strings instead of parsing, as they run for every link. Addresses come from `URL.href`.

export const originOf = (url: string): string => url.slice(0, url.indexOf('/', 8));

/** The host name without `www.`, and the port unless it is the scheme's own. */
export function siteOf(url: string): string {
  const start = url.indexOf('//') + 2;
  return url.slice(url.startsWith('www.', start) ? start + 4 : start, url.indexOf('/', start));
}

/** Whether what is meant for `from` may go to `to`: the same site, and not from https into the clear. */
export function keepsSecrets(from: string, to: string): boolean {
  return siteOf(from) === siteOf(to) && (to.startsWith('https:') || !from.startsWith('https:'));
}

/** Reads an address as people type it: https is assumed, and quotes or brackets around it are dropped. */
export function typedUrl(text: string): URL | undefined {
  const bare = text.replace(/^["'<«](.*)["'>»]$/, '$1');
  const hasScheme = /^[a-z][a-z\d+.-]*:(?!\d+(\/|$|\?))/i.test(bare);
  const url = URL.parse(hasScheme ? bare : `https://${bare}`);
  return url && /^https?:$/.test(url.protocol) ? url : undefined;
}

/** A site as a section heading or a secret names it, in the form of `siteOf`. */
export function namedSite(name: string): string | undefined {
  const url = typedUrl(name);
  return url && siteOf(`${url.origin}/`);
}

export const withoutPort = (site: string): string => site.replace(/:\d+$/, '');

/** A name with no port stands for every port. */
export const namesSite = (name: string, site: string): boolean => site === name || withoutPort(site) === name;
