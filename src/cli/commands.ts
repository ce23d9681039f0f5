// What `polyscrape` accepts. Each command's code loads only when it is the one that was typed.
import { Command, Option } from 'commander';
import packageJson from '../../package.json' with { type: 'json' };
import { type Lang, UserError } from '../messages/text.ts';
import { flags } from '../sdk/flags.ts';
import { repeated, scraperFlags, wholeNumber, withScraperFlags } from './options.ts';
import { speak } from './speak.ts';

/** Picks the text in the user's language. */
type Pick = (en: string, ru: string) => string;

export function buildProgram(lang: Lang): Command {
  const t: Pick = (en, ru) => ({ en, ru })[lang];
  const program = speak(new Command('polyscrape'), lang)
    .description(
      t(
        'Try, check and build web scrapers for PolyAnalyst.',
        'Запуск, проверка и создание веб-скраперов для PolyAnalyst.',
      ),
    )
    .version(packageJson.version, '-V, --version', t('Print the version.', 'Показать версию.'))
    .addOption(new Option('--lang <ru|en>', flags.lang.help[lang]).choices(['ru', 'en']));
  for (const add of [addRun, addWorkbench, addSuggest, addRegistry, addCheck, addInit, addWorker, addDoctor])
    add(program, lang, t);
  return program;
}

function withParams(command: Command, t: Pick): Command {
  return command
    .option(
      '--params <FILE>',
      t('The Parameters box, or a recipe: an INI file.', 'Поле «Параметры» или рецепт: INI-файл.'),
    )
    .option(
      '--set <NAME=VALUE>',
      t(
        'Set one parameter, such as depth=1 or rows.each=li. May repeat.',
        'Задать один параметр, например depth=1 или rows.each=li. Можно повторять.',
      ),
      repeated,
    );
}

function maxRowsOption(t: Pick): Option {
  const help = t('Stop at this many rows; 0 is no limit.', 'Остановиться на этом числе строк; 0 снимает предел.');
  return new Option('--max-rows <N>', help).argParser(wholeNumber('--max-rows'));
}

function addRun(program: Command, lang: Lang, t: Pick): void {
  const run = program
    .command('run')
    .description(
      t(
        'Run a scraper as the node would, and show or save its rows.',
        'Запустить скрапер так же, как узел, и показать или сохранить строки.',
      ),
    )
    .argument('[URL...]', t('The URL box.', 'Адреса, как в узле.'));
  withParams(run, t)
    .addOption(maxRowsOption(t))
    .option(
      '-o, --output <FILE>',
      t('Save the rows as .csv, .xlsx or .jsonl.', 'Сохранить строки в .csv, .xlsx или .jsonl.'),
    )
    .option(
      '--scraper <NAME>',
      t('Run a registered scraper, not the ready one.', 'Запустить зарегистрированный скрапер вместо готового.'),
    )
    .addOption(
      new Option(
        '--command <COMMAND>',
        t('Run this command, not the ready scraper.', 'Запустить эту команду вместо готового скрапера.'),
      ).conflicts('scraper'),
    )
    .option('--log <FILE>', t("Keep the scraper's log in this file.", 'Сохранить журнал скрапера в этот файл.'))
    .option('--debug', t('Ask the scraper for a detailed log.', 'Запросить у скрапера подробный журнал.'));
  withScraperFlags(run, lang).action(async (urls, options) => {
    const { runCommand } = await import('./run.ts');
    await runCommand(urls, { ...options, flags: scraperFlags(run), lang });
  });
}

/** For the commands that make a recipe, and so can't be given one. */
function withFlagsButRecipe(command: Command, lang: Lang): Command {
  const recipe = withScraperFlags(command, lang).options.find(({ long }) => long === '--recipe');
  recipe?.hideHelp().argParser(() => {
    throw new UserError({
      en: `"${command.name()}" makes recipes and takes no --recipe. To try one, register its command or use "run".`,
      ru: `Команда «${command.name()}» создаёт рецепты и не принимает --recipe. Чтобы испытать рецепт, зарегистрируйте его команду или вызовите «run».`,
    });
  });
  return command;
}

