// Runs inside the page, before its own scripts. It is sent as source text, so it may use nothing from outside itself.

/**
 * What may still change a page: `work` is a first request or a short timer, `routine` is polling, a clock or an
 * animation, and `later` is a long timer.
 */
export type Waiting = 'nothing' | 'later' | 'routine' | 'work';

export interface Watch {
  /** The document, and the shadow roots that scripts have attached. */
  roots(): (Document | ShadowRoot)[];
  nextFrame(): Promise<void>;
  /** Waits a few frames for the tree to stop changing, then says what else may change it. */
  calm(): Promise<Waiting>;
  /** Counts changes of the tree. */
  changes(): number;
  /** After a scroll or a click, every timer counts as new. */
  startOver(): void;
  /** Stills the page, which stays in its tab until the next one comes. */
  stop(): void;
}

export function watchPage(): Watch {
  const shortTimerMs = 3000;
  const longTimerMs = 10_000;
  const firingsOfRoutine = 2;
  const calmFrames = 2;
  const restlessFrames = 8;

  const page: Window = window;
  const { setTimeout, setInterval, clearTimeout, requestAnimationFrame } = page;
  const timers = new Map<number, { kind: string; delayMs: number }>();
  const firings = new Map<string, number>();
  const shadowRoots: ShadowRoot[] = [];
  let changes = 0;
  let listens = false;
  let stopped = false;

  const observer = new MutationObserver(() => changes++);
  const observe = (root: Node): void => observer.observe(root, { childList: true, characterData: true, subtree: true });
  observe(document);

  const { attachShadow } = Element.prototype;
  Element.prototype.attachShadow = function (init): ShadowRoot {
    const root = attachShadow.call(this, { ...init, mode: 'open' });
    shadowRoots.push(root);
    observe(root);
    return root;
  };

  function watched(start: Window['setTimeout'], repeats: boolean): Window['setTimeout'] {
    return (handler, delay, ...args) => {
      if (stopped) return 0;
      const delayMs = Number(delay) || 0;
      const kind = String(handler).slice(0, 200);
      const fire = (): void => {
        if (!repeats) timers.delete(id);
        firings.set(kind, (firings.get(kind) ?? 0) + 1);
        if (typeof handler === 'function') handler.apply(page, args);
        else start(handler);
      };
      const id = start(fire, delayMs);
      timers.set(id, { kind, delayMs });
      // An interval is waited for only until its first tick.
      if (repeats && !firings.has(kind)) firings.set(kind, firingsOfRoutine - 1);
      return id;
    };
  }
  page.setTimeout = watched(setTimeout, false);
  page.setInterval = watched(setInterval, true);
  page.clearTimeout = page.clearInterval = (id): void => {
    timers.delete(id as number);
    clearTimeout(id);
  };

  // Their messages may come at any time.
  for (const name of ['WebSocket', 'Worker'] as const) {
    const construct = (target: typeof Worker, args: unknown[], newTarget: () => void): object => {
      listens = true;
      return Reflect.construct(target, args, newTarget);
    };
    Object.assign(window, { [name]: new Proxy(window[name], { construct }) });
  }

  function waiting(): Waiting {
    if (document.readyState !== 'complete') return 'work';
    const all = [...timers.values()];
    const short = all.filter(({ delayMs }) => delayMs <= shortTimerMs);
    if (short.some(({ kind }) => (firings.get(kind) ?? 0) < firingsOfRoutine)) return 'work';
    if (short.length || listens) return 'routine';
    return all.some(({ delayMs }) => delayMs <= longTimerMs) ? 'later' : 'nothing';
  }

  /** Ends after the frame's own callbacks, where frameworks run effects and observers report. */
  function nextFrame(): Promise<void> {
    return new Promise((resolve) => {
      const withoutFrames = setTimeout(resolve, 250);
      requestAnimationFrame(() => {
        clearTimeout(withoutFrames);
        setTimeout(resolve);
      });
    });
  }

  return {
    roots: () => [document, ...shadowRoots.filter((root) => root.isConnected)],
    nextFrame,
    changes: () => changes,
    startOver: () => firings.clear(),
    async calm() {
      let stillFrames = 0;
      for (let frame = 0; frame < restlessFrames && stillFrames < calmFrames; frame++) {
        const before = changes;
        await nextFrame();
        stillFrames = changes === before ? stillFrames + 1 : 0;
      }
      const state = waiting();
      return stillFrames < calmFrames && state !== 'work' ? 'routine' : state;
    },
    stop() {
      stopped = true;
      for (const id of timers.keys()) clearTimeout(id);
      page.requestAnimationFrame = (): number => 0;
      page.stop();
    },
  };
}
