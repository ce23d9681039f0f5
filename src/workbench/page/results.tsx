// A run's progress, rows, failures and notes.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { inBoth, type Message } from '../../messages/text.ts';
import type { Status } from '../shown-run.ts';
import { address, call } from './client.ts';
import { Alert, Blank, Button, type Choice, Choices, Icon, Progress } from './controls.tsx';
import { useWork } from './hooks.ts';
import { counted, useSay } from './language.ts';
import { RowTable } from './row-table.tsx';
import type { RunState } from './workspace.ts';

type Tab = 'rows' | 'failures' | 'notes';

export function Results({ run }: { run: RunState }): VNode {
  const say = useSay();
  const [tab, setTab] = useState<Tab>('rows');
  const stopping = useWork();
  const { id = '', status, running } = run;
  const tabs: Choice<Tab>[] = [
    { value: 'rows', label: { en: 'Rows', ru: 'Строки' } },
    { value: 'failures', label: withCount({ en: 'Failures', ru: 'Ошибки' }, status?.failureCount) },
    { value: 'notes', label: withCount({ en: 'Warnings', ru: 'Замечания' }, status?.notes.length) },
  ];
  const stop = (): void => stopping.start(() => call('stop', { id }));

  return (
    <section class="pane">
      <div class="bar tabs">
        <Choices role="tab" label={{ en: 'Results', ru: 'Результаты' }} choices={tabs} value={tab} onChange={setTab} />
        <span class="fill cut summary faint" role="status" aria-busy={running}>
          {status && say(summary(status))}
        </span>
        {running && <Button look="danger" icon="stop" label={{ en: 'Stop', ru: 'Остановить' }} onClick={stop} />}
        {!running && Boolean(status?.rowCount) && <Downloads id={id} onDownload={run.refresh} />}
      </div>
      <Progress active={running} />
      <Alert text={run.error ?? stopping.error} />
      {tab === 'rows' && (status?.rowCount ? <RowTable key={id} id={id} status={status} /> : <NoRows run={run} />)}
      {tab === 'failures' && <Failures status={status} />}
      {tab === 'notes' && <Notes notes={status?.notes ?? []} />}
    </section>
  );
}

function withCount(label: Message, count = 0): Message {
  return inBoth((lang) => (count ? `${label[lang]} · ${count.toLocaleString(lang)}` : label[lang]));
}

function summary({ rowCount, elapsedMs, ending }: Status): Message {
  const rows = counted(rowCount, { en: ['row', 'rows'], ru: ['строка', 'строки', 'строк'] });
  const states = {
    running: { en: 'Running', ru: 'Идёт сбор' },
    done: { en: 'Done', ru: 'Готово' },
    failed: { en: 'Failed', ru: 'Сбой' },
    user: { en: 'Stopped', ru: 'Остановлено' },
    limit: { en: 'Limit reached', ru: 'Достигнут предел' },
  };
  const state = states[ending ? (ending.error ? 'failed' : (ending.stoppedBy ?? 'done')) : 'running'];
  const seconds = { style: 'unit', unit: 'second', minimumFractionDigits: 1, maximumFractionDigits: 1 } as const;
  return inBoth((lang) => `${state[lang]}: ${rows[lang]}, ${(elapsedMs / 1000).toLocaleString(lang, seconds)}`);
}

/** A format may have something to say about what it could not hold, which is known once it has been written. */
const noteDelayMs = 2000;

function Downloads({ id, onDownload }: { id: string; onDownload(): void }): VNode {
  const say = useSay();
  const link = (format: string): VNode => (
    <a
      class="button"
      key={format}
      download
      href={address('download', { id, format: format.toLowerCase() })}
      aria-label={say({ en: `Download ${format}`, ru: `Скачать ${format}` })}
      onClick={() => setTimeout(onDownload, noteDelayMs)}
    >
      <Icon name="download" />
      {format}
    </a>
  );
  return <div class="row">{['XLSX', 'CSV', 'JSONL'].map(link)}</div>;
}

function NoRows({ run }: { run: RunState }): VNode {
  if (run.running) return <Blank icon="table" title={{ en: 'Waiting for the first rows', ru: 'Ждём первые строки' }} />;
  if (run.status) {
    const hint = {
      en: 'Failures and Warnings may say why.',
      ru: 'Причина может быть на вкладках «Ошибки» и «Замечания».',
    };
    return <Blank icon="table" title={{ en: 'No rows', ru: 'Строк нет' }} hint={hint} />;
  }
  return (
    <Blank
      icon="table"
      title={{ en: 'See the table before PolyAnalyst does', ru: 'Посмотрите на таблицу раньше PolyAnalyst' }}
      hint={{
        en: 'Type a URL and press Run. For a list or a table, build the parameters by clicking on the page under Point.',
        ru: 'Введите адрес и нажмите «Запустить». Для списка или таблицы соберите параметры щелчками по странице в разделе «Разметка».',
      }}
    />
  );
}

function Failures({ status }: { status?: Status }): VNode {
  const say = useSay();
  if (!status?.failureCount) return <Blank icon="check" title={{ en: 'No failures', ru: 'Ошибок нет' }} />;
  const more = status.failureCount - status.failures.length;
  return (
    <ul class="entries scroll">
      {status.failures.map(({ url, reason, explanation }, i) => (
        <li key={i}>
          <code>{url}</code> <span class="chip bad">{reason}</span>
          <p class="faint">{explanation}</p>
        </li>
      ))}
      {more > 0 && <li class="faint">{say({ en: `And ${more} more.`, ru: `И ещё ${more}.` })}</li>}
    </ul>
  );
}

function Notes({ notes }: { notes: Status['notes'] }): VNode {
  const say = useSay();
  if (!notes.length) return <Blank icon="check" title={{ en: 'No warnings', ru: 'Замечаний нет' }} />;
  return (
    <ul class="entries scroll">
      {notes.map((note, i) => (
        <li key={i}>{say(note)}</li>
      ))}
    </ul>
  );
}
