// Checks parameter text against a scraper's declarations, and lays the analyst's text over the recipe's.
import { didYouMean } from '../messages/nearest.ts';
import { explain } from '../messages/text.ts';
import { type IniEntry, type IniSection, LineError, type Place } from '../protocol/ini.ts';
import { builtInParams, builtInSections } from './built-in.ts';
import { type Param, type Params, readValue, type Section, type Sections } from './params.ts';

export interface HeaderSection extends Place {
  /** The site that the heading names, if any. */
  name: string;
  entries: IniEntry[];
}

export interface Parameters {
  /** `[DEFAULT]`: the built-in parameters and the scraper's own. */
  main: Section;
  headers: HeaderSection[];
  sections(kind: string): Section[];
}

interface Gathered extends Place {
  kind: string;
  name: string;
  /** By lower-case name. */
  entries: Map<string, IniEntry>;
}

/**
 * Later layers override earlier ones. Throws a `LineError` at the first mistake.
 * `partial` is for a recipe read alone, whose required values the analyst may still give.
 */
export function readParams(
  layers: IniSection[][],
  declared: { params?: Params; sections?: Sections },
  { partial = false } = {},
): Parameters {
  const mainParams: Params = { ...builtInParams, ...declared.params };
  const kinds: Sections = {
    default: { params: mainParams },
    headers: { params: {}, named: 'optional' },
    ...builtInSections,
    ...declared.sections,
  };
  const gathered = gather(layers, kinds);
  const ofKind = (kind: string): Gathered[] => gathered.filter((section) => section.kind === kind);
  const headers = ofKind('headers').map((section) => ({ ...section, entries: [...section.entries.values()] }));
  for (const { entries } of headers) for (const entry of entries) checkHeader(entry, mainParams);

  const read = new Map<string, Section[]>();
  for (const [kind, { params }] of Object.entries(kinds)) {
    if (kind === 'headers') continue;
    read.set(
      kind,
      ofKind(kind).map((section) => readSection(section, params, kinds, partial)),
    );
  }
  return { main: read.get('default')?.[0] as Section, headers, sections: (kind) => read.get(kind) ?? [] };
}

function gather(layers: IniSection[][], kinds: Sections): Gathered[] {
  const sections = new Map<string, Gathered>([
    ['default ', { kind: 'default', name: '', line: 1, entries: new Map() }],
  ]);
  for (const layer of layers) {
    const given = new Map<string, IniEntry>();
    for (const written of layer) {
      const { kind, name } = readHeading(written, kinds);
      const id = `${kind} ${name.toLowerCase()}`;
      const section = sections.get(id) ?? { ...written, kind, name, entries: new Map() };
      sections.set(id, section);
      for (const entry of written.entries) {
        const key = entry.name.toLowerCase();
        const earlier = given.get(`${id}\n${key}`);
        if (earlier && earlier.value !== entry.value) {
          throw new LineError(entry, {
            en: `"${entry.name}" is already set on line ${earlier.line}. A list is one item a line, indented.`,
            ru: `«${entry.name}» уже задан в строке ${earlier.line}. Список пишется по элементу в строке, с отступом.`,
          });
        }
        given.set(`${id}\n${key}`, entry);
        section.entries.set(key, entry);
      }
    }
  }
  return [...sections.values()];
}

function readHeading(section: IniSection, kinds: Sections): { kind: string; name: string } {
  const [word = '', ...rest] = section.heading.split(' ');
  const name = rest.join(' ');
  const kind = findName(word, kinds);
  if (!kind) {
    const advice = didYouMean(word, Object.keys(kinds));
    throw new LineError(section, {
      en: `unknown section [${section.heading}].${advice.en}`,
      ru: `неизвестный раздел [${section.heading}].${advice.ru}`,
    });
  }
  const named = kinds[kind]?.named ?? false;
  if (named === 'optional' || named === Boolean(name)) return { kind, name };
  throw new LineError(
    section,
    named
      ? { en: `[${kind}] needs a name: [${kind} NAME].`, ru: `разделу [${kind}] нужно имя: [${kind} ИМЯ].` }
      : { en: `[${kind}] takes no name.`, ru: `раздел [${kind}] пишется без имени.` },
  );
}

