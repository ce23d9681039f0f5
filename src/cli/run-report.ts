// What `polyscrape run` shows: rows on standard output or in a file, and everything else on standard error.
import { readContent } from '../host/content.ts';
import { dateFormatOf } from '../host/dates.ts';
import type { Column } from '../host/describe.ts';
import type { Program } from '../host/launch.ts';
import type { RowStore } from '../host/rows.ts';
import type { Ending, Run } from '../host/run.ts';
import { allColumns, typedCell } from '../host/table.ts';
import { type Lang, type Message, say } from '../messages/text.ts';
import { builtInColumns } from '../sdk/built-in.ts';
import { formatOf, saveWhole } from './output-file.ts';
import { formatTable, printable } from './terminal.ts';

interface Outcome {
  program: Program;
  params: string;
  columns: Column[];
  ending: Ending;
  startedMs: number;
  output?: string;
  lang: Lang;
}

const shownRows = 50;
const shownLines = 10;
const shownCellChars = 100;
const pipeWidthChars = 200;

export function progressLine({ rows, log }: Run, startedMs: number): Message {
  const seconds = ((performance.now() - startedMs) / 1000).toFixed(1);
  const failed = log.failureCount;
  return {
    en: `${rows.count} ${rows.count === 1 ? 'row' : 'rows'}${failed ? `, ${failed} failed,` : ''} in ${seconds} s`,
    ru: `Строк: ${rows.count}${failed ? `, ошибок: ${failed},` : ''} за ${seconds.replace('.', ',')} с`,
  };
}

export async function report(run: Run, outcome: Outcome): Promise<void> {
  const { rows, log } = run;
  const { columns, ending, output, lang } = outcome;
  // A run that failed before its first row leaves the last good result alone.
  if (ending.error && !rows.count) return;
  const notes = [...run.notes, ...undeclaredNote(rows, columns)];
  if (output !== undefined) {
    const { exportRows } = await import('../host/export.ts');
    const dateFormat = dateFormatOf(outcome.program, outcome.params);
    const table = { rows, columns, lang, dateFormat, note: (note: Message) => notes.push(note) };
    await saveWhole(output, exportRows(formatOf(output), table));
  } else if (rows.count) {
    console.log(preview(rows, columns));
  }
  const failures = log.failures.map(({ url, explanation }) => `${url}: ${explanation}`);
  const lines = [...firstOf(failures, log.failureCount), ...firstOf(log.warnings), ...notes, summary(run, outcome)];
  console.error(printable(lines.map((line) => say(line, lang)).join('\n')));
}

function preview(rows: RowStore, declared: Column[]): string {
  const filled = allColumns({ rows, columns: declared }).filter(({ name }) => rows.filledColumns.has(name));
  // A narrow terminal loses the last columns, so those that every scraper has come last.
  const own = filled.filter(({ name }) => !Object.hasOwn(builtInColumns, name) && name !== 'Fields');
  const named = (...names: string[]): Column[] => filled.filter(({ name }) => names.includes(name));
  const [before, after] = [[...named('Error'), ...own], named('Author', 'Published')];
  const lines = Array.from({ length: Math.min(rows.count, shownRows) }, (_, index) => {
    const row = rows.get(index);
    const { kind, text } = readContent(rows.content(index));
    const cell = (column: Column): string => String(typedCell(row, column) ?? '');
    return [row.title, ...before.map(cell), kind === 'document' ? `(${kind})` : text, row.docurl, ...after.map(cell)];
  });
  const headings = ['Title', ...before.map(({ name }) => name), 'Text', 'URL', ...after.map(({ name }) => name)];
  const cut = (cell: string): string => (cell.length > shownCellChars ? `${cell.slice(0, shownCellChars)}…` : cell);
  return formatTable([headings, ...lines.map((line) => line.map(cut))], process.stdout.columns || pipeWidthChars);
}

function undeclaredNote(rows: RowStore, columns: Column[]): Message[] {
  const names = allColumns({ rows, columns })
    .slice(columns.length)
    .map(({ name }) => name)
    .join(', ');
  if (!names) return [];
  return [
    {
      en: `PolyAnalyst would not show these columns, as --features does not declare them: ${names}.`,
      ru: `PolyAnalyst не покажет эти колонки, так как они не объявлены в --features: ${names}.`,
    },
  ];
}

function firstOf(lines: string[], count = lines.length): (Message | string)[] {
  const more = count - shownLines;
  if (more <= 0) return lines;
  const rest = {
    en: `…and ${more} more; --log FILE keeps them all.`,
    ru: `…и ещё ${more}; все они сохраняются флагом --log ФАЙЛ.`,
  };
  return [...lines.slice(0, shownLines), rest];
}

const stops = {
  user: { en: ', stopped on request', ru: ', остановлено по запросу' },
  limit: { en: ', the row limit', ru: ', достигнут предел строк' },
};

function summary(run: Run, { ending, output, startedMs, lang }: Outcome): string {
  const counts = progressLine(run, startedMs)[lang] + (ending.stoppedBy ? stops[ending.stoppedBy][lang] : '');
  if (output !== undefined)
    return say({ en: `${counts}. Saved to ${output}`, ru: `${counts}. Сохранено в ${output}` }, lang);
  if (run.rows.count <= shownRows) return `${counts}.`;
  return say(
    {
      en: `${counts}. The first ${shownRows} are shown; -o FILE saves them all.`,
      ru: `${counts}. Показаны первые ${shownRows}; все строки сохраняет флаг -o ФАЙЛ.`,
    },
    lang,
  );
}
