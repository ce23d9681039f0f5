// Tests a scraper in any language against the protocol, by running it a few times.
import { inBoth, type Message, say } from '../messages/text.ts';
import { judgeAnswers } from './check/answers.ts';
import { judgeDocs } from './check/docs.ts';
import { judgeFiles } from './check/files.ts';
import { type Rule, type RuleName, rules, type Verdicts } from './check/rules.ts';
import { sampleHost, serveSample } from './check/sample-site.ts';
import { runTrial, type Trial, type TrialPlan } from './check/trial.ts';
import type { Column } from './describe.ts';
import { describeExit, type Exit, type Program } from './launch.ts';

export interface CheckOptions {
  /** A sample page on loopback by default. */
  url?: string;
  /** The Parameters box, or what makes it from the pre-filled text. That text itself by default. */
  params?: string | ((prefilled: string) => string);
  signal?: AbortSignal;
}

export interface Finding extends Rule {
  rule: RuleName;
  verdict: 'kept' | 'broken' | 'untested';
  /** What broke the rule. */
  detail?: Message;
}

/** Runs the scraper once more, with these changes to the first run's job. */
type Retry = (changes: Partial<TrialPlan>) => Promise<Trial>;

const enoughRows = 200;
/** A run that has rows to judge is stopped sooner than one that has none yet. */
const patienceMs = { withRows: 5000, withoutRows: 20_000 };
const stopAtLatestMs = 1000;
/** Time to finish the page in hand. */
const lateRowsMs = 2000;
/** Windows pipes hold 4 KB. */
const quietBytes = 4096;

/** Whether a finding fails the check. Advice never does. */
export const isBreach = ({ verdict, source }: Finding): boolean => verdict === 'broken' && source !== 'advice';

export async function checkScraper(program: Program, { url, params, signal }: CheckOptions = {}): Promise<Finding[]> {
  const { verdicts, features } = await judgeAnswers(program, signal);
  const prefilled = features?.params ?? '';
  const sample = await serveSample();
  try {
    const plan: TrialPlan = {
      url: url || sample.url,
      params: typeof params === 'function' ? params(prefilled) : (params ?? prefilled),
      stopWhen: (rows, ms) => rows >= enoughRows || ms > (rows ? patienceMs.withRows : patienceMs.withoutRows),
      signal,
    };
    let tested = program;
    let first = await runTrial(tested, plan);
    if (!url && first.exit.stderr.includes('--allow-host')) {
      // A scraper made with the SDK rightly refuses loopback, where we put the sample page.
      tested = { ...program, words: [...program.words, '--allow-host', sampleHost] };
      first = await runTrial(tested, plan);
    }
    const retry: Retry = (changes) => runTrial(tested, { ...plan, ...changes });
    Object.assign(verdicts, judgeFirstRun(first, features?.columns));
    if (!verdicts.run) Object.assign(verdicts, await judgeOtherRuns(first, plan, retry));
    return findingsOf(verdicts);
  } finally {
    sample.close();
  }
}

function findingsOf(verdicts: Verdicts): Finding[] {
  return (Object.keys(rules) as RuleName[]).map((rule) => {
    const breach = verdicts[rule];
    const verdict = breach ? 'broken' : breach === false ? 'kept' : 'untested';
    return { rule, ...rules[rule], verdict, detail: breach ? inBoth((lang) => say(breach, lang)) : undefined };
  });
}

const failure = (exit: Exit): Message | false => !exit.killed && exit.code !== 0 && describeExit(exit);

function judgeFirstRun(trial: Trial, columns: Column[] | undefined): Verdicts {
  const docs = trial.files.flatMap((file) => file.docs);
  const bytes = trial.exit.printedBytes;
  return {
    // How it ends after a stop is another rule's affair.
    run: trial.rowsAfterStopMs === undefined && failure(trial.exit),
    rows: !docs.length && { en: 'It gave none.', ru: 'Строк нет.' },
    quiet: bytes > quietBytes && { en: `It printed ${bytes} bytes.`, ru: `Напечатано байт: ${bytes}.` },
    ...judgeFiles(trial),
    ...(docs.length > 0 && judgeDocs(docs, columns)),
  };
}

async function judgeOtherRuns(first: Trial, plan: TrialPlan, retry: Retry): Promise<Verdicts> {
  const briefly: Retry = (changes) =>
    retry({ stopWhen: (rows, ms) => rows > 0 || ms > patienceMs.withRows, abrupt: true, ...changes });
  // The stop is timed, so it has the machine to itself.
  const stop = first.exit.killed ? first : await retry({ stopWhen: (rows, ms) => rows > 0 || ms > stopAtLatestMs });
  const [limit, empty, percent, broken] = await Promise.all([
    first.rowCount > 1 ? overLimit(Math.min(first.rowCount - 1, 3), retry) : undefined,
    plan.params ? briefly({ params: '' }) : first,
    percentFailure(briefly),
    briefly({ configText: '{"url": ' }),
  ]);
  return {
    'stop-file': ignoredStop(stop),
    'maximum-rows': limit,
    'empty-params': hasStackTrace(empty.exit) && failure(empty.exit),
    'percent-sign': percent,
    'failure-exit': (broken.exit.code === 0 || !broken.exit.stderr) && {
      en: 'A configuration file that was cut short went unreported.',
      ru: 'Об оборванном файле конфигурации скрапер не сообщил.',
    },
  };
}

/** As Python, Node, Java and .NET print one. */
const hasStackTrace = ({ stderr }: Exit): boolean => /^Traceback|^[ \t]+at \S/m.test(stderr);

function ignoredStop({ exit, rowsAfterStopMs }: Trial): Message | false | undefined {
  if (rowsAfterStopMs === undefined) return undefined;
  if (!exit.killed && rowsAfterStopMs <= lateRowsMs) return failure(exit);
  return {
    en: 'It went on working after the stop file appeared.',
    ru: 'Скрапер продолжил работу после появления стоп-файла.',
  };
}

async function overLimit(maxRows: number, retry: Retry): Promise<Message | false> {
  const stopWhen = (rows: number, ms: number): boolean => rows > maxRows || ms > patienceMs.withoutRows;
  const { rowCount } = await retry({ maxRows, stopWhen, abrupt: true });
  return (
    rowCount > maxRows && {
      en: `With maximum_rows ${maxRows} it gave ${rowCount} rows.`,
      ru: `При maximum_rows ${maxRows} получено строк: ${rowCount}.`,
    }
  );
}

async function percentFailure(briefly: Retry): Promise<Message | false> {
  const withValue = async (value: string): Promise<Message | false> =>
    failure((await briefly({ params: `[DEFAULT]\nexclude = ${value}\n` })).exit);
  const failed = await withValue('100%');
  // A scraper may refuse the parameter itself, which is no fault of the sign.
  return failed && !(await withValue('100')) && failed;
}
