// `polyscrape register`, `list` and `remove`.
import { listScrapers, type Registration, registerScraper, removeScraper } from '../host/registry.ts';
import { type Lang, say } from '../messages/text.ts';
import { formatTable } from './terminal.ts';

export async function register(fields: Omit<Registration, 'folder'>, lang: Lang): Promise<void> {
  const { name } = fields;
  const replaced = await registerScraper(fields);
  const done = replaced
    ? {
        en: `Changed "${name}". Its command was: ${replaced.command}`,
        ru: `Скрапер «${name}» изменён. Прежняя команда: ${replaced.command}`,
      }
    : { en: `Registered "${name}".`, ru: `Скрапер «${name}» зарегистрирован.` };
  console.log(done[lang]);
}

export function list(lang: Lang): void {
  const lines = listScrapers().map(({ name, command, maxRows }) => [name, command, String(maxRows)]);
  const headings = { en: ['Name', 'Command', 'Maximum rows'], ru: ['Имя', 'Команда', 'Максимальное число строк'] };
  const none = {
    en: 'No scrapers are registered. Add one with: polyscrape register NAME "COMMAND"',
    ru: 'Зарегистрированных скраперов нет. Добавить: polyscrape register ИМЯ "КОМАНДА"',
  };
  console.log(lines.length ? formatTable([headings[lang], ...lines]) : none[lang]);
}

export async function remove(name: string, lang: Lang): Promise<void> {
  await removeScraper(name);
  console.log(say({ en: `Removed "${name}".`, ru: `Скрапер «${name}» удалён.` }, lang));
}
