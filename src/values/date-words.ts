// The words that dates are written with, in lower case. Spaces part the meanings, slashes the forms of one.

/** The letters of those words, for a regex. `\p{L}` would take a millisecond to compile wherever it stood. */
export const letter = '[a-zß-öø-ɏΐ-ώа-ӿ]';

const months: Record<string, string> = {
  en: 'january february march april may june july august september october november december',
  ru: 'января/январь февраля/февраль марта апреля/апрель мая/май июня/июнь июля/июль августа сентября/сентябрь октября/октябрь ноября/ноябрь/нбр декабря/декабрь',
  de: 'januar/jänner februar/feber märz/maerz/mrz april mai juni juli august september oktober november dezember',
  fr: 'janvier février/fevrier mars avril mai juin juillet août/aout septembre octobre novembre décembre/decembre',
  es: 'enero febrero marzo abril mayo junio julio agosto septiembre/setiembre octubre noviembre diciembre',
  pt: 'janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro',
  it: 'gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre',
  pl: 'stycznia/styczeń lutego/luty marca/marzec kwietnia/kwiecień maja czerwca/czerwiec lipca/lipiec sierpnia/sierpień września/wrzesień października listopada grudnia/grudzień',
  uk: 'січня/січень лютого/лютий березня/березень квітня/квітень травня/травень червня/червень липня/липень серпня/серпень вересня/вересень жовтня/жовтень листопада грудня/грудень',
  be: 'студзеня лютага сакавіка красавіка мая чэрвеня ліпеня жніўня верасня кастрычніка лістапада снежня',
  kk: 'қаңтар ақпан наурыз сәуір мамыр маусым шілде тамыз қыркүйек қазан қараша желтоқсан',
  bg: 'януари февруари март април май юни юли август септември октомври ноември декември',
  cs: 'ledna/leden února března/březen dubna/duben května/květen června/červen července srpna/srpen září října/říjen listopadu prosince/prosinec',
  nl: 'januari februari maart/mrt april mei juni juli augustus september oktober november december',
  sv: 'januari februari mars april maj juni juli augusti september oktober november december',
  ro: 'ianuarie februarie martie aprilie mai iunie iulie august septembrie octombrie noiembrie decembrie',
  tr: 'ocak şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık',
  id: 'januari februari maret april mei juni juli agustus september oktober november desember',
  hu: 'január február március április május június július augusztus szeptember október november december',
  fi: 'tammikuuta helmikuuta maaliskuuta huhtikuuta toukokuuta kesäkuuta heinäkuuta elokuuta syyskuuta lokakuuta marraskuuta joulukuuta',
  el: 'ιανουαρίου φεβρουαρίου μαρτίου απριλίου μαΐου ιουνίου ιουλίου αυγούστου σεπτεμβρίου οκτωβρίου νοεμβρίου δεκεμβρίου',
};

const weekdays = [
  'sunday monday tuesday wednesday thursday friday saturday',
  'воскресенье понедельник вторник среда/среду четверг пятница/пятницу суббота/субботу',
  'sonntag montag dienstag mittwoch donnerstag freitag samstag',
];

export const units = ['second', 'minute', 'hour', 'day', 'week', 'month', 'year'] as const;
export type Unit = (typeof units)[number];

const unitNames = [
  's/secs/seconds m/mins/minutes h/hr/hrs/hours d/days w/wk/wks/weeks mo/mos/months y/yr/yrs/years',
  'с/секунда/секунды/секунду м/минута/минуты/минуту ч/часа/часов д/дн/день/дня/дней/сутки/суток н/неделя/недели/неделю/недель месяца/месяцев г/л/года/лет',
  'sekunden minuten std/stunden tagen wochen monaten jahren',
  'secondes minutes heures jours semaines mois an/ans/années',
  'segundos minutos horas días/dias semanas meses/mês años/anos',
  'secondi minuti/minuto ora/ore giorni/giorno settimana/settimane mesi anni/anno',
  'sekundy/sekundę minuty/minutę godziny/godzinę dni/dzień tygodnie/tydzień miesiące/miesięcy rok/lata',
  'секунди хв/хвилини/хвилину години/годину дні/днів тижні/тиждень/тижнів місяці/місяць/місяців рік/роки/років',
];

/** From the day before yesterday to the day after tomorrow. */
const nearDays = [
  'позавчера/позавчора/vorgestern/avant-hier/anteayer/przedwczoraj yesterday/вчера/вчора/учора/gestern/ayer/ontem/ieri/wczoraj today/сегодня/сьогодні/heute/aujourd/hoy/hoje/oggi/dzisiaj/dziś tomorrow/завтра послезавтра',
];

const counts = [
  'a/an/one/один/одну/одна/einer/einem/un/une/una/um/uma two/два/две/пару three/три four/четыре five/пять six/шесть seven/семь eight/восемь nine/девять ten/десять',
];

/** Looks up a word's place in its line. The index is built at first use, and the earlier line wins a clash. */
function dictionary(lines: string[], shortestAbbreviation = Infinity): (word: string) => number | undefined {
  let places: Map<string, number> | undefined;
  return (word) => {
    places ??= index(lines, shortestAbbreviation);
    return places.get(word);
  };
}

function index(lines: string[], shortestAbbreviation: number): Map<string, number> {
  const places = new Map<string, number>();
  for (const line of lines) {
    line.split(' ').forEach((forms, place) => {
      for (const form of forms.split('/')) {
        for (let length = Math.min(shortestAbbreviation, form.length); length <= form.length; length++) {
          if (!places.has(form.slice(0, length))) places.set(form.slice(0, length), place);
        }
      }
    });
  }
  return places;
}

const monthsByLanguage = new Map<string, (word: string) => number | undefined>();

/** 1 to 12 for a month's name or abbreviation in one of these languages, or in any that is known. */
export function monthNamed(word: string, languages: string[] = Object.keys(months)): number | undefined {
  for (const language of languages) {
    if (!Object.hasOwn(months, language)) continue;
    const lookUp = monthsByLanguage.get(language) ?? dictionary([months[language] ?? ''], 3);
    monthsByLanguage.set(language, lookUp);
    const place = lookUp(word);
    if (place !== undefined) return place + 1;
  }
  return undefined;
}

/** 0 for Sunday, as `Date` counts. */
export const weekdayNamed = dictionary(weekdays);

const unitPlace = dictionary(unitNames, 3);
export const unitNamed = (word: string): Unit | undefined => units[unitPlace(word) ?? -1];

/** A regex for the words that `weekdayNamed` and `daysFromToday` know. */
export const nearDayWords = [...nearDays, ...weekdays].join('|').replace(/[ /]/g, '|');

const nearDayPlace = dictionary(nearDays);
/** -1 for "yesterday". */
export function daysFromToday(word: string): number | undefined {
  const place = nearDayPlace(word);
  return place === undefined ? undefined : place - 2;
}

const countPlace = dictionary(counts);
export function countNamed(word: string): number | undefined {
  const place = countPlace(word);
  return place === undefined ? undefined : place + 1;
}

function englishName(line: string | undefined, place: number): string {
  const name = line?.split(' ')[place] ?? '';
  return name.charAt(0).toUpperCase() + name.slice(1);
}

export const englishMonth = (clock: Date): string => englishName(months.en, clock.getUTCMonth());
export const englishWeekday = (clock: Date): string => englishName(weekdays[0], clock.getUTCDay());
