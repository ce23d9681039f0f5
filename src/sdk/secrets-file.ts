import { type Secret, Secrets } from '../engine/secrets.ts';
import { namedSite } from '../frontier/urls.ts';
import { type IniSection, LineError, parseIni } from '../protocol/ini.ts';
import { readTextFile } from '../protocol/text-file.ts';

/** Reads the file of `--secrets`. Its errors never quote it, since any line may be a secret. */
export function readSecrets(file: string | undefined): Secrets {
  if (file === undefined) return new Secrets();
  const sections = parseIni(readTextFile(file, { en: 'The secrets file', ru: 'Файл секретов' }), file);
  const secrets = new Map<string, Secret>();
  for (const section of sections) {
    if (section.heading === 'DEFAULT' && !section.entries.length) continue;
    const id = section.heading.toLowerCase();
    if (secrets.has(id)) throw new LineError(section, { en: 'this name is used twice.', ru: 'это имя уже занято.' });
    secrets.set(id, readSecret(section));
  }
  return new Secrets([...secrets.values()]);
}

function readSecret(section: IniSection): Secret {
  const given = (name: string): string =>
    section.entries.find((entry) => entry.name.toLowerCase() === name)?.value ?? '';
  const site = namedSite(given('site'));
  const value = given('value');
  const needsTls = /^https:/i.test(given('site'));
  if (site && value && section.entries.length === 2) return { name: section.heading, site, needsTls, value };
  throw new LineError(section, {
    en: 'each secret is a [NAME] with two lines, "site = HOST" and "value = SECRET".',
    ru: 'каждый секрет задаётся разделом [ИМЯ] из двух строк: «site = САЙТ» и «value = СЕКРЕТ».',
  });
}
