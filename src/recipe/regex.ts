// An analyst's regular expression, which may backtrack for years on some site's text.
import { createContext, Script } from 'node:vm';
import { explain, UserError } from '../messages/text.ts';

/** Stands for a text on which the expression ran out of time. */
export const tooSlow = Symbol('too slow');

/** For each text, its first group or else the whole match. */
export type Cutter = (texts: string[]) => (string | undefined | typeof tooSlow)[];

/** One text gets this long at first, and half as long after each that has failed. */
const firstLimitMs = 1000;
const lowestLimitMs = 20;

export function compileRegex(source: string): Cutter {
  const pattern = parse(source);
  let limitMs = firstLimitMs;
  return (texts) => {
    const cuts: ReturnType<Cutter> = [];
    const cutRest = (): void => {
      while (cuts.length < texts.length) cuts.push(cut(pattern, texts[cuts.length] ?? ''));
    };
    while (cuts.length < texts.length) {
      const done = cuts.length;
      // Only a text that had the whole time to itself is to blame.
      if (finishesWithin(limitMs, cutRest) || cuts.length > done) continue;
      cuts.push(tooSlow);
      limitMs = Math.max(lowestLimitMs, limitMs >> 1);
    }
    return cuts;
  };
}

function cut(pattern: RegExp, text: string): string | undefined {
  const match = pattern.exec(text);
  // Of alternatives such as `(\d+) ₽|\$(\d+)`, only one group takes part.
  return match && match.length > 1 ? match.slice(1).find((group) => group !== undefined) : match?.[0];
}

let timer: { script: Script; context: { work?: () => void } } | undefined;

/** Nothing but `vm` can interrupt a running match. It runs this one fixed line, never anything that a user wrote. */
function finishesWithin(timeout: number, work: () => void): boolean {
  timer ??= { script: new Script('work()'), context: createContext({}) };
  timer.context.work = work;
  try {
    timer.script.runInContext(timer.context, { timeout });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return false;
    throw error;
  }
}

/**
 * Takes Python's `(?i)` and `(?P<name>…)` too, since that is the dialect most analysts know. The text that it runs on
 * has only plain spaces.
 */
function parse(source: string): RegExp {
  const [prefix = '', flags = ''] = /^\(\?([ims]+)\)/.exec(source) ?? [];
  const body = source
    .slice(prefix.length)
    .replaceAll('(?P<', '(?<')
    .replace(/[\u00a0\u202f]/g, ' ');
  try {
    return new RegExp(forAnyAlphabet(body), `${flags}u`);
  } catch (error) {
    throw new UserError({
      en: `${source} is not a valid regular expression (${causeOf(error)}).`,
      ru: `ошибка в регулярном выражении ${source} (${causeOf(error)}).`,
    });
  }
}

const causeOf = (error: unknown): string | undefined => explain(error).en.split(': ').at(-1);

const letters = '\\p{L}\\p{N}_';
const wordEscapes: Record<string, string> = {
  '\\w': `[${letters}]`,
  '\\W': `[^${letters}]`,
  '\\b': `(?:(?<=[${letters}])(?![${letters}])|(?<![${letters}])(?=[${letters}]))`,
};

/**
 * JavaScript's `\w` and `\b` know only Latin letters. The Unicode mode that mends this refuses what other dialects
 * allow, such as `\-` or a bare `{`, so those are spelled out.
 */
function forAnyAlphabet(source: string): string {
  const literal = (sign: string): string => `\\u{${sign.codePointAt(0)?.toString(16)}}`;
  const plain = (escaped: string): string => (/^\\[^a-z\d]$/iu.test(escaped) ? literal(escaped.slice(1)) : escaped);
  const inClass = (escaped: string): string =>
    /^\\[wds]-?$/.test(escaped) ? escaped.replace('\\w', letters).replace(/-$/, '\\-') : plain(escaped);
  return source.replace(/\[(?:\\.|[^\]\\])*\]|\\[pPu]\{[^}]*\}|\\.|\{\d+(?:,\d*)?\}|[{}\]]/gsu, (part) => {
    if (part.startsWith('[')) return part.replace(/\\[wds]-|\\./gsu, inClass);
    return part.length === 1 ? literal(part) : (wordEscapes[part] ?? plain(part));
  });
}