function addWorkbench(program: Command, lang: Lang, t: Pick): void {
  const help = t('Listen on this port; a free one by default.', 'Занять этот порт; по умолчанию любой свободный.');
  const workbench = program
    .command('workbench')
    .description(
      t(
        'Serve a page to try scrapers and build recipes by pointing.',
        'Открыть мастерскую: страницу для проб и сборки рецептов щелчками.',
      ),
    )
    .option('--port <N>', help, wholeNumber('--port'));
  withFlagsButRecipe(workbench, lang).action(async ({ port = 0 }) =>
    (await import('./workbench.ts')).workbench({ port, flags: scraperFlags(workbench), lang }),
  );
}

function addSuggest(program: Command, lang: Lang, t: Pick): void {
  const suggest = program
    .command('suggest')
    .description(t('Print a recipe for a list, a table or JSON.', 'Предложить рецепт для списка, таблицы или JSON.'))
    .argument('<URL>', t("The page's address.", 'Адрес страницы.'));
  withFlagsButRecipe(withParams(suggest, t), lang).action(async (url, options) =>
    (await import('./suggest.ts')).suggest(url, { ...options, flags: scraperFlags(suggest), lang }),
  );
}

function addRegistry(program: Command, lang: Lang, t: Pick): void {
  const name = t("The scraper's name.", 'Имя скрапера.');
  program
    .command('register')
    .description(t('Add a scraper to the registry, or change it.', 'Добавить скрапер в реестр или изменить его.'))
    .argument('<NAME>', name)
    .argument('<COMMAND>', t('The whole command, in quotes.', 'Вся команда в кавычках.'))
    .addOption(maxRowsOption(t))
    .action(async (name, command, { maxRows = 0 }) =>
      (await import('./registry.ts')).register({ name, command, maxRows }, lang),
    );
  program
    .command('list')
    .description(t('Show the registered scrapers.', 'Показать зарегистрированные скраперы.'))
    .action(async () => (await import('./registry.ts')).list(lang));
  program
    .command('remove')
    .description(t('Take a scraper out of the registry.', 'Удалить скрапер из реестра.'))
    .argument('<NAME>', name)
    .action(async (name) => (await import('./registry.ts')).remove(name, lang));
}

function addCheck(program: Command, lang: Lang, t: Pick): void {
  const check = program
    .command('check')
    .description(t('Test any scraper against the protocol.', 'Проверить любой скрапер на соответствие протоколу.'))
    .argument('<COMMAND>', t('The whole command, in quotes.', 'Вся команда в кавычках.'))
    .option(
      '--url <URL>',
      t(
        'What to scrape. A sample page on this machine by default.',
        'Что собирать. По умолчанию пробная страница на этом компьютере.',
      ),
    );
  withParams(check, t).action(async (command, options) =>
    (await import('./check.ts')).check(command, { ...options, lang }),
  );
}

function addInit(program: Command, lang: Lang, t: Pick): void {
  program
    .command('init')
    .description(t('Make a project for a scraper of your own.', 'Создать проект собственного скрапера.'))
    .argument('<DIR>', t('A new or empty folder.', 'Новая или пустая папка.'))
    .action(async (folder) => (await import('./init.ts')).init(folder, lang));
}

function addWorker(program: Command, lang: Lang, t: Pick): void {
  const worker = program
    .command('worker')
    .description(
      t('Take page tasks from runs that have --queue.', 'Обрабатывать страницы для запусков с флагом --queue.'),
    );
  withScraperFlags(worker, lang, ['queue', 'allow-private', 'allow-host', 'ca', 'browser']).action(async () =>
    (await import('./worker.ts')).worker(['--lang', lang, ...scraperFlags(worker)]),
  );
}

function addDoctor(program: Command, lang: Lang, t: Pick): void {
  const doctor = program
    .command('doctor')
    .description(
      t(
        'Check this machine and print the Command to register.',
        'Проверить компьютер и вывести команду для регистрации.',
      ),
    );
  withScraperFlags(doctor, lang).action(async () => (await import('./doctor.ts')).doctor(scraperFlags(doctor), lang));
}
