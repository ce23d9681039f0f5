// The scraped page, to be pointed at. The frame runs no scripts and its policy lets it load nothing; we listen
// to it from outside.
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Picture } from '../picture.ts';
import { draw } from './draw.ts';
import { useSay } from './language.ts';

/** Nodes to outline in one colour. */
export interface Mark {
  nodes: number[];
  colour: string;
  dashed: boolean;
}

interface Props {
  picture: Picture;
  marks: Mark[];
  /** Without its styles, a page shows what its banners cover and what only its scripts would reveal. */
  styled: boolean;
  onPick(node: number): void;
}

const emptyPage = `<!doctype html><meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline' data:; img-src data:; font-src data:">`;
const pointerStyle = `* { cursor: crosshair !important }
  [data-polyscrape-aim] { outline: 2px solid #3355d8 !important; box-shadow: inset 0 0 0 100vmax #3355d81f !important }`;

export function Frame({ picture, marks, styled, onPick }: Props): VNode {
  const say = useSay();
  const [frame, setFrame] = useState<Document>();
  const [nodes, setNodes] = useState<Node[]>([]);
  const keys = useRef<HTMLDivElement>(null);
  const aimed = useRef<Element | undefined>(undefined);

  const aim = (element?: Element): void => {
    aimed.current?.removeAttribute('data-polyscrape-aim');
    element?.setAttribute('data-polyscrape-aim', '');
    aimed.current = element;
  };

  useEffect(() => {
    if (!frame) return;
    setNodes(draw(frame, picture));
    frame.defaultView?.scrollTo(0, 0);
  }, [frame, picture]);

  useEffect(() => {
    for (const sheet of frame?.styleSheets ?? []) sheet.disabled = !styled;
  }, [nodes, styled]);

  useEffect(() => frame && outline(frame, nodes, marks), [nodes, marks]);

  useEffect(() => {
    if (!frame) return;
    frame.onmouseover = (event) => aim(event.target as Element);
    frame.onmouseout = () => aim();
    frame.onmousedown = (event) => {
      event.preventDefault();
      keys.current?.focus();
    };
    frame.onclick = (event) => {
      event.preventDefault();
      onPick(nodes.indexOf(event.target as Node));
    };
  }, [frame, nodes, onPick]);

  const press = (event: KeyboardEvent): void => {
    if (event.key === 'Enter' && aimed.current && !event.ctrlKey) onPick(nodes.indexOf(aimed.current));
    const next = neighbour(nodes, aimed.current, event.key);
    if (!next) return;
    event.preventDefault();
    aim(next);
    next.scrollIntoView({ block: 'nearest' });
  };

  const label = say({
    en: 'The page. Arrow keys move over it, and Enter picks.',
    ru: 'Страница. Стрелки перемещают указатель, Enter выбирает элемент.',
  });
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes the keys itself
    <div class="frame" ref={keys} role="application" aria-label={label} tabIndex={0} onKeyDown={press}>
      <iframe
        title={say({ en: 'Scraped page', ru: 'Загруженная страница' })}
        sandbox="allow-same-origin"
        srcdoc={emptyPage}
        tabIndex={-1}
        onLoad={(event) => setFrame(event.currentTarget.contentDocument ?? undefined)}
      />
    </div>
  );
}

/** Shows the marks, and returns what takes them off. */
function outline(frame: Document, nodes: Node[], marks: Mark[]): () => void {
  const marked = marks.flatMap((mark, i) =>
    mark.nodes.map((node) => ({ element: nodes[node] as Element | undefined, i })),
  );
  for (const { element, i } of marked) element?.setAttribute('data-polyscrape-mark', String(i));
  const rules = marks.map(
    ({ colour, dashed }, i) =>
      `[data-polyscrape-mark="${i}"] { outline: 2px ${dashed ? 'dashed' : 'solid'} ${colour} !important; outline-offset: ${dashed ? -1 : 1}px }`,
  );
  const sheet = new (frame.defaultView as Window & typeof globalThis).CSSStyleSheet();
  sheet.replaceSync(rules.join('\n') + pointerStyle);
  frame.adoptedStyleSheets = [sheet];
  return () => {
    for (const { element } of marked) element?.removeAttribute('data-polyscrape-mark');
  };
}

/** Up and down go through the pieces of text, left goes to the enclosing element, and right back inside. */
function neighbour(nodes: Node[], from: Element | undefined, key: string): Element | null | undefined {
  const at = from ? nodes.indexOf(from) : -1;
  if (key === 'ArrowDown') return nodes.slice(at + 1).find(showsValue);
  if (key === 'ArrowUp') return nodes.slice(0, Math.max(at, 0)).findLast(showsValue);
  if (key === 'ArrowLeft') return from?.parentElement;
  return key === 'ArrowRight' ? from?.firstElementChild : undefined;
}

function showsValue(node: Node): node is Element {
  if (node.nodeType !== Node.ELEMENT_NODE) return false;
  const hasText = [...node.childNodes].some((child) => child.nodeType === Node.TEXT_NODE && child.nodeValue?.trim());
  return (hasText || node.nodeName === 'IMG') && (node as Element).getClientRects().length > 0;
}
