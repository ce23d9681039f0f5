// The parts of the xpath library that it exports without types, and our replacements for those that don't scale.
import xpath from 'xpath';
import { after, type Element, following, type Node, rawText } from '../tree.ts';
import { NodeView } from './dom-view.ts';

export interface Expression {
  functionName?: string;
  variable?: string;
  prefix?: string | null;
  locationPath?: { absolute: boolean };
  filter?: { num?: number };
  evaluate(context: Context): { booleanValue(): boolean };
}

interface Context {
  contextNode: NodeView;
  clone(): Context;
}

interface Step {
  axis: number;
  predicates: Expression[];
  nodeTest: { matches(view: NodeView, context: Context): boolean };
}

interface NodeSet {
  nodes: NodeView[];
  members?: Set<NodeView>;
  size: number;
  tree: unknown;
  add(view: NodeView): void;
  toArray(): NodeView[];
  stringForContainerNode(view: NodeView): string;
}

interface Library {
  parse(source: string): {
    expression: Expression;
    evaluate(options: { node: NodeView; isHtml: boolean }): NodeSet | { stringValue(): string };
  };
  XNodeSet: { new (): NodeSet; prototype: NodeSet };
  PathExpr: { applyStep(step: Step, context: Context, view: NodeView): NodeView[] };
  Step: { STEPNAMES: Record<number, string> };
  FunctionResolver: new () => { getFunction(name: string, namespace: string): unknown };
}

const library = xpath as unknown as Library;
let isMended = false;

/** The library, without the three parts that are quadratic on a long list or recursive on a deep page. */
export function linearXPath(): Library {
  if (isMended) return library;
  isMended = true;
  const { XNodeSet, PathExpr } = library;
  XNodeSet.prototype.add = function (view) {
    this.members ??= new Set();
    if (this.members.has(view)) return;
    this.members.add(view);
    this.size = this.nodes.push(view);
    this.tree = null;
  };
  XNodeSet.prototype.stringForContainerNode = (view) => rawText(view.source as Element);
  const { applyStep } = PathExpr;
  PathExpr.applyStep = (step, context, view) => nearestFew(step, context, view) ?? applyStep(step, context, view);
  return library;
}

type Move = (node: Node, root: Node) => Node | null;

function preceding(node: Node): Node | null {
  let at = node.prev;
  while (at && !at.isText && at.last) at = at.last;
  return at ?? node.parent;
}

/** The axes that can run the length of a page. */
const longAxes: Record<string, { first?: Move; next: Move }> = {
  'following-sibling': { next: (node) => node.next },
  'preceding-sibling': { next: (node) => node.prev },
  following: { first: after, next: following },
  preceding: { next: preceding },
};

/** For a step that ends in a number: how many nodes it wants, and which fits first from each node on. */
interface Shortcut {
  count: number;
  conditions: Expression[];
  nearest: WeakMap<NodeView, NodeView | null>;
}

const shortcuts = new WeakMap<Step, Shortcut | undefined>();

function shortcutFor({ predicates }: Step): Shortcut | undefined {
  const at = predicates.findIndex(({ filter }) => filter?.num !== undefined);
  const conditions = predicates.slice(0, at);
  // Whatever may count positions, as a number does, needs the whole axis.
  if (
    at < 0 ||
    /(?:position|last|count|sum|number|length|floor|ceiling|round)\(| (?:[-+*]|div|mod) /.test(conditions.join())
  )
    return undefined;
  return { count: predicates[at]?.filter?.num ?? 0, conditions, nearest: new WeakMap() };
}

/** `preceding-sibling::h2[1]` needs only the nearest heading, which is the same for a whole run of items. */
function nearestFew(step: Step, context: Context, from: NodeView): NodeView[] | undefined {
  const axis = longAxes[library.Step.STEPNAMES[step.axis] ?? ''];
  if (!axis || !(from instanceof NodeView)) return undefined;
  if (!shortcuts.has(step)) shortcuts.set(step, shortcutFor(step));
  const shortcut = shortcuts.get(step);
  if (!shortcut) return undefined;

  const { count, conditions, nearest } = shortcut;
  const root = from.ownerDocument?.source as Node;
  const move = (view: NodeView, next = axis.next): NodeView | undefined => view.viewOf(next(view.source, root));
  const fits = (view: NodeView): boolean =>
    step.nodeTest.matches(view, context) &&
    conditions.every((condition) =>
      condition.evaluate(Object.assign(context.clone(), { contextNode: view })).booleanValue(),
    );
  const firstFit = (start: NodeView | undefined): NodeView | null => {
    const passed: NodeView[] = [];
    let at = start;
    for (; at && !nearest.has(at) && !fits(at); at = move(at)) passed.push(at);
    const fit = at && nearest.has(at) ? (nearest.get(at) ?? null) : (at ?? null);
    for (const view of passed) nearest.set(view, fit);
    return fit;
  };

  const found: NodeView[] = [];
  for (let at = firstFit(move(from, axis.first)); at; at = firstFit(move(at)))
    if (!isAncestor(at.source, from.source) && found.push(at) >= count) break;
  return found;
}

function isAncestor(node: Node, of: Node): boolean {
  for (let at = of.parent; at; at = at.parent) if (at === node) return true;
  return false;
}
