import nthCheck from 'nth-check';
import { childElements, type Element, type Node } from '../tree.ts';

export type Test = (element: Element) => boolean;

export function previousElement(node: Node): Element | null {
  let at = node.prev;
  while (at?.isText) at = at.prev;
  return at;
}

export function nextElement(node: Node): Element | null {
  let at = node.next;
  while (at?.isText) at = at.next;
  return at;
}

interface Position {
  index: number;
  group: { size: number };
}

/** The test for `:nth-child`, `:last-of-type` or one of their kin, or nothing for any other pseudo-class. */
export function positionTest(name: string, argument: string | null, compile: (css: string) => Test): Test | undefined {
  const [, which, among] = /^(first|last|only|nth|nth-last)-(child|of-type)$/.exec(name) ?? [];
  if (!which || which.startsWith('nth') !== (argument !== null)) return undefined;
  const [formula = '', filter] = (argument ?? '1').split(/\sof\s(.+)/s);
  const fits = nthCheck(formula);
  const counts = filter ? compile(filter) : (): boolean => true;
  const positionOf = positions((element) => (among === 'of-type' ? element.name : counts(element)));
  return (element) => {
    if (!counts(element)) return false;
    const { index, group } = positionOf(element);
    if (which === 'only') return group.size === 1;
    return fits(which.endsWith('last') ? group.size - 1 - index : index);
  };
}

/** An element's place among its siblings of the same group. A parent's children are counted once. */
function positions(groupOf: (element: Element) => unknown): (element: Element) => Position {
  const known = new WeakMap<Element, Position>();
  return (element) => {
    if (!known.has(element)) {
      const groups = new Map<unknown, Position['group']>();
      for (const sibling of element.parent ? childElements(element.parent) : [element]) {
        const key = groupOf(sibling);
        const group = groups.get(key) ?? { size: 0 };
        groups.set(key, group);
        known.set(sibling, { index: group.size++, group });
      }
    }
    return known.get(element) as Position;
  };
}
