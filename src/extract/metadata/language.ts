// A page's label is often its template's ("en" on a Russian blog), so the text has the last word. Counting common
// words takes microseconds, where a trigram library takes 20 ms to start and calls short Russian lines Bulgarian.
import { languageOf } from '../../values/locales.ts';
import { metaText, type Survey } from './survey.ts';

interface Script {
  letters: RegExp;
  /** The languages that a label may name for text in this script. The first is assumed when nothing tells. */
  languages?: string;
}

const latin: Script = { letters: /[\wà-ɏ]+/g };
const otherScripts: Script[] = [
  { letters: /[а-ӿ]+/g, languages: 'ru uk be bg sr mk kk ky tg tt ba mn uz cv ce os sah' },
  { letters: /[\u3040-\u30ff]+/g, languages: 'ja' },
  { letters: /[\u4e00-\u9fff]+/g, languages: 'zh ja' },
  { letters: /[\uac00-\ud7af]+/g, languages: 'ko' },
  { letters: /[\u0600-\u06ff]+/g, languages: 'ar fa ur ps ku ug' },
  { letters: /[\u0370-\u03ff]+/g, languages: 'el' },
  { letters: /[\u0590-\u05ff]+/g, languages: 'he yi' },
  { letters: /[\u0530-\u058f]+/g, languages: 'hy' },
  { letters: /[\u10a0-\u10ff]+/g, languages: 'ka' },
  { letters: /[\u0900-\u097f]+/g, languages: 'hi mr ne' },
  { letters: /[\u0980-\u09ff]+/g, languages: 'bn as' },
  { letters: /[\u0b80-\u0bff]+/g, languages: 'ta' },
  { letters: /[\u0e00-\u0e7f]+/g, languages: 'th' },
];

const commonWords: Record<string, string> = {
  en: 'the and of to in is that for with you are this it on from was have be by a',
  de: 'der die und das ist nicht mit den von für ein eine auf sich auch zu im dem in es',
  fr: 'le la les des et est une dans pour que qui du sur pas au avec de en un il à',
  es: 'el la los las y que en del por con una para es se su como más de un al a',
  pt: 'o os as que em do da não uma para com por é dos mais ao de um se no na e a',
  it: 'il di che è per una della con non sono del gli nel alla anche la un in le e a',
  ca: 'el la els les i que amb per és una del als més aquest de un en es a',
  ro: 'și şi în cu este pentru care din pe nu să mai sau la de un o a',
  nl: 'het een van en dat niet voor met zijn op ook te aan wordt de in is die',
  sv: 'och att är som för på med inte av till det en den har ett om i',
  da: 'og at er som for på med ikke af til det en den har et om i efter blev',
  no: 'og å er som for på med ikke av til det en den har et om i etter ble',
  fi: 'ja on ei että oli myös kun ovat tai mutta sen joka kuin',
  et: 'ja on ei et oli ka kui see või aga mis ning oma',
  pl: 'i w na się nie z do że jest to o jak przez dla po od oraz a',
  cs: 'a v na se je že pro s z do to jako nebo jsou také ve k o který',
  sk: 'a v na sa je že pre s z do to ako alebo sú aj vo k o ktorý',
  hr: 'i u na se je da za su od koji ili kao će što s a o',
  hu: 'az és hogy nem egy is meg van de csak már vagy a',
  lt: 'ir kad yra su į iš bet kaip tai buvo ar nuo apie',
  lv: 'un ir ar par no ka uz kas lai arī vai bet nav',
  tr: 've bir bu için ile olarak da de çok daha olan gibi en',
  az: 'və bir bu üçün ilə olaraq da də çox daha olan kimi ki',
  uz: 'va bu uchun bilan ham bir esa yoki deb edi',
  id: 'yang dan di untuk dengan ini dari tidak pada dalam itu akan',
  vi: 'và của là có các không được trong cho với một những',
  ru: 'и в не на что с по это как из для к он но от за был о его также или при',
  uk: 'і в не на що з та це як із для до він але від за був у його також або й',
  be: 'і ў не на што з па гэта як для да ён але ад за быў у яго таксама або',
  bg: 'и в не на че с по това като от за да се е са ще към който или при',
  sr: 'и у не на да са по као од за се је су ће који што или',
  kk: 'және мен бұл үшін бойынша деп бар да де бір осы болып туралы',
  ar: 'في من على إلى أن عن مع هذا التي هذه',
  fa: 'در به از که این را با است برای می',
};

