// Dates that a page gives to machines: in JSON-LD, microdata, `<meta>` tags and its address.
import { findDate } from '../../values/read-date.ts';
import type { ReadingHints } from '../../values/types.ts';
import { textOf, typeOf } from '../structured-data.ts';
import { type DateMention, dateMention, type Meaning, meaningOf } from './date-mention.ts';
import type { Survey } from './survey.ts';

const mostThings = 30;
const mostMetas = 8;
const dayInPath =
  /(?<!\d)((?:19|20)\d\d)([-/_]?)([01]\d)\2([0-3]\d)(?!\d)|(?<!\d)([0-3]\d)[-._/]([01]\d)[-._/](20\d\d)(?!\d)/;

function stated(text: string, source: string, meaning: Meaning, clue: string, hints: ReadingHints): DateMention[] {
  const found = text ? findDate(text.slice(0, 80), hints) : undefined;
  return found?.kind === 'full' ? [dateMention(found, `${source} ${meaning}`, meaning, [clue])] : [];
}

function fromJsonLd({ things }: Survey, hints: ReadingHints): DateMention[] {
  return things.slice(0, mostThings).flatMap((thing) => {
    const type = typeOf(thing);
    if (/Comment|Answer|ImageObject|WebSite|Organization|Person/.test(type)) return [];
    const clue = /Article|Posting/.test(type) ? 'of an article' : type.includes('Page') ? 'of a page' : 'of a thing';
    return [
      ...stated(textOf(thing.datePublished ?? thing.datePosted), 'json-ld', 'published', clue, hints),
      ...stated(textOf(thing.dateCreated ?? thing.uploadDate), 'json-ld', 'plain', clue, hints),
      ...stated(textOf(thing.dateModified), 'json-ld', 'updated', 'of any', hints),
    ];
  });
}

function fromMetas({ metas }: Survey, hints: ReadingHints): DateMention[] {
  const mentions: DateMention[] = [];
  for (const [name, [content = '']] of metas) {
    if (!/date|time|publi|creat|issued|modif/.test(name) || !/\d{4}/.test(content)) continue;
    if (mentions.push(...stated(content, 'meta', meaningOf(name), `meta named ${name}`, hints)) === mostMetas) break;
  }
  return mentions;
}

function fromAddress({ url, canonical }: Survey): DateMention[] {
  const match = dayInPath.exec(url?.pathname ?? '') ?? dayInPath.exec(canonical);
  if (!match) return [];
  const [, year = match[7], mark, month = match[6], day = match[5]] = match;
  return stated(`${year}-${month}-${day}`, 'address', 'plain', mark === '' ? 'in one number' : 'with marks', {});
}

export function statedDates(survey: Survey, hints: ReadingHints): DateMention[] {
  return [...fromJsonLd(survey, hints), ...fromMetas(survey, hints), ...fromAddress(survey)];
}
