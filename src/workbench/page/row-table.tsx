// A table of any length. Only the rows in view are fetched and drawn.
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { ShownRow, Status } from '../shown-run.ts';
import { call } from './client.ts';
import { useLang, useSay } from './language.ts';
import { RowDialog } from './row-dialog.tsx';
import { tableFields } from './table-fields.ts';

const rowPx = 34;
const headPx = 44;
/** Browsers cap an element's height, so beyond this a pixel of scrolling passes more than a pixel of rows. */
const maxScrollPx = 10_000_000;
const blockRows = 100;

export function RowTable({ id, status }: { id: string; status: Status }): VNode {
  const [say, lang] = [useSay(), useLang()];
  const { rowCount, columns } = status;
  const box = useRef<HTMLDivElement>(null);
  const [scroll, setScroll] = useState({ topPx: 0, heightPx: 0 });
  const [selected, setSelected] = useState(0);
  const [opened, setOpened] = useState<number>();

  const fullPx = Math.max(0, headPx + rowCount * rowPx - scroll.heightPx);
  const scale = Math.max(1, fullPx / maxScrollPx);
  const offsetPx = Math.min(scroll.topPx * scale, fullPx);
  const first = Math.floor(offsetPx / rowPx);
  const count = Math.min(Math.ceil(scroll.heightPx / rowPx) + 1, rowCount - first);
  const rowAt = useRows(id, status, first, count);

  const measure = (): void =>
    setScroll({ topPx: box.current?.scrollTop ?? 0, heightPx: box.current?.clientHeight ?? 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(measure);
    observer.observe(box.current as Element);
    return () => observer.disconnect();
  }, []);

  const press = (event: KeyboardEvent): void => {
    const page = Math.max(1, count - 3);
    const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: rowCount, Home: -rowCount };
    const step = steps[event.key as keyof typeof steps];
    const opens = event.key === 'Enter' && !event.ctrlKey;
    if (!step && !opens) return;
    event.preventDefault();
    if (opens) setOpened(selected);
    const to = Math.max(0, Math.min(rowCount - 1, selected + (step ?? 0)));
    const lowestPx = headPx + (to + 1) * rowPx - scroll.heightPx;
    setSelected(to);
    box.current?.scrollTo({ top: Math.max(lowestPx, Math.min(offsetPx, to * rowPx)) / scale });
  };
  const open = (index: number): void => {
    setSelected(index);
    setOpened(index);
  };

  // Widths follow the first rows only, so they hold still while the table scrolls.
  const firstRows = useRef<ShownRow[]>([]);
  if (rowAt(0)) firstRows.current = Array.from({ length: blockRows }, (_, i) => rowAt(i) ?? []).flat();
  const fields = tableFields(columns, firstRows.current, lang);
  const numberPx = 30 + String(rowCount).length * 9;

  return (
    <>
      <div
        class="grid"
        ref={box}
        {...{ role: 'group', 'aria-label': say({ en: 'Rows', ru: 'Строки' }), tabIndex: 0, onKeyDown: press }}
        onScroll={measure}
      >
        <div style={{ height: `${fullPx / scale + scroll.heightPx}px` }}>
          <div class="window" style={{ height: `${scroll.heightPx}px` }}>
            <table
              aria-rowcount={rowCount + 1}
              style={{ width: `${fields.reduce((sum, { widthPx }) => sum + widthPx, numberPx)}px` }}
            >
              <thead>
                <tr style={{ height: `${headPx}px` }}>
                  <th class="numeric faint" style={{ width: `${numberPx}px` }}>
                    {say({ en: '#', ru: '№' })}
                  </th>
                  {fields.map(({ name, typeLabel, isNumeric, widthPx }, i) => (
                    <th key={i} class={isNumeric ? 'numeric' : ''} title={name} style={{ width: `${widthPx}px` }}>
                      {name} <small>{typeLabel}</small>
                    </th>
                  ))}
                </tr>
              </thead>
              <tbody style={{ translate: `0 ${first * rowPx - offsetPx}px` }}>
                {Array.from({ length: count }, (_, i) => first + i).map((index) => {
                  const row = rowAt(index);
                  return (
                    <tr
                      key={index}
                      aria-rowindex={index + 2}
                      aria-selected={index === selected}
                      style={{ height: `${rowPx}px` }}
                      onClick={() => open(index)}
                    >
                      <td class="numeric faint">{index + 1}</td>
                      {fields.map(({ isNumeric, text }, i) => (
                        <td key={i} class={isNumeric ? 'numeric' : ''}>
                          {row && text(row)}
                        </td>
                      ))}
                    </tr>
                  );
                })}
              </tbody>
            </table>
          </div>
        </div>
      </div>
      {opened !== undefined && <RowDialog id={id} index={opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}

/** Keeps the blocks of rows in view and one on each side, fetching them one at a time so that a fling skips the rest. */
function useRows(
  id: string,
  { revision, rowCount }: Status,
  first: number,
  count: number,
): (index: number) => ShownRow | undefined {
  const [blocks, setBlocks] = useState(new Map<number, { revision: number; rows: ShownRow[] }>());
  const fetching = useRef(false);
  const [top, bottom] = [Math.floor(first / blockRows), Math.floor((first + count) / blockRows)];
  const wanted = [top, bottom, bottom + 1, top - 1].filter((block) => block >= 0 && block * blockRows < rowCount);
  const missing =
    wanted.find((block) => !blocks.has(block)) ?? wanted.find((block) => blocks.get(block)?.revision !== revision);

  useEffect(() => {
    if (missing === undefined || fetching.current) return;
    fetching.current = true;
    // If the rows are gone, the blocks stay empty.
    const asked = call('rows', { id, from: missing * blockRows, count: blockRows }).catch(() => []);
    void asked.then((rows) => {
      fetching.current = false;
      setBlocks(new Map([...blocks].filter(([block]) => wanted.includes(block))).set(missing, { revision, rows }));
    });
  }, [missing, revision, blocks]);

  return (index) => blocks.get(Math.floor(index / blockRows))?.rows[index % blockRows];
}
