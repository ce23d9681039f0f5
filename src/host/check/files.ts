// The rules about how result files reach the output folder.
import { isUtf8 } from 'node:buffer';
import { inBoth, type Message } from '../../messages/text.ts';
import { lockExtension } from '../../protocol/types.ts';
import { lockKept, lockNames } from '../output-folder.ts';
import { notUtf8 } from './answers.ts';
import type { Verdicts } from './rules.ts';
import { type FolderEvent, stopFile, type Trial } from './trial.ts';

/** The system drops events when thousands come at once, so only the first files are judged by them. */
const judgedFiles = 100;

const about = (name: string, problem: Message): Message => inBoth((lang) => `${name}: ${problem[lang]}`);

export function judgeFiles(trial: Trial): Verdicts {
  // A scraper that we killed had no chance to finish its last file.
  const judged = trial.exit.killed ? { ...trial, leftovers: [] } : trial;
  if (!judged.files.length && !judged.leftovers.length) return {};
  return { 'result-json': badFile(judged) || temporaryFile(trial), 'lock-file': badLock(judged) };
}

function badFile({ files, leftovers }: Trial): Message | false {
  const unreadable = leftovers.find(({ fault }) => fault);
  if (unreadable?.fault) return about(unreadable.name, unreadable.fault);
  const notText = files.find(({ bytes }) => !isUtf8(bytes));
  return !!notText && about(notText.name, notUtf8);
}

function temporaryFile({ files, leftovers, events }: Trial): Message | false {
  const known = new Set([stopFile, ...[...files, ...leftovers].map(({ name }) => name)]);
  const gone = events.find(({ name, kind }) => kind === 'change' && !known.has(name) && !name.endsWith(lockExtension));
  const problem = {
    en: 'a temporary file, which the node may read.',
    ru: 'временный файл, который узел может прочитать.',
  };
  return !!gone && about(gone.name, problem);
}

function badLock({ files, leftovers, events }: Trial): Message | false {
  const stuck = leftovers.find(({ fault }) => !fault);
  if (stuck) return about(stuck.name, lockKept);
  const bare = files.slice(0, judgedFiles).find(({ name }) => !wasLocked(name, events));
  return !!bare && about(bare.name, { en: 'it was written while it had no lock.', ru: 'записан без lock-файла.' });
}

function wasLocked(file: string, events: FolderEvent[]): boolean {
  const locks = lockNames(file);
  const own = events.filter(({ name }) => name === file || locks.includes(name));
  // Only Linux tells of every event, and in order.
  if (process.platform !== 'linux') return own.some(({ name }) => name !== file);
  let locked = false;
  for (const { name, kind } of own) {
    if (name !== file && kind === 'rename') locked = !locked;
    // A file that is moved in whole is never written to, and needs no lock.
    else if (name === file && kind === 'change' && !locked) return false;
  }
  return true;
}
