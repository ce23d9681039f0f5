// Counts how a recipe fares over a run, and says at the end what never matched and what was left empty.
import { type Message, UserError } from '../messages/text.ts';
import type { Context, Finish } from '../sdk/types.ts';
import { type Column, type Recipe, rowSelectors } from './recipe.ts';
import { columnSubject, type Observer, type Rejection } from './source.ts';

const maxExampleChars = 80;

/** An observer for one page that adds to the run's counts. */
export function countingObserver(page: Pick<Context, 'count'> & { url: string }): Observer {
  const hasMatched = new Map<string, boolean>();
  return {
    searched(subject, matches) {
      const before = hasMatched.get(subject);
      if (before || (before === false && !matches.length)) return;
      hasMatched.set(subject, matches.length > 0);
      page.count(`${matches.length ? 'matched' : 'missed'} ${subject}`, page.url);
    },
    rejected: (column, why, text) =>
      page.count(`${why} ${column}`, `"${text.replace(/\s+/g, ' ').slice(0, maxExampleChars)}", ${page.url}`),
  };
}

/** Throws if the recipe never found its list, since an empty table would pass for a quiet day. */
export function report(recipe: Recipe, run: Finish): void {
  const missedAt = (subject: string): string | undefined =>
    run.counts.has(`matched ${subject}`) ? undefined : run.counts.get(`missed ${subject}`)?.example;

  for (const name of rowSelectors) {
    const url = missedAt(name);
    if (!url) continue;
    const missed = neverMatched(`[rows] ${name} = ${recipe[name]?.source}`, url);
    if (name !== 'each' && name !== 'table') run.warn(missed);
    else if (run.counts.has('matched empty')) return;
    else throw new UserError({ en: `${missed.en} ${listAdvice.en}`, ru: `${missed.ru} ${listAdvice.ru}` });
  }
  for (const column of recipe.columns) {
    if (!column.isDeclared) run[column.spare ? 'info' : 'warn'](describePlacement(column));
    const url = missedAt(columnSubject(column.name));
    if (url) run.warn(neverMatched(describe(column), url));
    for (const [why, cause] of Object.entries(causes(column))) {
      const { count, example } = run.counts.get(`${why} ${column.name}`) ?? {};
      if (!count) continue;
      run.warn({
        en: `[column ${column.name}]: ${count} ${count === 1 ? 'value' : 'values'} left empty: ${cause.en}. Example: ${example}`,
        ru: `[column ${column.name}]: оставлено пустыми значений: ${count}. Причина: ${cause.ru}. Пример: ${example}`,
      });
    }
  }
}

const neverMatched = (what: string, url: string): Message => ({
  en: `${what} matched nothing in the whole run (first tried at ${url}).`,
  ru: `${what}: за весь запуск ничего не найдено (первая страница: ${url}).`,
});

const listAdvice: Message = {
  en: 'Check the selector. If the list may rightly be empty, put what the site then shows in "empty".',
  ru: 'Проверьте селектор. Если список может быть пуст, укажите в empty, что сайт при этом показывает.',
};

function describe({ name, select, label, attr }: Column): string {
  const keys = Object.entries({ select: select?.source, label, attr }).filter(([, value]) => value);
  return `[column ${name}] ${keys.map((key) => key.join(' = ')).join(', ')}`.trimEnd();
}

const causes = ({ type }: Column): Record<Rejection, Message> => ({
  type: { en: `not of the type ${type}`, ru: `не подходит тип ${type}` },
  regex: { en: 'the regex did not match', ru: 'нет совпадения с regex' },
  slow: {
    en: 'the regex took too long; avoid a repeat inside a repeat, such as (a+)+',
    ru: 'regex выполнялся слишком долго; избегайте повтора внутри повтора, как в (a+)+',
  },
});

/** Tells the analyst where to find a column that the registration lacks. */
function describePlacement({ name, spare }: Column): Message {
  return spare
    ? {
        en: `[column ${name}] goes into "${spare}" and Fields.`,
        ru: `[column ${name}] попадает в «${spare}» и Fields.`,
      }
    : {
        en: `[column ${name}] goes only into Fields, as no spare column is left; --spare-columns or --recipe adds more.`,
        ru: `[column ${name}] попадает только в Fields: запасных колонок не осталось; их добавят --spare-columns или --recipe.`,
      };
}
