// The ready scraper, registered for one run.
import { join } from 'node:path';
import type { Program } from '../host/launch.ts';
import { splitUrls } from '../protocol/config.ts';
import { parseIni } from '../protocol/ini.ts';
import { packageFolder } from './installation.ts';

export function readyScraper(flags: string[] = []): Program {
  return { words: [process.execPath, join(packageFolder(), 'dist', 'scraper.js'), ...flags] };
}

/** Flags that allow the hosts in a URL box, private or not: whoever types here is the machine's own user. */
export function allowTypedHosts(urlBox: string): string[] {
  const hosts = new Set(splitUrls(urlBox).map(hostOf));
  return [...hosts].flatMap((host) => (host ? ['--allow-host', host] : []));
}

function hostOf(typed: string): string | undefined {
  // Only the part before the port is parsed, as the rest may hold a range. A `*` would allow more than was typed.
  const [, name] = /^(?:[^/?#]*@)?(\[[^\]]*\]|[^/?#:*]+)(?:$|[/?#:])/i.exec(typed.replace(/^https?:\/\//i, '')) ?? [];
  return name && URL.parse(`http://${name}`)?.hostname;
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
