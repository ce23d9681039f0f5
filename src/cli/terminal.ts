// Writing for a person at a terminal.

/** Takes out control characters, with which a site's text could drive the terminal. Line ends stay. */
export const printable = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, '');

const colours = { red: 31, green: 32, yellow: 33, dim: 2, bold: 1 };

export function paint(colour: keyof typeof colours, text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? `\x1b[${colours[colour]}m${text}\x1b[0m` : text;
}

export const marks = {
  ok: paint('green', 'ok  '),
  skip: paint('dim', 'skip'),
  warn: paint('yellow', 'warn'),
  fail: paint('red', 'FAIL'),
};

export type Mark = keyof typeof marks;

/** Cells up to this wide, as a date with its time is, are never shortened. */
const narrowChars = 22;
const gap = '  ';

/**
 * Lays out a heading line and the lines under it. To fit `maxChars`, the widest columns are shortened, and then
 * the last ones are left out.
 */
export function formatTable(cells: string[][], maxChars = Number.POSITIVE_INFINITY): string {
  const lines = cells.map((line) => line.map((cell) => printable(cell).replace(/\s+/g, ' ').trim()));
  const natural = (lines[0] ?? []).map((_, at) =>
    lines.reduce((most, line) => Math.max(most, line[at]?.length ?? 0), 0),
  );
  const widths = fit(natural, maxChars);
  const format = (line: string[]): string =>
    widths
      .map((width, at) => shorten(line[at] ?? '', width).padEnd(width))
      .join(gap)
      .trimEnd();
  const [headings = [], ...body] = lines;
  const rule = widths.map((width) => '─'.repeat(width));
  return [paint('bold', format(headings)), paint('dim', format(rule)), ...body.map(format)].join('\n');
}

function fit(natural: number[], maxChars: number): number[] {
  const capped = (widths: number[], cap: number): number[] => widths.map((width) => Math.min(width, cap));
  const fits = (widths: number[]): boolean =>
    widths.reduce((sum, width) => sum + width + gap.length, -gap.length) <= maxChars;
  const kept = [...natural];
  while (kept.length > 1 && !fits(capped(kept, narrowChars))) kept.pop();
  let cap = Math.max(...kept);
  while (cap > narrowChars && !fits(capped(kept, cap))) cap--;
  return capped(kept, cap);
}

function shorten(text: string, width: number): string {
  if (text.length <= width) return text;
  // Addresses in one table mostly differ at the end.
  return (/^https?:\/\/\S+$/.test(text) ? `…${text.slice(1 - width)}` : `${text.slice(0, width - 1)}…`).toWellFormed();
}

const redrawMs = 100;

/** Keeps one line up to date on a terminal, and writes nothing anywhere else. Returns what clears it. */
export function showProgress(line: () => string): () => void {
  const { stderr } = process;
  if (!stderr.isTTY) return () => {};
  const draw = (text: string): boolean => stderr.write(`\r${text.slice(0, (stderr.columns || 80) - 1)}\x1b[K`);
  const timer = setInterval(() => draw(line()), redrawMs);
  return () => {
    clearInterval(timer);
    draw('');
  };
}

/** Calls `listener` instead of ending the process on Ctrl+C and its kin. Returns what undoes that. */
export function onInterrupt(listener: () => void): () => void {
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGBREAK'];
  for (const signal of signals) process.on(signal, listener);
  return () => {
    for (const signal of signals) process.off(signal, listener);
  };
}
