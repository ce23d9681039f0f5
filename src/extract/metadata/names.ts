// Reads people's names out of a byline such as "By Ann Lee and Bo Chan, Staff Writers | May 5".
import { cleanLine } from '../../html/text.ts';
import { monthNamed } from '../../values/date-words.ts';

const prepositions = 'by|von|par|por|przez|door';
const russianVerbs = '(?:подготови|беседова|записа|написа|опубликова|размести)л[аи]?|автор';
/** These are also ordinary words, so they announce an author only before a colon or on their own. */
const labels =
  'authors?(?:\\(s\\))?|autor(?:in|en|es|a)?|auteure?s?|text[eo]?|tekst|words|interview|автор[ыа]?(?: статьи| текста| материала| публикации)?|текст|корреспондент';
const announcement = new RegExp(
  `(?:^|[ |·•(])(?:(?:${prepositions}|${russianVerbs})(?: ?:| |$)|(?:${labels}) ?(?::|$))`,
  'i',
);

export interface Byline {
  /** What stands before the announcing words, such as "Posted" or "Photo". */
  lead: string;
  /** What follows them; empty if the name is in the next element. */
  rest: string;
}

export function splitByline(text: string): Byline | undefined {
  const match = announcement.exec(text);
  if (!match) return undefined;
  const lead = text.slice(0, match.index).trim();
  // The "von" of "Ursula von Berg".
  if (match[0] === ' von ' && /^\S+$/.test(lead) && isCapitalised(lead) && !/(?:[^ ]t|ben|trag|kel)$/.test(lead))
    return undefined;
  const rest = text.slice(match.index + match[0].length).replace(/^(?:статьи|текста|материала|публикации):?/, '');
  return { lead, rest: rest.trim() };
}

