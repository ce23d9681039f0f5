import { compile } from 'json-p3';
import { explain, UserError } from '../../messages/text.ts';
import type { Json } from '../json.ts';

export interface JsonPath {
  /** `$` is `scope`. */
  all(scope: Json): Json[];
  /** Whether it names one place, with no wildcard, slice or filter. */
  isSingular: boolean;
}

/** Compiles JSONPath as RFC 9535 defines it. */
export function compileJsonPath(source: string): JsonPath {
  try {
    const query = compile(source.trim());
    return {
      all: (scope) => Array.from(query.lazyQuery(scope), (node) => node.value as Json),
      isSingular: query.singularQuery(),
    };
  } catch (error) {
    const cause = explain(error);
    throw new UserError({
      en: `"${source}" is not valid JSONPath (${cause.en}).`,
      ru: `Ошибка в выражении JSONPath «${source}» (${cause.ru}).`,
    });
  }
}
