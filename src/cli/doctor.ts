// `polyscrape doctor`: is this machine ready, and what should be registered?
import { joinCommand } from '../host/command.ts';
import { explain, type Lang, type Message, say } from '../messages/text.ts';
import { readFlags } from '../sdk/flags.ts';
import { type Examination, examinations, type Result } from './examinations.ts';
import { readyScraper } from './ready-scraper.ts';
import { marks, printable } from './terminal.ts';

export async function doctor(typedFlags: string[], lang: Lang): Promise<void> {
  // The server's service may have another language than this account.
  const words = [...typedFlags, '--lang', lang];
  for (const examination of examinations) {
    const { mark, detail } = await examine(examination, words);
    console.log(`${marks[mark]}  ${examination.title[lang].padEnd(17)} ${printable(say(detail, lang))}`);
    if (mark === 'fail') process.exitCode = 1;
  }
  console.log(`\n${howToRegister[lang]}\n\n${joinCommand(readyScraper(words).words)}`);
}

async function examine({ run }: Examination, words: string[]): Promise<Result> {
  try {
    return await run(readFlags(words), words);
  } catch (error) {
    return { mark: 'fail', detail: explain(error) };
  }
}

const howToRegister: Message = {
  en: `Open Administrative Tool → Server settings → Data connections → Web scrapers → Add item.
Give it a Name and Maximum rows (0 is no limit), and paste this as the Command:`,
  ru: `Откройте Административный клиент → Настройки сервера → Подключение к данным → Веб-скраперы → Добавить элемент.
Укажите Имя и Максимальное число строк (0 — без ограничения), а в поле Команда вставьте:`,
};