function readSection(section: Gathered, params: Params, kinds: Sections, partial: boolean): Section {
  const values: Record<string, unknown> = {};
  const places: Record<string, Place> = {};
  for (const entry of section.entries.values()) {
    const name = findName(entry.name, params) ?? refuseName(entry, params, kinds);
    const param = params[name] as Param;
    // A name that stands alone switches something on. An empty value asks for the default.
    const text = entry.value ?? (param.type === 'boolean' || param.type === 'custom' ? 'yes' : '');
    if (!text) continue;
    checkIndents(entry, params);
    places[name] = { file: entry.file, line: entry.line };
    values[name] = atPlace(entry, name, () => readValue(param, text));
  }
  for (const [name, param] of Object.entries(params)) {
    values[name] ??= param.default;
    if (param.required && values[name] === undefined && !partial) {
      throw new LineError(section, { en: `"${name}" is required.`, ru: `не задан обязательный параметр «${name}».` });
    }
  }
  return { name: section.name, file: section.file, line: section.line, values, places };
}

/** Reads or checks a parameter's value, and gives its line and name to whatever that throws. */
export function atPlace<T>(place: Place, name: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    const { en, ru } = explain(error);
    throw new LineError(place, { en: `"${name}": ${en}`, ru: `«${name}»: ${ru}` });
  }
}

function findName(word: string, declared: object): string | undefined {
  return Object.keys(declared).find((name) => name.toLowerCase() === word.toLowerCase());
}

function refuseName(entry: IniEntry, params: Params, kinds: Sections): never {
  const home = Object.keys(kinds).find((kind) => findName(entry.name, kinds[kind]?.params ?? {}));
  if (home) throw misplaced(entry, home === 'default' ? 'DEFAULT' : home);
  const advice = /^(https?$|[/*])/i.test(entry.name)
    ? { en: ' The items of a list must be indented.', ru: ' Элементы списка пишутся с отступом.' }
    : didYouMean(entry.name, Object.keys(params));
  const name = entry.name.slice(0, 80);
  throw new LineError(entry, {
    en: `unknown parameter "${name}".${advice.en}`,
    ru: `неизвестный параметр «${name}».${advice.ru}`,
  });
}

function misplaced(entry: IniEntry, heading: string): LineError {
  return new LineError(entry, {
    en: `"${entry.name}" belongs under [${heading}].`,
    ru: `параметру «${entry.name}» место в разделе [${heading}].`,
  });
}

/** A parameter with a stray space before it would otherwise vanish into the value above. */
function checkIndents(entry: IniEntry, params: Params): void {
  for (const line of entry.value?.split('\n').slice(1) ?? []) {
    const [, word = ''] = /^(\w+)(?:\s+=|[=:]\s)/.exec(line) ?? [];
    if (!findName(word, params)) continue;
    throw new LineError(entry, {
      en: `the indented "${word}" below is read as part of "${entry.name}". Remove its indent.`,
      ru: `строка «${word}» ниже из-за отступа читается как часть «${entry.name}». Уберите отступ.`,
    });
  }
}

function checkHeader(entry: IniEntry, mainParams: Params): void {
  if (findName(entry.name, mainParams)) throw misplaced(entry, 'DEFAULT');
  if (/^[\w!#$%&'*+.^`|~-]+$/.test(entry.name) && entry.value !== undefined && !/[^\t\P{Cc}]/u.test(entry.value))
    return;
  throw new LineError(entry, {
    en: 'a header is one line, "Name = value", with a name in Latin letters.',
    ru: 'заголовок пишется одной строкой «Имя = значение», имя латиницей.',
  });
}