/** Letters that Russian lacks, for a line too short to have common words. */
const tellingLetters: [RegExp, string][] = [
  [/[әғқңұ]/, 'kk'],
  [/ў/, 'be'],
  [/[іїєґ]/, 'uk'],
  [/[ђћџљњј]/, 'sr'],
];

const sampleChars = 700;
let languagesByWord: Map<string, string[]> | undefined;

function indexWords(): Map<string, string[]> {
  const index = new Map<string, string[]>();
  for (const [language, words] of Object.entries(commonWords)) {
    for (const word of words.split(' ')) index.set(word, [...(index.get(word) ?? []), language]);
  }
  return index;
}

/** The language whose common words these are. The label stands unless another language has twice as many. */
function byCommonWords(words: string[], label: string): string | undefined {
  languagesByWord ??= indexWords();
  const counts = new Map<string, number>();
  for (const word of new Set(words)) {
    for (const language of languagesByWord.get(word) ?? []) counts.set(language, (counts.get(language) ?? 0) + 1);
  }
  const [[best, count] = ['', 0], [, secondCount] = ['', 0]] = [...counts].sort((a, b) => b[1] - a[1]);
  const labelCount = counts.get(label === 'nb' || label === 'nn' ? 'no' : label) ?? 0;
  if (!label) return count >= (words.length > 60 ? 5 : 2) && count > secondCount ? best : undefined;
  const isKnown = Object.hasOwn(commonWords, label);
  return isKnown && count >= 4 && count > 2 * labelCount ? best : label;
}

/** Latin names and code turn up in every language, so another script needs only a fifth of the letters. */
function mainScript(sample: string): Script {
  if (!/[\u0370-\u1dff\u3040-\ud7af]/.test(sample)) return latin;
  const size = ({ letters }: Script): number => sample.match(letters)?.join('').length ?? 0;
  const least = size(latin) / 4;
  return otherScripts.find((script) => size(script) > Math.max(least, sample.length / 20)) ?? latin;
}

const proseChars = 4000;

/** The page's first long runs of text. Short ones may be menus in another language, so they are the last resort. */
export function proseOf({ runs, title }: Survey): string {
  let prose = '';
  for (const leastChars of [100, 30, 1]) {
    prose = '';
    for (const { text, parent } of runs) {
      if (text.length >= leastChars && parent.name !== 'noscript') prose += `${text} `;
      if (prose.length > proseChars) break;
    }
    if (prose.length >= sampleChars / 2) break;
  }
  return prose || title;
}

/** The start and the middle of the text, as a page may open with a menu or an abstract in another language. */
function sampleOf(text: string): string {
  const middle = Math.max(sampleChars, text.length) / 2;
  return (text.slice(0, sampleChars / 2) + text.slice(middle, middle + sampleChars / 2)).toLowerCase();
}

/** The locale that the page declares, such as `en-GB`. */
export function statedLocale(survey: Survey): string {
  const locale = survey.lang.trim() || metaText(survey, 'content-language', 'og:locale', 'dc.language', 'language');
  return /^[a-z]{2}(?![a-z])/i.test(locale) ? locale.replace(/^ua\b/i, 'uk') : '';
}

/** The ISO 639-1 code of the text's language, or empty if neither the text nor the label tells. */
export function readLanguage(text: string, locale: string): string {
  const sample = sampleOf(text);
  const script = mainScript(sample);
  const words = sample.match(script.letters) ?? [];
  const label = languageOf(locale);
  const own = script.languages?.split(' ');
  if (!own) {
    const isOtherScript = otherScripts.some(
      ({ languages }) => label !== 'uz' && label !== 'sr' && languages?.split(' ').includes(label),
    );
    return isOtherScript
      ? (words.length > 20 && byCommonWords(words, '')) || label
      : (byCommonWords(words, label) ?? '');
  }
  const byLetters = tellingLetters.find(
    ([letters]) => words.filter((word) => letters.test(word)).length > words.length / 10,
  );
  const expected = own.includes(label) ? label : '';
  // A label other than the script's first language is no template's default.
  if (byLetters && (!expected || expected === own[0])) return byLetters[1];
  return byCommonWords(words, expected) ?? own[0] ?? '';
}
