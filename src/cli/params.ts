// The Parameters box, from --params and --set.
import { UserError } from '../messages/text.ts';
import { parseIni } from '../protocol/ini.ts';
import { readTextFile } from '../protocol/text-file.ts';
import { builtInParams } from '../sdk/built-in.ts';
import type { Params } from '../sdk/params.ts';

export interface ParamsOptions {
  params?: string;
  set?: string[];
}

interface Setting {
  section: string;
  name: string;
  value: string;
}

/** Reads the options at once, and gives what fills the box once the scraper's pre-filled text is known. */
export function paramsFrom({ params: file, set = [] }: ParamsOptions): (prefilled: string) => string {
  const saved =
    file === undefined ? undefined : readTextFile(file, { en: 'The parameters file', ru: 'Файл параметров' });
  const settings = set.map(readSetting);
  return (prefilled) => settings.map(withEarlierItems).reduce(applySetting, saved ?? prefilled);
}

function readSetting(text: string): Setting {
  // The section ends at the last dot, since `site example.com` holds dots itself.
  const [, section = 'DEFAULT', name, value = ''] = /^(?:([^=\n]+)\.)?([^=.\n]+)=(.*)$/s.exec(text) ?? [];
  if (name?.trim()) return { section: section.trim(), name: name.trim(), value: value.trim() };
  throw new UserError({
    en: `--set needs NAME=VALUE or SECTION.NAME=VALUE, not "${text}".`,
    ru: `Флагу --set нужно ИМЯ=ЗНАЧЕНИЕ или РАЗДЕЛ.ИМЯ=ЗНАЧЕНИЕ, а не «${text}».`,
  });
}

const same = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

/** A list that is set several times gets all the items. Any other parameter gets the last value. */
function withEarlierItems(setting: Setting, index: number, settings: Setting[]): Setting {
  const type = (builtInParams as Params)[setting.name.toLowerCase()]?.type;
  if (!same(setting.section, 'DEFAULT') || (type !== 'list' && type !== 'choices')) return setting;
  const items = settings
    .slice(0, index + 1)
    .filter((other) => same(other.section, 'DEFAULT') && same(other.name, setting.name));
  return { ...setting, value: items.map(({ value }) => value).join('\n') };
}

/** Python's configparser refuses a name or a section that stands twice, so the text is edited, not added to. */
function applySetting(text: string, { section, name, value }: Setting): string {
  const lines = text ? text.split(/\r\n?|\n/) : [];
  const write = (as: string, indent = ''): string => `${indent}${as} = ${value.split(/\r?\n/).join(`\n${indent}    `)}`;
  const indentOf = (line: number): string => /^\s*/.exec(lines[line - 1] ?? '')?.[0] ?? '';
  const sections = parseIni(text).filter(({ heading }) => same(heading, section));
  const entry = sections.flatMap(({ entries }) => entries).find((other) => same(other.name, name));
  const home = same(section, 'DEFAULT') ? undefined : sections[0];

  if (entry) {
    const indent = indentOf(entry.line);
    // The old value's other lines become empty, so errors still give the lines of the user's file.
    for (let at = entry.line; at < lines.length && continues(lines[at] ?? '', indent); at++) lines[at] = '';
    lines[entry.line - 1] = write(entry.name, indent);
  } else if (home) {
    lines.splice(home.line, 0, write(name, indentOf(home.entries[0]?.line ?? home.line)));
  } else {
    lines.push(`[${section}]`, write(name));
  }
  return lines.join('\n');
}

const continues = (line: string, indent: string): boolean =>
  /^\s*([#;]|$)/.test(line) || line.search(/\S/) > indent.length;
