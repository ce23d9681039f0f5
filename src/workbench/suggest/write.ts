// Writes a draft into the analyst's parameters, leaving every other line as it was typed.
import { type IniSection, parseIni } from '../../protocol/ini.ts';
import type { ColumnDraft, Draft } from './draft.ts';
import type { Written } from './point.ts';

const isRows = ({ heading }: IniSection): boolean => heading.toLowerCase() === 'rows';
const isColumn = ({ heading }: IniSection): boolean => /^column /i.test(heading);
const isBlankOrComment = (line: string): boolean => /^\s*(?:[#;]|$)/.test(line);

/** Reads what pointing needs, even from parameters that are not yet valid. */
export function readWritten(params: string): Written {
  const sections = parseIni(params);
  const rows = sections.filter(isRows).flatMap((section) => section.entries);
  const value = (name: string): string | undefined => rows.find((entry) => entry.name.toLowerCase() === name)?.value;
  const columnNames = sections.filter(isColumn).map(({ heading }) => heading.slice('column '.length));
  return { each: value('each'), table: value('table'), title: value('title'), columnNames };
}

export function addDraft(params: string, { rows, columns }: Draft): string {
  let text = params;
  // A recipe has one of the two.
  if (rows.each || rows.table) text = setRowsKey(text, rows.each ? 'table' : 'each');
  for (const [name, value] of Object.entries(rows)) if (value) text = setRowsKey(text, name, value);
  return joinBlocks([text, ...columns.filter((column) => !hasColumn(text, column)).map(columnText)]);
}

/** The parameters with `draft` in place of their recipe. */
export function replaceRecipe(params: string, draft: Draft): string {
  let text = params;
  for (const section of parseIni(params).reverse()) {
    if (isRows(section) || isColumn(section)) text = removeSection(text, section.line);
  }
  return addDraft(text, draft);
}

/** Removes the section or the entry that starts on `line`. */
export function removeAt(params: string, line: number): string {
  const isEntry = parseIni(params).some(({ entries }) => entries.some((entry) => entry.line === line));
  return isEntry ? replaceLines(params, line, startsOf(params), []) : joinBlocks([removeSection(params, line)]);
}

function removeSection(params: string, line: number): string {
  const starts = parseIni(params).map((section) => section.line);
  return replaceLines(params, line, starts, []).replace(/\n{3,}/g, '\n\n');
}

/** With no value, removes the key. */
function setRowsKey(params: string, name: string, value?: string): string {
  const lines = value ? [`${name} = ${value}`] : [];
  const sections = parseIni(params).filter(isRows);
  const entry = sections.flatMap(({ entries }) => entries).find((entry) => entry.name.toLowerCase() === name);
  if (entry) return replaceLines(params, entry.line, startsOf(params), lines);
  if (!value) return params;
  const [section] = sections;
  if (!section) return joinBlocks([params, `[rows]\n${lines[0]}`]);
  const all = params.split('\n');
  const last = (section.entries.at(-1) ?? section).line;
  const indent = /^[ \t]*/.exec(all[last - 1] ?? '')?.[0];
  return all.toSpliced(endOf(all, last, startsOf(params)), 0, indent + lines.join('')).join('\n');
}

function startsOf(params: string): number[] {
  return parseIni(params).flatMap(({ line, entries }) => [line, ...entries.map((entry) => entry.line)]);
}

/** Replaces what runs from `line` to the next of `starts`, keeping its indent. */
function replaceLines(params: string, line: number, starts: number[], lines: string[]): string {
  const all = params.split('\n');
  const indent = /^[ \t]*/.exec(all[line - 1] ?? '')?.[0];
  return all.toSpliced(line - 1, endOf(all, line, starts) - line + 1, ...lines.map((text) => indent + text)).join('\n');
}

/** The last line of what starts on `line`. Comments after it belong to what follows. */
function endOf(all: string[], line: number, starts: number[]): number {
  let end = (starts.find((start) => start > line) ?? all.length + 1) - 1;
  while (end > line && isBlankOrComment(all[end - 1] ?? '')) end--;
  return end;
}

/** A second click on a value adds nothing. */
function hasColumn(params: string, column: ColumnDraft): boolean {
  return parseIni(params)
    .filter(isColumn)
    .some(({ heading, entries }) => {
      const given = Object.fromEntries(entries.map(({ name, value }) => [name.toLowerCase(), value]));
      const label = given.label ?? heading.slice('column '.length);
      return (
        given.select === column.select &&
        (column.select ? given.attr === column.attr : label === (column.label ?? column.name))
      );
    });
}

function columnText({ name, type, ...keys }: ColumnDraft): string {
  const entries = Object.entries({ type: type === 'string' ? undefined : type, ...keys });
  return [`[column ${name}]`, ...entries.flatMap(([key, value]) => (value ? `${key} = ${value}` : []))].join('\n');
}

function joinBlocks(blocks: string[]): string {
  const written = blocks.map((block) => block.trimEnd().replace(/^\n+/, '')).filter(Boolean);
  return written.length ? `${written.join('\n\n')}\n` : '';
}
