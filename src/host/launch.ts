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
  /** The end of what it wrote to standard error. */
  stderr: string;
  /** All that it wrote to both pipes. */
  printedBytes: number;
}

export interface Launched {
  /** Rejects with a `UserError` if the program could not start. */
  exit: Promise<Exit>;
  /** Calls `look` again and again while the scraper runs, and once more after it has ended. */
  poll(look: () => Promise<void> | void): Promise<Exit>;
  /** Ends the whole process tree. */
  kill(): void;
}

const onWindows = process.platform === 'win32';
const pollMs = 25;
const keptStderrBytes = 8192;
/** A process that the scraper left behind may hold its pipes open for ever. */
const pipeWaitMs = 500;

export function launch(program: Program, args: string[], env?: NodeJS.ProcessEnv): Launched {
  const [file = '', ...words] = program.words;
  let child: ChildProcess | undefined;
  let killed = false;

  async function run(): Promise<Exit> {
    child = spawn(file, [...words, ...args], {
      cwd: program.folder,
      env: { ...process.env, ...env },
      stdio: ['ignore', 'pipe', 'pipe'],
      // Its own process group, or on Windows its own console: Ctrl+C must reach it as the stop file, not as a signal.
      detached: !onWindows,
      windowsHide: true,
    });
    let stderr = Buffer.alloc(0);
    let printedBytes = 0;
    for (const pipe of [child.stdout, child.stderr])
      pipe?.on('data', (bytes: Buffer) => (printedBytes += bytes.length));
    child.stderr?.on('data', (bytes: Buffer) => (stderr = Buffer.concat([stderr, bytes]).subarray(-keptStderrBytes)));
    const closed = new Promise((resolve) => child?.on('close', resolve));

    const [code, signal] = await once(child, 'exit');
    if (child.pid && !onWindows) killQuietly(-child.pid);
    await Promise.race([closed, sleep(pipeWaitMs, undefined, { ref: false })]);
    child.stdout?.destroy();
    child.stderr?.destroy();
    return { code: code ?? signal, killed, stderr: stderr.toString().trim(), printedBytes };
  }

  const exit = run().catch((error) => Promise.reject(new UserError(whyNotStarted(file, error))));
  return {
    exit,
    poll: (look) => pollUntil(exit, look),
    kill() {
      if (killed || !child?.pid || child.exitCode !== null || child.signalCode) return;
      killed = true;
      killTree(child.pid);
    },
  };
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
