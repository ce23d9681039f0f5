// The file that -o names. It is checked before the run, and replaced only by a whole one.
import { createWriteStream, existsSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, extname, join, parse } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Format } from '../host/export.ts';
import { explain, type Message, UserError } from '../messages/text.ts';
import { patiently } from '../protocol/patiently.ts';

const formats: Format[] = ['csv', 'xlsx', 'jsonl'];

export function formatOf(path: string): Format {
  const format = formats.find((name) => `.${name}` === extname(path).toLowerCase());
  if (format) return format;
  throw new UserError({
    en: `The output file must end in .csv, .xlsx or .jsonl: ${path}`,
    ru: `Имя файла результата должно оканчиваться на .csv, .xlsx или .jsonl: ${path}`,
  });
}

export function checkOutput(path: string): void {
  formatOf(path);
  checkWritable(path);
}

export function checkWritable(path: string): void {
  try {
    // Windows refuses to make a drive's root, even though it exists.
    if (!existsSync(dirname(path))) mkdirSync(dirname(path), { recursive: true });
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
      throw new UserError({ en: 'it is a folder', ru: 'это папка' });
    }
    writeFileSync(sparePath(path), '');
    rmSync(sparePath(path));
  } catch (error) {
    throw new UserError(cannotWrite(path, error));
  }
}

export async function saveWhole(path: string, pieces: Iterable<string | Uint8Array>): Promise<void> {
  const spare = sparePath(path);
  try {
    await pipeline(pieces, createWriteStream(spare));
  } catch (error) {
    rmSync(spare, { force: true });
    throw new UserError(cannotWrite(path, error));
  }
  try {
    patiently(() => renameSync(spare, path));
  } catch (error) {
    // Most likely the last result is still open in Excel.
    const { en, ru } = cannotWrite(path, error);
    throw new UserError({ en: `${en} The rows are in ${spare}`, ru: `${ru} Строки сохранены в ${spare}` });
  }
}

function sparePath(path: string): string {
  const { dir, name, ext } = parse(path);
  return join(dir, `${name}.${process.pid}${ext}`);
}

function cannotWrite(path: string, error: unknown): Message {
  const { en, ru } = explain(error);
  return { en: `Can't write ${path}: ${en}.`, ru: `Не удалось записать ${path}: ${ru}.` };
}
