// The Command field: one line of text that names a program and its arguments. No shell ever sees it.
import { UserError } from '../messages/text.ts';

const hostFlag = /^--(help|features)(=|$)/;

/**
 * Splits a Command into words. Double quotes group and `\"` is a quote, as on Windows, and any other backslash is
 * itself. Single quotes group only where they open a word, so `C:\Users\O'Neil` needs no escape.
 */
export function splitCommand(command: string): string[] {
  const words: string[] = [];
  for (let rest = command.trim(); rest; ) {
    const found = rest.startsWith("'") ? singleQuoted(rest) : windowsWord(rest);
    if (!found) {
      throw new UserError({
        en: `A quote is never closed in the command: ${command}`,
        ru: `В команде не закрыта кавычка: ${command}`,
      });
    }
    words.push(found.word);
    rest = rest.slice(found.length).trimStart();
  }
  if (!words[0]) throw new UserError({ en: 'The command is empty.', ru: 'Команда не указана.' });
  const flag = words.find((word) => hostFlag.test(word));
  if (flag) {
    throw new UserError({
      en: `Take ${flag} out of the command: the host adds --help and --features itself.`,
      ru: `Уберите ${flag} из команды: флаги --help и --features хост добавляет сам.`,
    });
  }
  return words;
}

/** The Command that splits back into these words. */
export function joinCommand(words: readonly string[]): string {
  const escaped = (word: string): string =>
    word.replace(/(\\+)("|$)|"/g, (_, slashes = '', quote = '"') => slashes + slashes + (quote && '\\"'));
  return words.map((word) => (/^[\w@+=:,./\\-]+$/.test(word) ? word : `"${escaped(word)}"`)).join(' ');
}

interface Found {
  word: string;
  /** How much of the command the word took, with its quotes. */
  length: number;
}

function singleQuoted(text: string): Found | undefined {
  const end = text.indexOf("'", 1);
  return end < 0 ? undefined : { word: text.slice(1, end), length: end + 1 };
}

function windowsWord(text: string): Found | undefined {
  let word = '';
  let quoted = false;
  for (const { 0: piece, 1: slashes, index } of text.matchAll(/(\\*)"|\\+|\s|[^\s"\\]+/g)) {
    if (slashes === undefined) {
      if (!quoted && !piece.trim()) return { word, length: index };
      word += piece;
    } else if (slashes.length === 1 && /^[a-z]:\\|^[a-z]:$/i.test(word)) {
      // A Windows path can't hold a quote, so "C:\My data\" is a folder with its last backslash.
      word += '\\';
      quoted = !quoted;
    } else {
      word += slashes.slice(0, slashes.length >> 1);
      if (slashes.length % 2) word += '"';
      else quoted = !quoted;
    }
  }
  return quoted ? undefined : { word, length: text.length };
}
