import { useEffect, useState } from 'preact/hooks';
import { explain, type Message } from '../../messages/text.ts';

/** State that outlasts a reload. */
export function useStored<T extends string>(storage: Storage, key: string, initial: T): [T, (value: T) => void] {
  const [value, setValue] = useState((storage.getItem(key) as T | null) ?? initial);
  return [
    value,
    (next) => {
      storage.setItem(key, next);
      setValue(next);
    },
  ];
}

export interface Work {
  busy: boolean;
  error?: Message;
  /** Does `job`, and keeps what it throws to be shown. */
  start(job: () => Promise<unknown>): void;
}

export function useWork(): Work {
  const [state, setState] = useState<Omit<Work, 'start'>>({ busy: false });
  const start = (job: () => Promise<unknown>): void => {
    setState({ busy: true });
    job().then(
      () => setState({ busy: false }),
      (error) => setState({ busy: false, error: explain(error) }),
    );
  };
  return { ...state, start };
}

/** Long enough to let a burst of keys pass, and too short to be seen. */
const settleMs = 25;

/** The answer to the latest question. The earlier answer stays until the new one comes. */
export function useAnswer<T>(ask: () => Promise<T> | undefined, inputs: unknown[]): { value?: T; error?: Message } {
  const [answer, setAnswer] = useState<{ value?: T; error?: Message }>({});
  useEffect(() => {
    let latest = true;
    const timer = setTimeout(async () => {
      const next = await Promise.resolve(ask()).then(
        (value) => ({ value }),
        (error) => ({ error: explain(error) }),
      );
      if (latest) setAnswer(next);
    }, settleMs);
    return () => {
      latest = false;
      clearTimeout(timer);
    };
  }, inputs);
  return answer;
}
