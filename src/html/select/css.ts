import { compile, type Options } from 'css-select';
import { isTraversal, parse, SelectorType, type Selector as Token } from 'css-what';
import { UserError } from '../../messages/text.ts';
import { Element, following, type Node, rawText } from '../tree.ts';
import { nextElement, positionTest, previousElement, type Test } from './siblings.ts';
import type { Selector } from './types.ts';

const isElement = (node: Node): node is Element => !node.isText && node.name !== '#document';

function childNodes(node: Node | null): Node[] {
  const children: Node[] = [];
  if (node && !node.isText) for (let child = node.first; child; child = child.next) children.push(child);
  return children;
}

const adapter: Options<Node, Element>['adapter'] = {
  isTag: isElement,
  getName: (element) => element.name,
  getAttributeValue: (element, name) => element.attr(name),
  hasAttrib: (element, name) => element.attr(name) !== undefined,
  getParent: (element) => element.parent,
  getChildren: childNodes,
  getSiblings: (node) => childNodes(node.parent),
  prevElementSibling: previousElement,
  getText: (node) => (node.isText ? node.data : rawText(node)),
  removeSubsets: (nodes) => nodes,
};

/**
 * Under an element, the selector's first part is that element or lies inside it. The element itself is a match only
 * when nothing inside it is. A leading `>`, `+` or `~` starts from the element, as in `+ dd`.
 */
export function compileCss(source: string): Selector {
  const choices = parse(source);
  if (!choices.length || choices.some((tokens) => isTraversal(tokens.at(-1) as Token)))
    throw new UserError({ en: 'it is unfinished', ru: 'он не дописан' });
  return compileChoices(choices);
}

function compileChoices(choices: Token[][]): Selector {
  const siblingsReached = Math.max(...choices.map(siblingReach));
  const context = [new Element('#document')];
  // The library changes the tokens that it compiles.
  const inDocument = compileTest(
    structuredClone(choices).map((tokens) => (startsRelative(tokens) ? anchored(tokens) : tokens)),
  );
  const inElement = compileTest(structuredClone(choices).map(anchored), context);

  const search = (scope: Element, limit: number): Element[] => {
    context[0] = scope;
    const test = isElement(scope) ? inElement : inDocument;
    const found: Element[] = [];
    let root: Element | null = scope;
    for (let step = 0; root && step <= siblingsReached && found.length < limit; step++, root = nextElement(root)) {
      for (let node = step ? root : root.first; node && found.length < limit; node = following(node, root))
        if (!node.isText && test(node)) found.push(node);
    }
    return found.length || !test(scope) ? found : [scope];
  };
  return { all: (scope) => search(scope, Infinity), first: (scope) => search(scope, 1)[0] };
}

const scopeToken: Token = { type: SelectorType.Pseudo, name: 'scope', data: null };
const isScope = (token: Token): boolean => token.type === SelectorType.Pseudo && token.name === 'scope';
const startsRelative = ([first]: Token[]): boolean => first !== undefined && isTraversal(first);

function anchored(tokens: Token[]): Token[] {
  if (tokens.some(isScope)) return tokens;
  return startsRelative(tokens) ? [scopeToken, ...tokens] : [scopeToken, { type: SelectorType.Descendant }, ...tokens];
}

/** How many of the scope's later siblings can hold a match. */
function siblingReach(tokens: Token[]): number {
  let reach = 0;
  for (const { type } of anchored(tokens).filter(isTraversal)) {
    if (type === SelectorType.Sibling) return Infinity;
    if (type !== SelectorType.Adjacent) break;
    reach++;
  }
  return reach;
}

/**
 * css-select goes through all of an element's siblings for `:nth-child`, `~` and the like, which takes minutes on a
 * long list. Those parts are swapped for tests that remember what they have counted.
 */
function compileTest(choices: Token[][], context?: Element[]): Test {
  const pseudos: Record<string, Test> = {};
  const tokenFor = (test: Test): Token => {
    const name = `-test-${Object.keys(pseudos).length}`;
    pseudos[name] = test;
    return { type: SelectorType.Pseudo, name, data: null };
  };
  const swapPositions = (token: Token): Token => {
    if (token.type !== SelectorType.Pseudo) return token;
    if (token.name === 'has' && Array.isArray(token.data) && token.data.every(siblingReach)) {
      const { first } = compileChoices(token.data);
      return tokenFor((element) => first(element) !== undefined);
    }
    if (Array.isArray(token.data)) return { ...token, data: token.data.map((inner) => inner.map(swapPositions)) };
    const test = positionTest(token.name, token.data, (selector) => compileTest(parse(selector)));
    return test ? tokenFor(test) : token;
  };
  const swapLastSibling = (tokens: Token[]): Token[] => {
    const at = tokens.findLastIndex(({ type }) => type === SelectorType.Sibling);
    if (at < 0) return tokens;
    return [tokenFor(comesAfter(compileTest([tokens.slice(0, at)], context), context)), ...tokens.slice(at + 1)];
  };
  const swapped = choices.map((tokens) => swapLastSibling(tokens).map(swapPositions));
  // The library's caches would outlive a change of scope.
  return compile(swapped, { adapter, pseudos, context, relativeSelector: false, cacheResults: !context });
}

/** Whether an earlier sibling passes `test`. Answers are kept until the scope changes. */
function comesAfter(test: Test, context?: Element[]): Test {
  let known = new WeakMap<Element, boolean>();
  let scope: Element | undefined;
  return (element) => {
    if (scope !== context?.[0]) [scope, known] = [context?.[0], new WeakMap()];
    let answer: boolean | undefined;
    for (let at = previousElement(element); at && answer === undefined; at = previousElement(at))
      answer = test(at) || known.get(at);
    known.set(element, answer ?? false);
    return answer ?? false;
  };
}
