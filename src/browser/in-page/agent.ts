// Runs inside the page, before its own scripts. It is sent as source text, so it may use nothing from outside itself.
import type { Waiting, Watch } from './watch.ts';

export interface Look {
  /** A hash of the text. It ignores the values of numbers, so that a clock is no news. */
  print: number;
  /** The text's length without white space. */
  letters: number;
  /** Whether the selector matches. */
  found: boolean;
  waiting: Waiting;
}

/** What we can ask of a page. */
export interface Agent {
  look(selector?: string): Promise<Look>;
  scroll(): Promise<void>;
  /** Clicks the first match that can be clicked and is not spent. Says whether there was one. */
  click(selector: string): boolean;
  /** Marks the last clicked element as bringing nothing new. `undo` clicks it once more, to reopen what it closed. */
  spend(undo: boolean): void;
  /** Stills the page and reads it. */
  finish(): { url: string; html: string };
}

export function createAgent(watch: Watch): Agent {
  const footerScreens = 8;
  const spent = new WeakSet<Element>();
  let clicked: Element | undefined;
  let measured = { changes: -1, print: 0, letters: 0 };

  function select(selector: string): Element[] {
    if (!/^(\/|\.\/|\()/.test(selector)) return watch.roots().flatMap((root) => [...root.querySelectorAll(selector)]);
    const found = document.evaluate(selector, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
    const nodes = Array.from({ length: found.snapshotLength }, (_, index) => found.snapshotItem(index));
    return nodes.flatMap((node) => (node instanceof Element ? node : (node?.parentElement ?? [])));
  }

  function measureText(): void {
    if (measured.changes === watch.changes()) return;
    let print = 0;
    let letters = 0;
    for (const root of watch.roots()) {
      const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
      for (let node = walker.nextNode(); node; node = walker.nextNode()) {
        if (/^(script|style|noscript|title)$/i.test(node.parentNode?.nodeName ?? '')) continue;
        const text = (node as Text).data.replace(/\s+/g, '');
        const shape = text.replace(/\d+/g, '0');
        letters += text.length;
        for (let index = 0; index < shape.length; index++) print = (print * 31 + shape.charCodeAt(index)) | 0;
      }
    }
    measured = { changes: watch.changes(), print, letters };
  }

  /** The page itself, and the panes that scroll inside it. */
  function scrollers(): Element[] {
    const panes = select('body, body *').filter(
      (element) =>
        element.scrollHeight > element.clientHeight + 1 && /auto|scroll/.test(getComputedStyle(element).overflowY),
    );
    const largest = panes.sort((a, b) => b.clientWidth * b.clientHeight - a.clientWidth * a.clientHeight).slice(0, 3);
    return [document.scrollingElement ?? document.documentElement, ...largest];
  }

  /** A screen at a time, as whatever loads more may stand above a tall footer. */
  async function scrollToEnd(element: Element): Promise<void> {
    const end = element.scrollHeight - element.clientHeight;
    const screen = Math.min(element.clientHeight, innerHeight);
    const from = Math.max(0, Math.min(element.scrollTop, end - footerScreens * screen));
    const step = Math.max(screen, (end - from) / 100, 1);
    for (let top = from; top < end + step; top += step) {
      element.scrollTo({ top: Math.min(top, end), behavior: 'instant' });
      await watch.nextFrame();
    }
  }

  const press = (element: Element): void => {
    for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click'])
      element.dispatchEvent(new PointerEvent(type, { bubbles: true, cancelable: true, composed: true, view: window }));
  };

  /** A copy of the tree as it is shown, with shadow roots and slots in their places. */
  function flatten(root: Element): Element {
    const inert = document.implementation.createHTMLDocument();
    const copy = inert.importNode(root);
    const todo: [Node, Node][] = [[root, copy]];
    for (const [node, twin] of todo) {
      const assigned = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
      const shadow = (node as Element).shadowRoot;
      for (const child of assigned.length ? assigned : (shadow ?? node).childNodes)
        todo.push([child, twin.appendChild(inert.importNode(child))]);
    }
    return copy;
  }

  return {
    async look(selector) {
      const waiting = await watch.calm();
      measureText();
      return {
        print: measured.print,
        letters: measured.letters,
        waiting,
        found: !!selector && select(selector).length > 0,
      };
    },

    async scroll() {
      watch.startOver();
      for (const element of scrollers()) await scrollToEnd(element);
      // A list too short to scroll still waits for this.
      document.dispatchEvent(new Event('scroll', { bubbles: true }));
    },

    click(selector) {
      watch.startOver();
      clicked = select(selector).find(
        (element) =>
          !spent.has(element) && element.getClientRects().length && !element.matches(':disabled, [aria-disabled=true]'),
      );
      if (clicked) press(clicked);
      return !!clicked;
    },

    spend(undo) {
      if (!clicked) return;
      spent.add(clicked);
      if (undo) press(clicked);
    },

    finish() {
      watch.stop();
      const root = watch.roots().length > 1 ? flatten(document.documentElement) : document.documentElement;
      // Scripts have run, so "please enable JavaScript" is no part of the page.
      for (const element of root.querySelectorAll('noscript')) element.remove();
      return { url: location.href, html: `${document.doctype ? '<!DOCTYPE html>' : ''}${root.outerHTML}` };
    },
  };
}
