// The rules about how result files reach the output folder.
import { isUtf8 } from 'node:buffer';
import { inBoth, type Message } from '../../messages/text.ts';
import { lockKept, lockNames } from '../output-folder.ts';
import { notUtf8 } from './answers.ts';
import type { Verdicts } from './rules.ts';
import type { FolderEvent, Trial } from './trial.ts';

export function judgeFiles({ exit, files, leftovers, events }: Trial): Verdicts {
  // A scraper that we killed had no chance to finish its last file.
  const left = exit.killed ? [] : leftovers;
  if (!files.length && !left.length) return {};
  const about = (name: string, problem: Message): Message => inBoth((lang) => `${name}: ${problem[lang]}`);
  const unreadable = left.find(({ fault }) => fault);
  const notText = files.find(({ bytes }) => !isUtf8(bytes));
  const stuck = left.find(({ fault }) => !fault);
  const bare = files.slice(0, judgedFiles).find(({ name }) => !wasLocked(name, events));
  return {
    'result-json': unreadable?.fault
      ? about(unreadable.name, unreadable.fault)
      : !!notText && about(notText.name, notUtf8),
    'lock-file': stuck
      ? about(stuck.name, lockKept)
      : !!bare && about(bare.name, { en: 'it was written while it had no lock.', ru: 'записан без lock-файла.' }),
  };
}

/** The system drops events when thousands come at once, so only the first files are judged by them. */
const judgedFiles = 100;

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
