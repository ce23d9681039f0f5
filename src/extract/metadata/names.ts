// Reads people's names out of a byline such as "By Ann Lee and Bo Chan, Staff Writers | May 5".
import { cleanLine } from '../../html/text.ts';

/** The words that announce an author. Those that are also common words, such as "text", need a colon. */
const announcement =
  /(?:^|[ |·•(])(?:(?:by|von|par|por|przez|door)(?: |:|$)|(?:authors?(?:\(s\))?|autor(?:in|en|es|a)?|auteure?s?|автор[ыа]?(?: статьи| текста| материала)?|text[eo]?|tekst|words|текст|корреспондент) ?(?::|$)|(?:подготовила?и?|беседовала?|записала?|написала?|опубликовала?|автор) )/i;

export interface Byline {
  /** What stands before the announcing words, such as "Posted" or "Photo". */
  lead: string;
  /** What follows them; empty if the name is in the next element. */
  rest: string;
}

export function splitByline(text: string): Byline | undefined {
  const match = announcement.exec(text);
  return match
    ? { lead: text.slice(0, match.index), rest: text.slice(match.index + match[0].length).trim() }
    : undefined;
}

/** Where the names end and a date, an address or another field begins. */
const namesEnd =
  / (?:[-–—/»]|on|am|in|at|le|el|for|für|для|updated|published|posted|last|aktualisiert)(?: |:|$)|[|·•(<[]|[ ,]\d| (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.? \d/i;
const conjunction = /\s?[,;&]\s?(?:and |und )?| (?:and|und|et|y|и|with) /i;
const role =
  /editor|writer|reporter|correspondent|contributor|director|manager|founder|president|officer|expert|specialist|analyst|senior|chief|head of|redakt|корреспондент|редактор|обозреватель|журналист|эксперт|директор|руководитель|^(?:[A-Z]\.?){2,5}$|^Ph\.?D|^[JS]r\.?$/;
const notAName =
  /^(?:by|von|the|and|authors?|autor(?:in)?|автор[ыа]?|admin(?:istrator)?|админ(?:истратор)?|unknown|anonymous|null|undefined|none|home|share|follow|about|more|reply|profile|log ?in|sign (?:in|up)|войти|главная|поделиться|подписаться)$|^(?:about|view|read|more|all|see|follow|share|posted|published|updated|written|über|mehr|alle|все|об) |https?:|www\.|[:?!{}=]/i;
const mostWords = 6;

const isCapitalised = (word: string): boolean => word[0] !== word[0]?.toLowerCase();

/** Two to four words with capitals, allowing for "van" and "de". */
export function looksPersonal(name: string): boolean {
  const words = name.split(' ').filter((word) => !/^(?:van|von|de[lr]?|la|da|di|du|bin|al)$/.test(word));
  return words.length >= 2 && words.length <= 4 && words.every(isCapitalised) && !/\d/.test(name);
}

function isName(text: string): boolean {
  const hasLetters = text.toLowerCase() !== text.toUpperCase() || /[\u0590-\u1fff\u3040-\ud7af]/.test(text);
  return (
    hasLetters && text.length > 1 && text.length <= 60 && text.split(' ').length <= mostWords && !notAName.test(text)
  );
}

/** The names that `text` starts with. What follows the first is kept only while it is a person's name too. */
export function readNames(text: string): string[] {
  const line = cleanLine(text.slice(0, 300)).replace(/^[-–—|·•/@:,( ]+/, '');
  const end = line.search(namesEnd);
  const parts = (end < 0 ? line : line.slice(0, end)).split(conjunction);
  const [first = '', ...others] = parts.map((part) => part.replace(/(?<=[^ .]{3})\.$|[-–—:,/) ]{1,6}$/, '').trim());
  if (!isName(first)) return [];
  const coauthors = others.filter(
    (name) =>
      isName(name) &&
      (looksPersonal(name) || !looksPersonal(first)) &&
      !role.test(name) &&
      !role.test(name.toLowerCase()),
  );
  return [first, ...coauthors];
}
