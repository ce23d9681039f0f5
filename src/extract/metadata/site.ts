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

export interface Site {
  /** What the site calls itself, or else its host name. */
  name: string;
  /** Whether a `comparable` text is the site's name, as it states it or as its address spells it. */
  isCalled(key: string): boolean;
}

/** Room for a "www", a "the" or a "blog" around the name. */
const spareChars = 8;

/** A host name as people write it. */
export function hostName(url: URL | null | undefined): string {
  const address = url?.hostname.replace(/^www\./, '') ?? '';
  return address.includes('xn--') ? domainToUnicode(address) : address;
}

export function readSite(survey: Survey): Site {
  const host = hostName(survey.url);
  const stated = statedNames(survey);
  const keys = [...stated, host, ...host.split('.').slice(0, -1)].map(comparable).filter((key) => key.length > 2);
  return {
    name: stated[0] ?? host,
    isCalled: (key) =>
      keys.some((own) => key === own || (own.length > 4 && key.length < own.length + spareChars && key.includes(own))),
  };
}
