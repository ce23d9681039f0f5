import type { Element } from '../html/tree.ts';
import { languageOf } from '../values/locales.ts';
import type { IsoDate } from '../values/types.ts';
import { authorMentions } from './metadata/author.ts';
import { readLanguage, statedLocale } from './metadata/language.ts';
import { dateMentions, fullest } from './metadata/published.ts';
import { likeliest, type Model } from './metadata/ranking.ts';
import { readSite } from './metadata/site.ts';
import { Surroundings } from './metadata/surroundings.ts';
import { metaText, type Survey, surveyPage } from './metadata/survey.ts';
import { headlinePlace, titleMentions } from './metadata/title.ts';
import trained from './metadata/weights.model.json' with { type: 'json' };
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
  site: string;
  description: string;
}

export interface PageFacts {
  url: string;
  /** The page's main text. */
  text: string;
  /** When the page was fetched, which "yesterday" counts from. */
  nowMs?: number;
  /** The zone that "yesterday" is meant in, if the page shows no offset of its own. */
  zone?: string;
}

/** Empty is better than wrong: an author or a date is given only when its chance is above this. */
const leastChance = 0.35;

/** Everything that could be the page's title, author and date. Training weighs these very mentions. */
export function findMentions(root: Element, { url, text, nowMs = Date.now(), zone }: PageFacts, model: Model) {
  const survey = surveyPage(root, url);
  const surroundings = new Surroundings();
  const stated = statedLocale(survey);
  const language = readLanguage(text || survey.title, stated);
  const locale = languageOf(stated) === language ? stated : language;
  const title = titleMentions(survey, surroundings);
  const page = { survey, surroundings, headline: headlinePlace(survey, likeliest(title, model.title), title) };
  return {
    survey,
    language,
    locale,
    title,
    author: authorMentions(page),
    published: dateMentions(page, { locale, nowMs, zone }),
  };
}

export function readMetadata(root: Element, facts: PageFacts, model: Model = trained): Metadata {
  const { survey, language, locale, title, author, published } = findMentions(root, facts, model);
  return {
    title: likeliest(title, model.title)[0]?.value ?? survey.title,
    author: likeliest(author, model.author, leastChance)[0]?.value ?? '',
    published: fullest(likeliest(published, model.published, leastChance)) ?? '',
    language,
    locale,
    site: readSite(survey),
    description: readDescription(survey),
  };
}

function readDescription(survey: Survey): string {
  const stated = metaText(survey, 'description', 'og:description', 'twitter:description', 'dc.description');
  return (
    stated || textOf(survey.things.find((thing) => thing.description && (thing.headline || thing.offers))?.description)
  );
}
