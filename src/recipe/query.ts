// One way to search HTML and JSON, so that the rest of a recipe need not care which it has.
import type { Json } from '../html/json.ts';
import { parseExact } from '../html/parse-exact.ts';
import { compileJsonPath } from '../html/select/json-path.ts';
import { compileSelector } from '../html/select.ts';
import { cleanLine, fullText, lineText } from '../html/text.ts';
import { Element, type Node } from '../html/tree.ts';
import { UserError } from '../messages/text.ts';

export class JsonPart {
  readonly value: Json;

  constructor(value: Json) {
    this.value = value;
  }
}

/** A page, an item or something found in one. */
export type Match = Node | JsonPart;

/** A selector for HTML finds nothing in JSON, and the reverse: a JSON list may open HTML cards. */
export interface Query {
  source: string;
  /** Stops at the first match unless `all` is set. */
  find(scope: Match, all?: boolean): Match[];
  /** Whether anything is there. Here an empty array counts, and `false` doesn't. */
  occursIn(scope: Match): boolean;
}

export function compileQuery(typed: string): Query {
  const source = withPlainSigns(typed).replace(/^"([^"]*)"$|^'([^']*)'$/, '$1$2');
  refuseComment(source);
  if (source.startsWith('$')) {
    const path = compileJsonPath(source);
    const search = (scope: Match): Json[] => (scope instanceof JsonPart ? path.all(scope.value) : []);
    return {
      source,
      // `$.tags` means the same as `$.tags[*]`.
      find: (scope, all) => jsonParts(path.isSingular ? search(scope).flat() : search(scope), all),
      occursIn: (scope) => search(scope).some((value) => value !== null && value !== false),
    };
  }
  const selector = compileSelector(source);
  const find = (scope: Match, all?: boolean): Match[] => {
    if (!(scope instanceof Element)) return [];
    if (all) return selector.all(scope);
    const first = selector.first(scope);
    return first ? [first] : [];
  };
  return { source, find, occursIn: (scope) => find(scope).length > 0 };
}

const quoted = /"[^"]*"|'[^']*'/g;

/** Word and e-mail turn spaces into no-break ones and curl quotes. Inside plain quotes, either may be meant. */
function withPlainSigns(selector: string): string {
  return selector.replace(/"[^"]*"|'[^']*'|[\s“”‘’]/g, (part) => (part.length > 1 ? part : part.trim() ? '"' : ' '));
}

/** CSS would take `li # note` for a selector that finds nothing. */
function refuseComment(selector: string): void {
  if (!/\s(?:#(?:\s|$)|;)/.test(selector.replace(quoted, ''))) return;
  throw new UserError({ en: 'comments stand on lines of their own.', ru: 'комментарии пишутся отдельной строкой.' });
}

/** `null` is no value. */
export function jsonParts(values: Json[], all?: boolean): JsonPart[] {
  const parts = values.filter((value) => value !== null);
  return (all ? parts : parts.slice(0, 1)).map((value) => new JsonPart(value));
}

const jsonText = (value: Json): string => (typeof value === 'string' ? value : JSON.stringify(value));

/** A match's text on one line. */
export function lineOf(match: Match): string {
  return match instanceof JsonPart ? cleanLine(jsonText(match.value)) : lineText(match);
}

/** A match's text with its paragraphs kept. */
export function textOf(match: Match): string {
  if (match instanceof Element) return fullText(match);
  if (!(match instanceof JsonPart)) return lineText(match);
  // An API often gives a post's body as HTML.
  const { value } = match;
  if (typeof value === 'string' && /<\/(?:p|div|a|b|i|em|strong|li|span|h\d)>|<br ?\/?>/i.test(value))
    return fullText(parseExact(value));
  return jsonText(value).split('\n').map(cleanLine).join('\n').trim();
}
