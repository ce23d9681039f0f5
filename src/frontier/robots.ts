// robots.txt by RFC 9309, with the common Crawl-delay and Sitemap lines.

export interface Robots {
  allows(url: string): boolean;
  crawlDelayMs?: number;
  /** As written, so some may be relative. */
  sitemaps: string[];
}

interface Rule {
  allow: boolean;
  /** The literal parts between the pattern's wildcards. */
  parts: string[];
  /** Whether the pattern ends with `$`. */
  anchored: boolean;
  length: number;
}

interface Group {
  agents: string[];
  rules: Rule[];
  delaySeconds?: number;
}

/** The RFC asks for at least 500 KiB. */
const maxRobotsChars = 1_048_576;

/** `agent` is our product token, such as `polyscrape`. */
export function parseRobots(text: string, agent: string): Robots {
  // Sites that answer every address with a page have no rules, even if that page quotes some.
  const isPage = /^\s*<(?:!doctype|html)/i.test(text);
  const { groups, sitemaps } = readGroups(isPage ? '' : text.slice(0, maxRobotsChars));
  const groupsOf = (token: string): Group[] => groups.filter((group) => group.agents.includes(token));
  const named = groupsOf(productToken(agent));
  const ours = named.length ? named : groupsOf('*');
  // The longest match decides, and Allow wins a tie.
  const rules = ours.flatMap((group) => group.rules).sort((a, b) => b.length - a.length || +b.allow - +a.allow);
  const delaySeconds = ours.findLast((group) => group.delaySeconds)?.delaySeconds;
  return {
    allows(url) {
      if (!rules.length) return true;
      const { pathname, href, protocol } = new URL(url);
      const [pathAndQuery = ''] = href.slice(href.indexOf('/', protocol.length + 2)).split('#');
      const path = canonical(pathAndQuery).replaceAll('*', '%2A');
      return pathname === '/robots.txt' || (rules.find((rule) => matches(rule, path))?.allow ?? true);
    },
    crawlDelayMs: delaySeconds && delaySeconds * 1000,
    sitemaps,
  };
}

function readGroups(text: string): { groups: Group[]; sitemaps: string[] } {
  const groups: Group[] = [];
  const sitemaps = new Set<string>();
  let group: Group | undefined;
  let namingAgents = false;
  for (const line of text.split(/[\r\n]+/)) {
    const [, name = '', value = ''] = /^([\w-]+)\s*:\s*(.*)/s.exec(line.replace(/#.*/s, '').trim()) ?? [];
    const field = name.toLowerCase();
    if (field === 'user-agent') {
      if (!group || !namingAgents) {
        group = { agents: [], rules: [] };
        groups.push(group);
      }
      group.agents.push(productToken(value));
      namingAgents = true;
    } else if (field === 'allow' || field === 'disallow') {
      if (value) group?.rules.push(readRule(value, field === 'allow'));
      namingAgents = false;
    } else if (field === 'crawl-delay') {
      const seconds = Number.parseFloat(value.replace(',', '.'));
      if (group && seconds > 0) group.delaySeconds = seconds;
      // It is a rule to us. Otherwise a delay for everyone, followed by a ban on one robot, would ban everyone.
      namingAgents = false;
    } else if (field === 'sitemap' && value) sitemaps.add(value);
  }
  return { groups, sitemaps: [...sitemaps] };
}

function productToken(agent: string): string {
  return /^(?:\*(?!\S)|[\w-]+)/.exec(agent)?.[0].toLowerCase() ?? '';
}

function readRule(value: string, allow: boolean): Rule {
  const anchored = value.endsWith('$');
  const pattern = canonical(anchored ? value.slice(0, -1) : value);
  return { allow, anchored, parts: pattern.split('*'), length: pattern.length + +anchored };
}

/** One spelling for each path: `%62` is `b` and `я` is `%D1%8F`, but `%2F` is `/` only in the query. */
function canonical(path: string): string {
  const queryAt = path.indexOf('?');
  return path.replace(/%([\da-fA-F]{2})|[^\w.~:/?@!&()*+,;=%-]+|%/g, (text, hex: string | undefined, at: number) => {
    if (!hex) return Buffer.from(text).toString('hex').toUpperCase().replace(/../g, '%$&');
    const char = String.fromCharCode(Number.parseInt(hex, 16));
    const isPlain = /[\w.~-]/.test(char) || (queryAt >= 0 && at > queryAt && /[:/]/.test(char));
    return isPlain ? char : text.toUpperCase();
  });
}

/** Takes each part at its first place, which is always right for `*` and, unlike a regex, never backtracks. */
function matches({ parts, anchored }: Rule, path: string): boolean {
  const [first = ''] = parts;
  if (!path.startsWith(first)) return false;
  let at = first.length;
  for (let i = 1; i < parts.length; i++) {
    const part = parts[i] ?? '';
    const found = path.indexOf(part, anchored && i === parts.length - 1 ? Math.max(at, path.length - part.length) : at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return !anchored || at === path.length;
}
