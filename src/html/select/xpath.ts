import { UserError } from '../../messages/text.ts';
import { type Element, type Node, Text } from '../tree.ts';
import { viewOf } from './dom-view.ts';
import type { Selector } from './types.ts';
import { type Expression, linearXPath } from './xpath-library.ts';

/** XPath 1.0. Under an element, a path that starts with `/` or `//` starts from that element. */
export function compileXPath(source: string): Selector {
  const library = linearXPath();
  const parsed = library.parse(source);
  prepare(parsed.expression, true);
  const all = (scope: Element): Node[] => {
    const result = parsed.evaluate({ node: viewOf(scope), isHtml: true });
    if (result instanceof library.XNodeSet) return result.toArray().map((view) => view.source);
    const text = result.stringValue();
    return text ? [new Text(text)] : [];
  };
  return { all, first: (scope) => all(scope)[0] };
}

/** Makes the outermost paths relative, and refuses unknown names now: the library would wait for a page to use them. */
function prepare(expression: Expression, outermost: boolean): void {
  const { functionName, variable, prefix, locationPath } = expression;
  const isUnknownFunction = functionName && !new (linearXPath().FunctionResolver)().getFunction(functionName, '');
  const unknown = isUnknownFunction ? `${functionName}()` : variable ? `$${variable}` : prefix && `${prefix}:`;
  if (unknown) throw new UserError({ en: `${unknown} is unknown in XPath 1.0`, ru: `в XPath 1.0 нет ${unknown}` });
  if (locationPath && outermost) locationPath.absolute = false;
  for (const [key, part] of Object.entries(expression))
    if (part && typeof part === 'object') prepare(part, outermost && !/predicates$/i.test(key));
}
