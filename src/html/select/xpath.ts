import xpath from 'xpath';
import { UserError } from '../../messages/text.ts';
import { type Element, type Node, rawText, Text } from '../tree.ts';
import { type NodeView, viewOf } from './dom-view.ts';
import type { Selector } from './types.ts';

// The parts of the library that it exports without types.
interface Expression {
  functionName?: string;
  variable?: string;
  prefix?: string | null;
  locationPath?: { absolute: boolean };
  filter?: { num?: number };
}
interface Step {
  axis: number;
  predicates: Expression[];
  nodeTest: { matches(view: NodeView, context: unknown): boolean };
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
interface Parsed {
  expression: Expression;
  evaluate(options: { node: NodeView; isHtml: boolean }): NodeSet | { stringValue(): string };
}
const library = xpath as unknown as {
  parse(source: string): Parsed;
  XNodeSet: { new (): NodeSet; prototype: NodeSet };
  PathExpr: { applyStep(step: Step, context: unknown, view: NodeView): NodeView[] };
  Step: { FOLLOWINGSIBLING: number; PRECEDINGSIBLING: number };
  FunctionResolver: new () => { getFunction(name: string, namespace: string): unknown };
};

/** XPath 1.0. Under an element, a path that starts with `/` or `//` starts from that element. */
export function compileXPath(source: string): Selector {
  keepLinear();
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
  const isUnknownFunction = functionName && !new library.FunctionResolver().getFunction(functionName, '');
  const unknown = isUnknownFunction ? `${functionName}()` : variable ? `$${variable}` : prefix && `${prefix}:`;
  if (unknown) throw new UserError({ en: `${unknown} is unknown in XPath 1.0`, ru: `в XPath 1.0 нет ${unknown}` });
  if (locationPath && outermost) locationPath.absolute = false;
  for (const [key, part] of Object.entries(expression))
    if (part && typeof part === 'object') prepare(part, outermost && !/predicates$/i.test(key));
}

let isLinear = false;

/** Replaces the three parts of the library that are quadratic on a long list or recursive on a deep page. */
function keepLinear(): void {
  if (isLinear) return;
  isLinear = true;
  const { XNodeSet, PathExpr, Step } = library;

  XNodeSet.prototype.add = function (view) {
    this.members ??= new Set();
    if (this.members.has(view)) return;
    this.members.add(view);
    this.size = this.nodes.push(view);
    this.tree = null;
  };

  XNodeSet.prototype.stringForContainerNode = (view) => rawText(view.source as Element);

  // `following-sibling::dd[1]` needs only the first sibling that fits.
  const { applyStep } = PathExpr;
  PathExpr.applyStep = (step, context, view) => {
    const wanted = step.predicates[0]?.filter?.num;
    const isSideways = step.axis === Step.FOLLOWINGSIBLING || step.axis === Step.PRECEDINGSIBLING;
    if (!isSideways || wanted === undefined) return applyStep(step, context, view);
    const side = step.axis === Step.FOLLOWINGSIBLING ? 'nextSibling' : 'previousSibling';
    const found: NodeView[] = [];
    for (let at = view[side]; at && found.length < wanted; at = at[side])
      if (step.nodeTest.matches(at, context)) found.push(at);
    return found;
  };
}
