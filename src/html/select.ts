import { explain, UserError } from '../messages/text.ts';
import { compileCss } from './select/css.ts';
import type { Selector } from './select/types.ts';
import { compileXPath } from './select/xpath.ts';

export type { Selector };

/** A path, an attribute, a function call or an axis: none of these starts is valid CSS. */
const xpathStart =
  /^(?:[/(@]|\.(?:$|[./[])|[a-z-]+\(|(?:ancestor|child|descendant|following|parent|preceding|self)[a-z-]*::)/;

/** Compiles CSS or XPath for trees from `parse-exact.ts`. A tree must not change once it has been searched. */
export function compileSelector(selector: string): Selector {
  const source = selector.trim();
  const isXPath = xpathStart.test(source);
  try {
    return isXPath ? compileXPath(source) : compileCss(source);
  } catch (error) {
    const cause = explain(error);
    throw new UserError({
      en: `"${source}" is not ${isXPath ? 'valid XPath' : 'a valid CSS selector'} (${cause.en}).`,
      ru: `Ошибка в ${isXPath ? 'выражении XPath' : 'селекторе CSS'} «${source}» (${cause.ru}).`,
    });
  }
}
