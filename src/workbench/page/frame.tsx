// The scraped page, to be pointed at. The frame runs no scripts and its policy lets it load nothing; we listen
// to it from outside.
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Picture } from '../picture.ts';
import type { Finding } from '../preview.ts';
import { draw } from './draw.ts';
import { useSay } from './language.ts';
import { colourOf, colours, isItem } from './matches.tsx';

interface Props {
  picture: Picture;
  findings: Finding[];
  /** Without its styles, a page shows what its banners cover and what only its scripts would reveal. */
  styled: boolean;
  onPick(node: number): void;
}

const emptyPage = `<!doctype html><meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline' data:; img-src data:; font-src data:">`;
const pointerStyle = `* { cursor: crosshair !important }
  ${colours.map((colour) => `[data-polyscrape-mark~="${colour}"] { outline: 2px solid ${colour} !important }`).join('')}
  [data-polyscrape-mark~="item"] { outline-style: dashed !important; outline-offset: -1px }
  [data-polyscrape-aim] { outline: 2px solid #3355d8 !important; box-shadow: inset 0 0 0 100vmax #3355d81f !important }`;

/** Draws its picture once, so each picture needs a `key` of its own. */
export function Frame({ picture, findings, styled, onPick }: Props): VNode {
  const say = useSay();
  const [frame, setFrame] = useState<Document>();
  const [nodes, setNodes] = useState<Node[]>([]);
  const keys = useRef<HTMLDivElement>(null);
  const marks = useRef(new Map<Node, string>());
  const aimed = useRef<Element | undefined>(undefined);

  const aim = (element?: Element): void => {
    aimed.current?.removeAttribute('data-polyscrape-aim');
    element?.setAttribute('data-polyscrape-aim', '');
    aimed.current = element;
  };

  useEffect(() => {
    if (!frame) return;
    const view = frame.defaultView as Window & typeof globalThis;
    const sheet = new view.CSSStyleSheet();
    sheet.replaceSync(pointerStyle);
    frame.adoptedStyleSheets = [sheet];
    setNodes(draw(frame, picture));
  }, [frame]);

  useEffect(() => {
    for (const sheet of frame?.styleSheets ?? []) sheet.disabled = !styled;
  }, [nodes, styled]);

  useEffect(() => {
    if (nodes.length) marks.current = outline(nodes, findings, marks.current);
  }, [nodes, findings]);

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

/** Touches only the elements whose mark has changed: restyling a large page takes longer than a key press. */
function outline(nodes: Node[], findings: Finding[], before: Map<Node, string>): Map<Node, string> {
  const marks = new Map<Node, string>();
  for (const [i, finding] of findings.entries()) {
    const mark = `${colourOf(i)} ${isItem(finding) ? 'item' : 'value'}`;
    for (const node of finding.nodes) marks.set(nodes[node] as Node, mark);
  }
  for (const node of before.keys()) if (!marks.has(node)) (node as Element).removeAttribute('data-polyscrape-mark');
  for (const [node, mark] of marks)
    if (before.get(node) !== mark) (node as Element).setAttribute('data-polyscrape-mark', mark);
  return marks;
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
