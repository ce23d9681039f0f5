// What `only_new` remembers between runs.
import { createHash } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { explain, UserError } from '../../messages/text.ts';
import { maxSegmentLines, readSegments, removeSegments, writeSegments } from './segments.ts';

export interface Memory<T> {
  get(key: string): T | undefined;
  /** Seen by `get` at once, and by other runs after `flush`. */
  set(key: string, value: T): void;
  /** After it returns, a kill loses nothing that was set. */
  flush(): void;
  close(): void;
}

/** How many small segments may pile up before they are merged. */
const maxLooseSegments = 32;

/** The account's own folder for programs' data. */
export function defaultStateDir(): string {
  const { LOCALAPPDATA, XDG_DATA_HOME } = process.env;
  if (process.platform === 'win32') return join(LOCALAPPDATA || join(homedir(), 'AppData', 'Local'), 'polyscrape');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support', 'polyscrape');
  return join(XDG_DATA_HOME || join(homedir(), '.local', 'share'), 'polyscrape');
}

/** Opens the memory called `name`, and fails now rather than after the crawl if it can't be written. */
export function openMemory<T>(stateDir: string | undefined, name: string, { readOnly = false } = {}): Memory<T> {
  const folder = onDisk(() => join(stateDir ?? defaultStateDir(), folderName(name)));
  /** The latest line for each key. A value is parsed only when asked for, which keeps a large memory small. */
  const lines = new Map<string, string>();
  onDisk(() => load(folder, lines, readOnly));
  let unwritten: string[] = [];
  let loose: { paths: string[]; lines: string[] }[] = [];

  function flush(): void {
    if (!unwritten.length) return;
    const merged = loose.length >= maxLooseSegments ? loose : [];
    const written = [...merged.flatMap((segment) => segment.lines), ...unwritten];
    const paths = onDisk(() => writeSegments(folder, written, { durable: merged.length > 0 }));
    removeSegments(merged.flatMap((segment) => segment.paths));
    loose = merged.length ? [] : [...loose, { paths, lines: written }];
    unwritten = [];
  }

  return {
    get(key) {
      const line = lines.get(JSON.stringify(key));
      try {
        return line && JSON.parse(line.slice(line.lastIndexOf('\t')));
      } catch {
        // A line that the disk damaged is forgotten, so its row comes again.
        return undefined;
      }
    },
    set(key, value) {
      const quotedKey = JSON.stringify(key);
      // Later than the line that it replaces, even if the clock was set back.
      const timeMs = Math.max(Date.now(), timeOf(lines.get(quotedKey)) + 1);
      const line = [timeMs, quotedKey, JSON.stringify(value)].join('\t');
      lines.set(quotedKey, line);
      if (!readOnly) unwritten.push(line);
    },
    flush,
    close: flush,
  };
}

/** Merging happens here and not on closing, since a stopped run must end at once. */
function load(folder: string, lines: Map<string, string>, readOnly: boolean): void {
  let linesRead = 0;
  const segments = readSegments(folder, (line) => {
    const key = line.slice(line.indexOf('\t') + 1, line.lastIndexOf('\t'));
    if (timeOf(line) > timeOf(lines.get(key))) lines.set(key, line);
    linesRead++;
  });
  if (readOnly) return;
  mkdirSync(folder, { recursive: true });
  const isUntidy = segments.length > maxLooseSegments + lines.size / maxSegmentLines || linesRead > 2 * lines.size;
  if (isUntidy) writeSegments(folder, [...lines.values()], { durable: true });
  // An empty segment proves that the folder takes writes.
  removeSegments(isUntidy ? segments : writeSegments(folder, []));
}

const timeOf = (line = ''): number => Number.parseInt(line, 10) || 0;

/** An analyst types the name, so it must neither leave the folder nor be one that Windows forbids. */
function folderName(name: string): string {
  const plain = name.normalize('NFC').toLowerCase();
  const hash = createHash('sha256').update(plain).digest('hex').slice(0, 12);
  return `${plain.replace(/[^\p{L}\p{N}]+/gu, '-').slice(0, 40)}-${hash}`;
}

function onDisk<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof UserError) throw error;
    const { en, ru } = explain(error);
    throw new UserError({
      en: `The only_new memory can't be kept (${en}). An administrator can name a writable folder with --state-dir.`,
      ru: `Не удалось вести память only_new (${ru}). Администратор может указать доступную для записи папку флагом --state-dir.`,
    });
  }
}
