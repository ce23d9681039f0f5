import { domainToUnicode } from 'node:url';
import { listOf, resolver, textOf, typeOf } from '../structured-data.ts';
import { comparable } from './ranking.ts';
import { metaText, type Survey } from './survey.ts';

function statedNames(survey: Survey): string[] {
  const { things } = survey;
  const resolve = resolver(things);
  return [
    metaText(survey, 'og:site_name'),
    textOf(things.find((thing) => typeOf(thing) === 'WebSite')?.name),
    textOf(listOf(things.find((thing) => thing.publisher)?.publisher).map(resolve)),
    metaText(survey, 'application-name'),
  ].filter((name) => name && name.length <= 100 && !name.includes('://'));
}

const hostName = ({ url }: Survey): string => domainToUnicode(url?.hostname ?? '').replace(/^www\./, '');

/** What the site calls itself, or else its host name. */
export const readSite = (survey: Survey): string => statedNames(survey)[0] ?? hostName(survey);

/** Tells whether a `comparable` text is the site's name, as it states it or as its address spells it. */
export function siteNameTest(survey: Survey): (key: string) => boolean {
  const host = hostName(survey);
  const labels = host.split('.').slice(0, -1);
  const names = [...statedNames(survey), host, ...labels].map(comparable).filter((name) => name.length > 2);
  return (key) =>
    names.some((name) => key === name || (name.length > 4 && key.length < name.length + 8 && key.includes(name)));
}
