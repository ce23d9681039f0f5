// Our stand-in for the Administrative Tool's list of web scrapers.
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as v from 'valibot';
import { didYouMean } from '../messages/nearest.ts';
import { explain, UserError } from '../messages/text.ts';
import { patiently } from '../protocol/patiently.ts';
import { splitCommand } from './command.ts';
import type { Program } from './launch.ts';
import { parseShape } from './shape.ts';

const version = 1;
const registrationSchema = v.object({
  name: v.string(),
  command: v.string(),
  /** 0 means no limit. */
  maxRows: v.pipe(v.number(), v.safeInteger(), v.minValue(0)),
  /** Where it was registered, which is what relative paths in the command mean. */
  folder: v.optional(v.string()),
});
const registrySchema = v.object({ version: v.literal(version), scrapers: v.array(registrationSchema) });

export type Registration = v.InferOutput<typeof registrationSchema>;

/** A change takes milliseconds, so a lock this old was left by a crash. */
const staleLockMs = 5000;

export function registryFile(): string {
  return join(resolve(process.env.POLYSCRAPE_HOME || join(configurationFolder(), 'polyscrape')), 'scrapers.json');
}

function configurationFolder(): string {
  if (process.platform === 'win32') return process.env.APPDATA || join(homedir(), 'AppData', 'Roaming');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support');
  return process.env.XDG_CONFIG_HOME || join(homedir(), '.config');
}

export function listScrapers(): Registration[] {
  const file = registryFile();
  if (!existsSync(file)) return [];
  try {
    return parseRegistry(new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file)));
  } catch (error) {
    const { en, ru } = explain(error);
    throw new UserError({
      en: `Can't read the registry ${file}, so it was left as it is: ${en}`,
      ru: `Не удалось прочитать реестр ${file}, он оставлен без изменений: ${ru}`,
    });
  }
}

function parseRegistry(text: string): Registration[] {
  const stored = JSON.parse(text);
  if (stored?.version > version) {
    throw new UserError({
      en: `its format is version ${stored.version}, which needs a newer polyscrape`,
      ru: `для формата версии ${stored.version} нужен более новый polyscrape`,
    });
  }
  return parseShape(registrySchema, stored).scrapers;
}

export function findScraper(name: string, scrapers = listScrapers()): Registration {
  const found = scrapers.find((scraper) => sameName(scraper.name, name));
  if (found) return found;
  const names = scrapers.map((scraper) => scraper.name);
  const hint = didYouMean(name, names);
  throw new UserError({
    en: `No scraper is registered as "${name}".${hint.en}`,
    ru: `Скрапер «${name}» не зарегистрирован.${hint.ru}`,
  });
}

export function programOf({ command, folder }: Registration): Program {
  return { words: splitCommand(command), folder: folder && existsSync(folder) ? folder : undefined };
}

/** Adds a scraper, or changes the one of that name, which is then returned as it was. */
export async function registerScraper(fields: Omit<Registration, 'folder'>): Promise<Registration | undefined> {
  const added = parseShape(registrationSchema, { ...fields, name: fields.name.trim(), folder: process.cwd() });
  if (!added.name || /\p{Cc}/u.test(added.name)) {
    throw new UserError({ en: 'A scraper needs a name of one line.', ru: 'Укажите имя скрапера в одну строку.' });
  }
  splitCommand(added.command);
  let replaced: Registration | undefined;
  await changeRegistry((scrapers) => {
    replaced = scrapers.find((scraper) => sameName(scraper.name, added.name));
    return replaced ? scrapers.with(scrapers.indexOf(replaced), added) : [...scrapers, added];
  });
  return replaced;
}

export async function removeScraper(name: string): Promise<void> {
  await changeRegistry((scrapers) => scrapers.toSpliced(scrapers.indexOf(findScraper(name, scrapers)), 1));
}

function sameName(a: string, b: string): boolean {
  const plain = (name: string): string => name.trim().normalize().toLowerCase();
  return plain(a) === plain(b);
}

/** The new registry is written into the lock file, so one rename both publishes the change and frees the lock. */
async function changeRegistry(change: (scrapers: Registration[]) => Registration[]): Promise<void> {
  const file = registryFile();
  const lock = `${file}.lock`;
  try {
    mkdirSync(dirname(file), { recursive: true });
    while (!takeLock(lock)) await sleep(20);
    try {
      const registry = { version, scrapers: change(listScrapers()) };
      writeFileSync(lock, `${JSON.stringify(registry, null, 2)}\n`, { flush: true });
      patiently(() => renameSync(lock, file));
    } catch (error) {
      rmSync(lock, { force: true });
      throw error;
    }
  } catch (error) {
    if (error instanceof UserError) throw error;
    const { en, ru } = explain(error);
    throw new UserError({
      en: `Can't write the registry (${en}). POLYSCRAPE_HOME can name another folder for it.`,
      ru: `Не удалось записать реестр (${ru}). Другую папку для него задаёт переменная POLYSCRAPE_HOME.`,
    });
  }
}

function takeLock(lock: string): boolean {
  try {
    // Commands may hold tokens, so the file is the user's alone.
    writeFileSync(lock, '', { flag: 'wx', mode: 0o600 });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    const takenMs = statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Math.abs(Date.now() - takenMs) > staleLockMs) rmSync(lock, { force: true });
    return false;
  }
}
