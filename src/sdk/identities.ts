// `[headers]` and `[login]`, checked so that no credential can go anywhere that its owner didn't mean.
import { holdsSecret, type Secrets } from '../engine/secrets.ts';
import type { Identity, Login } from '../engine/session.ts';
import { namedSite, siteOf, typedUrl } from '../frontier/urls.ts';
import { LineError, type Place } from '../protocol/ini.ts';
import { refuse, type Section } from './params.ts';
import { atPlace, type HeaderSection, type Parameters } from './read-params.ts';

/** Any other header could be a credential. */
const harmless =
  /^(accept(-\w+)?|user-agent|referer|origin|from|cache-control|pragma|dnt|sec-.*|x-requested-with|content-type)$/i;

/** With no `typedSites`, it makes the checks that hold for any run. */
export function readIdentities({ headers, sections }: Parameters, typedSites: string[], secrets: Secrets): Identity[] {
  const checkCredential: CredentialCheck = (place, name, value, site) => {
    if (!site && typedSites.length > 1) throw needsSite(place, name, typedSites);
    if (place.file && name !== 'user' && !holdsSecret(value)) throw inTheOpen(place, name);
    const target = site ?? typedSites[0];
    atPlace(place, name, () => secrets.reveal(value, target && `https://${target}/`));
  };
  return [
    ...headers.map((section) => readHeaders(section, checkCredential)),
    ...sections('login').map((section) => readLogin(section, checkCredential)),
  ];
}

type CredentialCheck = (place: Place, name: string, value: string, site: string | undefined) => void;

function readHeaders(section: HeaderSection, checkCredential: CredentialCheck): Identity {
  const site = headingSite(section);
  const headers: Record<string, string> = {};
  for (const { name, value = '', ...place } of section.entries) {
    if (!harmless.test(name) || holdsSecret(value)) checkCredential(place, name, value, site);
    headers[name.toLowerCase()] = value;
  }
  return { site, headers };
}

function readLogin(section: Section, checkCredential: CredentialCheck): Identity {
  const site = headingSite(section);
  const login = { ...section.values } as unknown as Login;
  const { url } = login;
  if (url) login.url = atPlace(section.places.url ?? section, 'url', () => loginAddress(url));
  for (const name of ['user', 'password'] as const) {
    const place = section.places[name];
    // A form gets the password, wherever it lives; which sites the login serves is another matter.
    if (place)
      checkCredential(place, name, login[name], site && login.url?.startsWith('http') ? siteOf(login.url) : site);
  }
  return { site, login };
}

function loginAddress(text: string): string {
  if (/^\/(?![/\\])/.test(text)) return text;
  return (
    typedUrl(text)?.href ??
    refuse(text, { en: 'an address or a path such as /login', ru: 'адрес или путь, например /login' })
  );
}

/** The site in a heading such as `[site HOST]`, if it has one. */
export function headingSite(section: Place & { name: string }): string | undefined {
  const { name } = section;
  if (!name) return undefined;
  const site = namedSite(name);
  if (site && !site.includes('*')) return site;
  throw new LineError(section, { en: `"${name}" is not a host name.`, ru: `«${name}» не является именем сайта.` });
}

function needsSite(place: Place, name: string, [example]: string[]): LineError {
  return new LineError(place, {
    en: `several sites are typed, so "${name}" must name its own, as in [login ${example}] or [headers ${example}].`,
    ru: `введено несколько сайтов, поэтому для «${name}» нужно указать свой: [login ${example}] или [headers ${example}].`,
  });
}

function inTheOpen(place: Place, name: string): LineError {
  return new LineError(place, {
    en: `an analyst could send "${name}" to any site. Put it in the --secrets file and write \${secret:NAME} here.`,
    ru: `аналитик мог бы отправить «${name}» на любой сайт. Перенесите значение в файл --secrets, а здесь напишите \${secret:ИМЯ}.`,
  });
}
