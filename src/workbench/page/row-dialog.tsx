import { Fragment, type VNode } from 'preact';
import type { Lang, Message } from '../../messages/text.ts';
import type { Cell } from '../../protocol/types.ts';
import type { ShownRow } from '../shown-run.ts';
import { call } from './client.ts';
import { Alert, Dialog } from './controls.tsx';
import { useAnswer } from './hooks.ts';
import { useLang, useSay } from './language.ts';

/** One row in full. */
export function RowDialog({ id, index, onClose }: { id: string; index: number; onClose(): void }): VNode {
  const [say, lang] = [useSay(), useLang()];
  const { value: row, error } = useAnswer(() => call('row', { id, index }), [id, index]);
  const values: [string, Cell][] = row ? [['URL', row.docurl], ...Object.entries(row.columns)] : [];
  return (
    <Dialog title={row?.title || { en: `Row ${index + 1}`, ru: `Строка ${index + 1}` }} onClose={onClose}>
      <Alert text={error} />
      <dl class="values">
        {values.map(([name, value]) => (
          <Fragment key={name}>
            <dt>{name}</dt>
            <dd>{cellText(value, lang)}</dd>
          </Fragment>
        ))}
      </dl>
      <p class="prose">{row && say(textOf(row))}</p>
    </Dialog>
  );
}

export function textOf({ kind, text, bytes }: ShownRow): Message | string {
  const kilobytes = Math.ceil(bytes / 1024);
  if (kind !== 'document') return text;
  return {
    en: `A document of ${kilobytes} KB, which PolyAnalyst reads itself`,
    ru: `Документ, ${kilobytes} КБ; его прочитает сам PolyAnalyst`,
  };
}

export function cellText(cell: Cell | undefined, lang: Lang): string {
  if (typeof cell === 'boolean') return (cell ? { en: 'yes', ru: 'да' } : { en: 'no', ru: 'нет' })[lang];
  return typeof cell === 'number' && lang === 'ru' ? String(cell).replace('.', ',') : String(cell ?? '');
}
