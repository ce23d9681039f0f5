// The Parameters box: INI as Python's configparser reads it, without interpolation or inheritance.
import { inBoth, type Message, UserError } from '../messages/text.ts';

/** Where something was written. `file` is missing for the Parameters box. */
export interface Place {
  file?: string;
  line: number;
}

export interface IniEntry extends Place {
  name: string;
  /** Missing when the name stands alone. Continuation lines are trimmed and joined with line ends. */
  value?: string;
}

export interface IniSection extends Place {
  /** What stands between the brackets, with single spaces. `DEFAULT` for lines before any heading. */
  heading: string;
  entries: IniEntry[];
}

/** A mistake on one line of parameters. */
export class LineError extends UserError {
  readonly place: Place;
  /** The message without the place. */
  readonly problem: Message;

  constructor({ file, line }: Place, problem: Message) {
    const where = { en: `${file ?? 'Parameters'}, line ${line}`, ru: `${file ?? 'Параметры'}, строка ${line}` };
    super(inBoth((lang) => `${where[lang]}: ${problem[lang]}`));
    this.place = { file, line };
    this.problem = problem;
  }
}

/** Marks that come along unseen when text is pasted from a page or a chat. */
const invisible = /[\u00ad\u200b\u200e\u200f\u2060\ufeff]/g;

export function parseIni(text: string, file?: string): IniSection[] {
  let section: IniSection = { heading: 'DEFAULT', entries: [], file, line: 1 };
  const sections = [section];
  let open: { entry: IniEntry; indent: number } | undefined;

  for (const [index, written] of text
    .replace(invisible, '')
    .split(/\r\n?|[\n\u2028\u2029]/)
    .entries()) {
    const place = { file, line: index + 1 };
    const line = written.trim();
    const indent = written.search(/\S/);
    if (!line || line.startsWith('#') || line.startsWith(';')) continue;

    if (open && indent > open.indent) {
      open.entry.value = open.entry.value ? `${open.entry.value}\n${line}` : line;
    } else if (line.startsWith('[')) {
      section = { heading: readHeading(line, place), entries: [], ...place };
      sections.push(section);
      open = undefined;
    } else {
      open = { entry: { ...readEntry(line), ...place }, indent };
      section.entries.push(open.entry);
    }
  }
  return sections;
}

function readHeading(line: string, place: Place): string {
  if (line.endsWith(']')) return line.slice(1, -1).trim().replace(/\s+/g, ' ');
  throw new LineError(place, {
    en: 'a section heading must end with "]", and comments stand on lines of their own.',
    ru: 'заголовок раздела должен заканчиваться на «]», а комментарии пишутся отдельной строкой.',
  });
}

function readEntry(line: string): Pick<IniEntry, 'name' | 'value'> {
  const at = line.search(/[=:]/);
  return at < 0 ? { name: line } : { name: line.slice(0, at).trim(), value: line.slice(at + 1).trim() };
}
