// What the three views share: the node's three boxes, the registry, and the latest run.
import { useEffect, useState } from 'preact/hooks';
import type { Registration } from '../../host/registry.ts';
import { explain, type Lang, type Message } from '../../messages/text.ts';
import type { Vocabulary } from '../parameters.ts';
import type { Status } from '../shown-run.ts';
import { call } from './client.ts';
import { useAnswer, useStored, useWork } from './hooks.ts';

export type View = 'try' | 'point' | 'scrapers';

export interface Workspace {
  view: View;
  show(view: View): void;
  urls: string;
  setUrls(urls: string): void;
  /** The ready scraper's parameters. */
  params: string;
  setParams(params: string): void;
  vocabulary?: Vocabulary;
  /** A registered name, or empty for the ready scraper. */
  scraper: string;
  setScraper(name: string): void;
  scrapers: Registration[];
  registryError?: Message;
  rereadRegistry(): void;
  run: RunState;
}

export interface RunState {
  id?: string;
  status?: Status;
  error?: Message;
  running: boolean;
  /** Asks for the status again, after the run has ended. */
  refresh(): void;
  start(request: { scraper: string; urls: string; params: string; maxRows: number }): void;
}

const pollMs = 150;

export function useWorkspace(lang: Lang): Workspace {
  // Parameters may hold a password, so they last no longer than the tab.
  const [view, show] = useStored<View>(sessionStorage, 'view', 'try');
  const [urls, setUrls] = useStored<string>(sessionStorage, 'urls', '');
  const [params, setParams] = useStored<string>(sessionStorage, 'params', '');
  const [chosen, setScraper] = useState('');
  const [reading, setReading] = useState(0);
  const { value: vocabulary } = useAnswer(() => call('vocabulary', {}), []);
  const { value: scrapers = [], error: registryError } = useAnswer(() => call('scrapers', {}), [reading, view]);
  return {
    ...{ view, show, urls, setUrls, params, setParams, vocabulary, setScraper, scrapers, registryError },
    scraper: scrapers.some(({ name }) => name === chosen) ? chosen : '',
    rereadRegistry: () => setReading((count) => count + 1),
    run: useRun(lang),
  };
}

function useRun(lang: Lang): RunState {
  const [id, setId] = useStored<string>(sessionStorage, 'run', '');
  const [seen, setSeen] = useState<{ id?: string; status?: Status; error?: Message }>({});
  const [round, setRound] = useState(0);
  const starting = useWork();
  const { status, error } = seen.id === id ? seen : {};

  useEffect(() => {
    let watching = Boolean(id);
    const watch = async (): Promise<void> => {
      while (watching) {
        const status = await call('status', { id });
        if (watching) setSeen({ id, status });
        if (status.ending) return;
        await new Promise((resolve) => setTimeout(resolve, pollMs));
      }
    };
    watch().catch((error) => watching && setSeen({ id, error: explain(error) }));
    return () => {
      watching = false;
    };
  }, [id, round]);

  return {
    id,
    status,
    error: starting.error ?? error ?? status?.ending?.error,
    running: starting.busy || Boolean(id && !error && !status?.ending),
    refresh: () => setRound((count) => count + 1),
    start: (request) => starting.start(async () => setId(await call('run', { ...request, lang, insteadOf: id }))),
  };
}
