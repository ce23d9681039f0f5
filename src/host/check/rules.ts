// The protocol as named rules. `polyscrape check`, the workbench and the manual all read this table.
import type { Message } from '../../messages/text.ts';

/** Breaking a rule of the first two kinds fails the check. */
export const sources = {
  manual: { en: 'the manual demands it', ru: 'требование руководства' },
  vendor: { en: "the vendor's scrapers do it", ru: 'так делают скраперы разработчика' },
  advice: { en: 'advice', ru: 'совет' },
} satisfies Record<string, Message>;

export interface Rule {
  source: keyof typeof sources;
  title: Message;
  mend: Message;
}

export const rules = {
  'absolute-paths': {
    source: 'advice',
    title: { en: 'The command does not depend on the current folder', ru: 'Команда не зависит от текущей папки' },
    mend: { en: 'Register it in PolyAnalyst with full paths.', ru: 'Регистрируйте её в PolyAnalyst с полными путями.' },
  },
  'flag-calls': {
    source: 'advice',
    title: { en: 'The two flag calls get a quick answer', ru: 'На вызовы с флагами есть быстрый ответ' },
    mend: {
      en: 'Answer --help FILE and --features FILE before loading anything heavy: the analyst waits in a dialog.',
      ru: 'Отвечайте на --help ФАЙЛ и --features ФАЙЛ до загрузки тяжёлых модулей: аналитик ждёт в диалоге.',
    },
  },
  'help-file': {
    source: 'manual',
    title: { en: 'A description goes into the given file, in UTF-8', ru: 'Описание пишется в указанный файл в UTF-8' },
    mend: {
      en: 'Write it into the file named after --help, as UTF-8, and exit with 0.',
      ru: 'Записывайте его в UTF-8 в файл, указанный после --help, и завершайтесь с кодом 0.',
    },
  },
  'features-file': {
    source: 'manual',
    title: { en: 'Columns and parameters are declared in JSON', ru: 'Колонки и параметры объявлены в JSON' },
    mend: {
      en: 'Write {"columns": [{"name": "Price", "type": "$num"}], "params": ""} into the file named after --features, as UTF-8, with each name once.',
      ru: 'Записывайте {"columns": [{"name": "Цена", "type": "$num"}], "params": ""} в UTF-8 в файл, указанный после --features; имена не должны повторяться.',
    },
  },
  'known-types': {
    source: 'advice',
    title: { en: 'Column types are known ones', ru: 'Типы колонок известны' },
    mend: {
      en: 'Use $bool, $cat_string, $num, $num_int, $num_datetime, $text, $cat or $id.',
      ru: 'Используйте $bool, $cat_string, $num, $num_int, $num_datetime, $text, $cat или $id.',
    },
  },
  run: {
    source: 'manual',
    title: { en: 'A run succeeds', ru: 'Запуск проходит успешно' },
    mend: {
      en: 'Read the configuration file that is the last argument, and exit with 0. If the scraper needs its own site or parameters, check it with --url and --params.',
      ru: 'Читайте файл конфигурации из последнего аргумента и завершайтесь с кодом 0. Если скраперу нужен свой сайт или параметры, проверяйте его с --url и --params.',
    },
  },
  rows: {
    source: 'advice',
    title: { en: 'A run gives rows', ru: 'Запуск даёт строки' },
    mend: {
      en: 'Write result files into output_folder as the rows come, not at the end.',
      ru: 'Записывайте файлы результатов в output_folder по мере появления строк, а не в конце.',
    },
  },
  'result-json': {
    source: 'manual',
    title: {
      en: 'The output folder gets only whole result files',
      ru: 'В папку результатов попадают только целые файлы результатов',
    },
    mend: {
      en: 'Make each file one JSON object in UTF-8, {"docs": [...]}. Logs and temporary files belong elsewhere.',
      ru: 'Каждый файл должен быть одним объектом JSON в UTF-8: {"docs": [...]}. Журналы и временные файлы храните в другом месте.',
    },
  },
  'lock-file': {
    source: 'vendor',
    title: { en: 'Each file is written under its lock', ru: 'Каждый файл пишется под своим lock-файлом' },
    mend: {
      en: 'Create NAME.lock, write NAME.json, close it, then delete the lock. Otherwise the node may read half a file.',
      ru: 'Создайте ИМЯ.lock, запишите и закройте ИМЯ.json, затем удалите lock-файл. Иначе узел может прочитать половину файла.',
    },
  },
  'row-keys': {
    source: 'manual',
    title: { en: "A row's keys hold the right kinds of value", ru: 'Ключи строки содержат значения нужного вида' },
    mend: {
      en: 'url, docurl and title are strings; columns and files are objects.',
      ru: 'url, docurl и title должны быть строками, а columns и files — объектами.',
    },
  },
  'content-base64': {
    source: 'manual',
    title: { en: 'Content and files are Base64', ru: 'Содержимое и файлы закодированы в Base64' },
    mend: { en: 'Encode the bytes with standard Base64.', ru: 'Кодируйте байты стандартным Base64.' },
  },
  'content-not-empty': {
    source: 'vendor',
    title: { en: 'Content is never empty', ru: 'Содержимое не бывает пустым' },
    mend: {
      en: 'Send one space, "IA==", when there is no text.',
      ru: 'Если текста нет, передавайте один пробел: "IA==".',
    },
  },
  'content-encoding': {
    source: 'advice',
    title: {
      en: 'Text is UTF-8, or HTML that names its encoding',
      ru: 'Текст в UTF-8 либо HTML с указанной кодировкой',
    },
    mend: {
      en: 'The HTTP header is gone, so send UTF-8, and give HTML a true <meta charset>.',
      ru: 'Заголовка HTTP уже нет, поэтому передавайте UTF-8, а в HTML указывайте верный <meta charset>.',
    },
  },
  'declared-columns': {
    source: 'manual',
    title: { en: 'Rows fill only declared columns', ru: 'Строки заполняют только объявленные колонки' },
    mend: {
      en: 'Declare each column in --features, spelled the same.',
      ru: 'Объявите каждую колонку в --features с тем же написанием.',
    },
  },
  'column-values': {
    source: 'manual',
    title: { en: "Values have their columns' types", ru: 'Значения соответствуют типам колонок' },
    mend: {
      en: 'Convert the value, declare another type, or leave a missing value out.',
      ru: 'Преобразуйте значение, объявите другой тип или не передавайте отсутствующее значение.',
    },
  },
  'files-in-content': {
    source: 'manual',
    title: { en: 'Each name in files occurs in the content', ru: 'Каждое имя из files встречается в содержимом' },
    mend: {
      en: 'Refer to the file by that name, or leave it out.',
      ru: 'Ссылайтесь на файл по этому имени или не передавайте его.',
    },
  },
  'unique-docurl': {
    source: 'advice',
    title: { en: 'Each row has a docurl of its own', ru: 'У каждой строки свой docurl' },
    mend: {
      en: 'A later row replaces one with the same docurl. Tell the items of a page apart, as in URL#id.',
      ru: 'Строка с тем же docurl заменяет прежнюю. Различайте элементы одной страницы, например URL#id.',
    },
  },
  'maximum-rows': {
    source: 'manual',
    title: { en: 'A run keeps to maximum_rows', ru: 'Запуск соблюдает maximum_rows' },
    mend: {
      en: 'Count the rows and end at maximum_rows, unless it is 0.',
      ru: 'Считайте строки и завершайтесь на maximum_rows, если он не равен 0.',
    },
  },
  'stop-file': {
    source: 'manual',
    title: { en: 'The stop file ends a run', ru: 'Стоп-файл завершает запуск' },
    mend: {
      en: 'Between rows, look in output_folder for the file that stop_file names, and exit with 0 once it is there.',
      ru: 'Между строками проверяйте, нет ли в output_folder файла с именем из stop_file, и тогда завершайтесь с кодом 0.',
    },
  },
  'empty-params': {
    source: 'manual',
    title: { en: 'Empty parameters cause no crash', ru: 'Пустые параметры не приводят к сбою' },
    mend: {
      en: 'The analyst may clear the box. Use defaults, or say in one line what is missing.',
      ru: 'Аналитик может очистить поле. Берите значения по умолчанию или сообщайте одной строкой, чего не хватает.',
    },
  },
  'percent-sign': {
    source: 'advice',
    title: { en: 'A % in a parameter does no harm', ru: 'Знак % в параметре не мешает' },
    mend: {
      en: 'In Python, use ConfigParser(interpolation=None).',
      ru: 'В Python используйте ConfigParser(interpolation=None).',
    },
  },
  'failure-exit': {
    source: 'advice',
    title: {
      en: 'A failure gives a message and a non-zero exit code',
      ru: 'При ошибке есть сообщение и ненулевой код выхода',
    },
    mend: {
      en: 'Write the cause to standard error and exit with 1, or the analyst sees an empty success.',
      ru: 'Пишите причину в стандартный поток ошибок и завершайтесь с кодом 1, иначе аналитик увидит пустой успешный результат.',
    },
  },
  quiet: {
    source: 'advice',
    title: { en: 'A good run prints next to nothing', ru: 'Успешный запуск почти ничего не печатает' },
    mend: {
      en: 'Log into log_folder. If the node does not read the pipes, a talkative scraper hangs.',
      ru: 'Пишите журнал в log_folder. Если узел не читает вывод, многословный скрапер зависнет.',
    },
  },
} satisfies Record<string, Rule>;

export type RuleName = keyof typeof rules;

/** What testing found: the breach in words, or `false` for none. A rule that is missing was not tested. */
export type Verdicts = Partial<Record<RuleName, Message | string | false>>;