/** Where the names end and a date, an address or another field begins. */
const namesEnd =
  / (?:[-–—/»]|on|am|in|at|le|el|für|для|[Uu]pdated|[Pp]ublished|[Pp]osted|[Ll]ast|[Aa]ktualisiert)(?: |:|$)|[|·•(<[]|[ ,]\d| (?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.? \d/;
const conjunction = / ?[,;&] ?(?:and |und )?| (?:and|und|et|y|и|with) /i;
/** A job title. */
export const role =
  /editor|writer|reporter|correspondent|columnist|contributor|director|manager|founder|president|officer|expert|specialist|analyst|attorney|senior|chief|redakt|корреспондент|редактор|обозреватель|журналист|эксперт|директор|руководитель/i;
const credential = /^(?:[A-Z]\.?){2,5}®?$|^Ph\.?D|^[JS]r\.?$|^The |^(?:Inc|Ltd|LLC)/;
const labelWord =
  /^(?:by|von|via|the|and|text|authors?|autor(?:in)?|автор[ыа]?|admin(?:istrator)?|админ(?:истратор)?|unknown|anonymous|null|undefined|none|home|share|follow|about|more|reply|profile|stand|log ?in|sign (?:in|up)|войти|главная|поделиться|подписаться|источник|фото)$/i;
const notAName =
  /^(?:about|view|read|more|all|see|follow|share|posted|published|updated|written|über|mehr|alle|все|об|по|фото) |login|https?:|www\.|[:?!{}=)]|\/.*[/.]|^\w\.\d|\S@/i;
const mostWords = 7;

const isCapitalised = (word: string): boolean => word[0] !== word[0]?.toLowerCase();

/** Two to four words with capitals, allowing for "van" and "de". */
export function looksPersonal(name: string): boolean {
  const words = name.split(' ').filter((word) => !/^(?:van|von|de[lr]?|la|da|di|du|bin|al)$/.test(word));
  return words.length >= 2 && words.length <= 4 && words.every(isCapitalised) && !/\d/.test(name);
}

/** Common given names. Russian ones are joined by the endings of surnames, as that language has few others. */
const givenNames =
  /^(?:Dr|Prof|Aaron|Adam|Alex\w*|Alice|Amanda|Amy|Ana|Andr\w+|Angela|Ann[ae]?|Anthony|Antonio|Ashley|Barbara|Ben\w*|Bill|Bob|Brian|Carl\w*|Carol\w*|Charl\w+|Chris\w*|Claudia|Dan|Daniel\w*|Dav[ei]d?|Den+is|Eli[sz]a\w*|Emily|Emma|Eri[ck]a?|Eva|Florian|Fran[ck]\w*|Georg\w*|Greg\w*|Han[ns]\w*|Helen\w*|Ian|Isabel\w*|Ja[ck]\w+|James|Jan|Jane|Jason|Jean|Jeff\w*|Jen\w+|Jess\w+|Jim|Joe|Joh\w+|Jon\w*|Jos[eéh]\w*|Juan|Juli\w+|Justin|Kar\w+|Kat\w+|Kevin|Kim|Klaus|Laur\w+|Linda|Lisa|Lu[cik]\w+|Mar[ciky]|Mar[cgikt][aiou]\w*|Matt\w*|Max|Meg\w*|Mel\w+a|Mich\w+|Mike|Nat[ah]\w+|Ni[ck][ko]\w*|Oliv\w+|Pat|Patri\w+|Paul\w*|Peter|Phil\w*|Rachel|Rebecca|Richard|Rob|Robert\w*|Ryan|Sam|Samuel|Sandra|Sarah?|Scott|Sean|Sebastian|Simon\w*|So[fp]h?i[ae]|Ste[fpv]\w+|Susan\w*|Thomas|Tim|Tobias|Tom|Tony|Will|William) /;
const russianName =
  /(?:^| )(?:[а-яё]{2,}(?:[оеё]ва?|ина?|[сц]кий|[сц]кая|нко|[ую]к|вич|ян|дзе)|алекс[а-я]+|андрей|анна|дмитрий|евгени[йя]|елена|иван|игорь|мария|михаил|наталья|николай|олег|ольга|павел|п[её]тр|сергей|татьяна|юлия|юрий)(?: |$)/i;

/** Whether a name is a person's by its very words, where "Video Library" only has the capitals of one. */
export const soundsPersonal = (name: string): boolean =>
  looksPersonal(name) && (givenNames.test(name) || russianName.test(name) || /^\S+ [A-ZА-Я]\. /.test(name));

function isName(text: string): boolean {
  if (text.length < 2 || text.length > 60 || text.split(' ').length > mostWords) return false;
  const hasLetters = text.toLowerCase() !== text.toUpperCase() || /[\u0590-\u1fff\u3040-\ud7af]/.test(text);
  return hasLetters && !labelWord.test(text) && !notAName.test(text);
}

/** The names that `text` starts with. Job titles and degrees after a name are left out. */
export function readNames(text: string): string[] {
  const line = cleanLine(text.slice(0, 300)).replace(/^[-–—|·•/@:,( ]+/, '');
  if (line.endsWith(':')) return [];
  const end = line.search(namesEnd);
  const parts = (end < 0 ? line : line.slice(0, end)).split(conjunction);
  const [first = '', ...others] = parts.map((part) => part.replace(/(?<=[^ .]{3})\.$|[-–—,/) ]{1,6}$/, '').trim());
  const isDate = end > 0 && monthNamed(first.toLowerCase(), ['en', 'ru']) && /^[ ,]+\d/.test(line.slice(end));
  if (!isName(first) || isDate) return [];
  // An organisation's name may hold "and" or a comma.
  if (!looksPersonal(first) && first.includes(' ') && isName(line)) return [line];
  const names = [first];
  let hasRole = false;
  for (const name of others) {
    // After a job title come employers.
    hasRole ||= role.test(name);
    const isCoauthor = hasRole ? soundsPersonal(name) : looksPersonal(name) || !looksPersonal(first);
    if (isCoauthor && isName(name) && !credential.test(name) && !role.test(name)) names.push(name);
  }
  return names;
}
