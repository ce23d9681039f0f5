// The ready scraper, registered for one run.
import { join } from 'node:path';
import { expandRanges } from '../frontier/ranges.ts';
import type { Program } from '../host/launch.ts';
import { splitUrls } from '../protocol/config.ts';
import { parseIni } from '../protocol/ini.ts';
import { packageFolder } from './installation.ts';

export function readyScraper(flags: string[] = []): Program {
  return { words: [process.execPath, join(packageFolder(), 'dist', 'scraper.js'), ...flags] };
}

/** Flags that allow the hosts in a URL box, private or not: whoever types here is the machine's own user. */
export function allowTypedHosts(urlBox: string): string[] {
  const hosts = new Set(splitUrls(urlBox).flatMap(hostsOf));
  return [...hosts].flatMap((host) => ['--allow-host', host]);
}

/** A command line has room for only so many. The rest of a longer range is treated as it would be in a node. */
const maxRangeHosts = 256;

function hostsOf(typed: string): string[] {
  // Only the name is expanded, as the path may hold a range of a million. A `*` would allow more than was typed.
  const [, name = ''] =
    /^(?:[^/?#]*@)?(\[[^\]]*\]|[^/?#:*]+)(?:$|[/?#:])/.exec(typed.replace(/^https?:\/\//i, '')) ?? [];
  const hosts: string[] = [];
  for (const address of expandRanges(`http://${name}`, (day) => day)) {
    const host = URL.parse(address)?.hostname;
    if (!host || hosts.push(host) === maxRangeHosts) break;
  }
  return hosts;
}

/**
 * A recipe that only declares the columns of these parameters, each on the line where it was typed. The rest
 * stays in the parameters, since `--recipe` refuses passwords.
 */
export function columnDeclarations(params: string): string {
  const lines: string[] = [];
  for (const { heading, line, entries } of parseIni(params)) {
    if (!/^column /i.test(heading)) continue;
    lines[line - 1] = `[${heading}]`;
    const type = entries.find(({ name }) => name.toLowerCase() === 'type');
    if (type?.value) lines[type.line - 1] = `type = ${type.value.replaceAll('\n', ' ')}`;
  }
  return lines.join('\n');
}
