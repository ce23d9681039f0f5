// One process of a scraper: starting it, hearing how it ended, and ending it with everything that it started.
import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Message, UserError } from '../messages/text.ts';

/** A scraper as the host starts it. */
export interface Program {
  words: string[];
  /** Where it starts. The current folder by default. */
  folder?: string;
}

export interface Exit {
  /** The exit code, or the signal's name. */
  code: number | string;
  /** Whether the host had to end it. */
  killed: boolean;
  /** The end of what it wrote to each pipe. */
  stdout: string;
  stderr: string;
  /** All that it wrote to both pipes. */
  printedBytes: number;
}

export interface Launched {
  /** Rejects with a `UserError` if the program could not start. */
  exit: Promise<Exit>;
  isRunning(): boolean;
  /** Calls `look` again and again while the scraper runs, and once more after it has ended. */
  poll(look: () => Promise<void> | void): Promise<Exit>;
  /** Ends the whole process tree. */
  kill(): void;
}

const onWindows = process.platform === 'win32';
const pollMs = 25;
const keptBytes = 8192;
/** A process that the scraper left behind may hold its pipes open for ever. */
const pipeWaitMs = 500;

export function launch(program: Program, args: string[], env?: NodeJS.ProcessEnv): Launched {
  const [file = '', ...words] = program.words;
  let child: ChildProcess | undefined;
  let killed = false;
  const isRunning = (): boolean => child?.exitCode === null && !child.signalCode;

  async function run(): Promise<Exit> {
    child = spawn(file, [...words, ...args], {
      cwd: program.folder,
      env: { ...process.env, ...env },
      stdio: ['ignore', 'pipe', 'pipe'],
      // Its own process group, or on Windows its own console: Ctrl+C must reach it as the stop file, not as a signal.
      detached: !onWindows,
      windowsHide: true,
    });
    return { ...(await hearOut(child)), killed };
  }

  const exit = run().catch((error) => Promise.reject(new UserError(whyNotStarted(file, error))));
  return {
    exit,
    isRunning,
    poll: (look) => pollUntil(exit, look),
    kill() {
      if (killed || !child?.pid || !isRunning()) return;
      killed = true;
      killTree(child.pid);
    },
  };
}

async function hearOut(child: ChildProcess): Promise<Omit<Exit, 'killed'>> {
  let printedBytes = 0;
  const tails = [child.stdout, child.stderr].map((pipe) => {
    let tail = Buffer.alloc(0);
    pipe?.on('data', (bytes: Buffer) => {
      printedBytes += bytes.length;
      tail = Buffer.concat([tail, bytes]).subarray(-keptBytes);
    });
    return () => {
      pipe?.destroy();
      return tail.toString().trim();
    };
  });
  const closed = new Promise((resolve) => child.on('close', resolve));
  const [code, signal] = await once(child, 'exit');
  // Whatever it left running goes with it.
  if (child.pid && !onWindows) killQuietly(-child.pid);
  await Promise.race([closed, sleep(pipeWaitMs, undefined, { ref: false })]);
  const [stdout = '', stderr = ''] = tails.map((finish) => finish());
  return { code: code ?? signal, stdout, stderr, printedBytes };
}

async function pollUntil(exit: Promise<Exit>, look: () => Promise<void> | void): Promise<Exit> {
  let ended = false;
  let wake = (): void => {};
  const onEnd = (): void => {
    ended = true;
    wake();
  };
  exit.then(onEnd, onEnd);
  while (!ended) {
    await new Promise<void>((resolve) => {
      wake = resolve;
      setTimeout(resolve, pollMs).unref();
    });
    if (!ended) await look();
  }
  await look();
  return exit;
}

/** Says that a scraper failed, in its own words if it left any. */
export function describeExit({ code, stderr }: Exit): Message {
  const words = stderr ? `: ${stderr}` : '.';
  return {
    en: `The scraper failed (exit code ${code})${words}`,
    ru: `Скрапер завершился с ошибкой (код ${code})${words}`,
  };
}

function whyNotStarted(file: string, error: NodeJS.ErrnoException): Message {
  if (onWindows && /\.(cmd|bat)$/i.test(file)) {
    return {
      en: `"${file}" is a batch file, which needs a shell. Name the interpreter and the script instead.`,
      ru: `«${file}» — пакетный файл, для него нужна оболочка. Укажите вместо него интерпретатор и скрипт.`,
    };
  }
  if (error.code === 'ENOENT') {
    return {
      en: `The program "${file}" was not found. A path with spaces needs double quotes.`,
      ru: `Программа «${file}» не найдена. Путь с пробелами нужно взять в двойные кавычки.`,
    };
  }
  return {
    en: `Can't start "${file}" (${error.code}). Put a script's interpreter, such as node or python, before it.`,
    ru: `Не удалось запустить «${file}» (${error.code}). Перед скриптом укажите интерпретатор, например node или python.`,
  };
}

function killTree(root: number): void {
  if (onWindows) {
    execFile('taskkill', ['/pid', String(root), '/T', '/F'], { windowsHide: true }, () => killQuietly(root));
    return;
  }
  // The group is not enough: a browser starts a group of its own. Where `ps` is missing, the group is all we know.
  execFile('ps', ['-A', '-o', 'ppid=', '-o', 'pid='], (_, listing) => {
    const pairs = listing.split('\n').map((line) => line.trim().split(/\s+/).map(Number));
    const tree = new Set([root]);
    for (const member of tree) for (const [parent, pid] of pairs) if (parent === member && pid) tree.add(pid);
    for (const pid of [-root, ...tree]) killQuietly(pid);
  });
}

function killQuietly(pid: number): void {
  try {
    process.kill(pid, 'SIGKILL');
  } catch {
    // It has ended already.
  }
}
