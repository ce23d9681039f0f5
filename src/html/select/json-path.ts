import { compile } from 'json-p3';
import { explain, UserError } from '../../messages/text.ts';
import type { Json } from '../json.ts';

/** Compiles JSONPath (RFC 9535) into a search. `$` is the value that the search is given. */
export function compileJsonPath(source: string): (scope: Json) => Json[] {
  try {
    const query = compile(source.trim());
    // The eager search passes a whole array as one call's arguments, which overflows on a long list.
    return (scope) => Array.from(query.lazyQuery(scope), (node) => node.value as Json);
  } catch (error) {
    const cause = explain(error);
    throw new UserError({
      en: `"${source}" is not valid JSONPath (${cause.en}).`,
      ru: `Ошибка в выражении JSONPath «${source}» (${cause.ru}).`,
    });
  }
}
