import type { Element } from '../html/tree.ts';
import { languageOf } from '../values/locales.ts';
import type { IsoDate } from '../values/types.ts';
import { authorMentions } from './metadata/author.ts';
import type { DateMention } from './metadata/date-mention.ts';
import { proseOf, readLanguage, statedLocale } from './metadata/language.ts';
import { dateMentions, fullest, ownOffset } from './metadata/published.ts';
import { likeliest, type Mention, type Model } from './metadata/ranking.ts';
import { readSite } from './metadata/site.ts';
import { headedPage, Surroundings } from './metadata/surroundings.ts';
import { metaText, type Survey, surveyPage } from './metadata/survey.ts';
import { headlinePlace, titleMentions } from './metadata/title.ts';
import weights from './metadata/weights.model.json' with { type: 'json' };
import { textOf } from './structured-data.ts';

/** What a page doesn't tell is an empty string. */
export interface Metadata {
  title: string;
  /** Several are joined by `; `. */
  author: string;
  published: IsoDate;
  /** An ISO 639-1 code. */
  language: string;
  /** The language with the country that the page declares, such as `en-GB`, for reading its numbers and dates. */
  locale: string;
  /** The offset from UTC that the page writes its dates in, such as `+03:00`. */
  offset: string;
  site: string;
  description: string;
}

export interface PageFacts {
  url: string;
  /** When the page was fetched, which "yesterday" counts from. */
  nowMs?: number;
  /** The zone that "yesterday" is meant in, if the page shows no offset of its own. */
  zone?: string;
}

/** Everything on a page that could be its title, author or date. Training weighs these very mentions. */
export interface Findings {
  mentions: { title: Mention[]; author: Mention[]; published: DateMention[] };
  /** The fields that are settled already. The title is one, as the others are looked for around it. */
  settled: Omit<Metadata, 'author' | 'published' | 'offset'>;
}

/** Empty is better than wrong: an author or a date is given only when its chance is above this. */
const leastChance = 0.25;

let shipped: Model | undefined;

function shippedModel(): Model {
  shipped ??= {
    title: new Map(Object.entries(weights.title)),
    author: new Map(Object.entries(weights.author)),
    published: new Map(Object.entries(weights.published)),
  };
  return shipped;
}

export function readMetadata(root: Element, facts: PageFacts, model: Model = shippedModel()): Metadata {
  const { mentions, settled } = findMentions(root, facts, model);
  return {
    ...settled,
    author: likeliest(mentions.author, model.author, leastChance)[0]?.value ?? '',
    published: fullest(likeliest(mentions.published, model.published, leastChance)) ?? '',
    offset: ownOffset(mentions.published) ?? '',
  };
}

export function findMentions(root: Element, facts: PageFacts, model: Pick<Model, 'title'>): Findings {
  const { url, nowMs = Date.now(), zone } = facts;
  const survey = surveyPage(root, url);
  const surroundings = new Surroundings();
  const label = statedLocale(survey);
  const language = readLanguage(proseOf(survey), label);
  const locale = languageOf(label) === language ? label : language;
  const site = readSite(survey);
  const titles = titleMentions(survey, site, surroundings);
  const chosen = likeliest(titles, model.title);
  const page = headedPage(survey, surroundings, headlinePlace(survey, chosen, titles));
  return {
    mentions: {
      title: titles,
      author: authorMentions(page, site),
      published: dateMentions(page, { locale, nowMs, zone }),
    },
    settled: {
      title: chosen[0]?.value ?? survey.title,
      language,
      locale,
      site: site.name,
      description: readDescription(survey),
    },
  };
}

function readDescription(survey: Survey): string {
  const subject = survey.things.find((thing) => thing.description && (thing.headline || thing.offers));
  return (
    metaText(survey, 'description', 'og:description', 'twitter:description', 'dc.description') ||
    textOf(subject?.description)
  );
}
