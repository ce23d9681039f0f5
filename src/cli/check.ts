// `polyscrape check`: prints each rule's verdict, and how to mend what is broken.
import { sources } from '../host/check/rules.ts';
import { checkScraper, type Finding, isBreach } from '../host/check.ts';
import { splitCommand } from '../host/command.ts';
import type { Lang, Message } from '../messages/text.ts';
import { type ParamsOptions, paramsFrom } from './params.ts';
import { marks, onInterrupt, paint, printable, showProgress } from './terminal.ts';

export async function check(command: string, options: ParamsOptions & { url?: string; lang: Lang }): Promise<void> {
  const { url, lang } = options;
  const [words, params] = [splitCommand(command), paramsFrom(options)];
  const interrupted = new AbortController();
  const release = onInterrupt(() => interrupted.abort());
  const clearProgress = showProgress(() => ({ en: 'Checking…', ru: 'Идёт проверка…' })[lang]);
  const findings = await checkScraper({ words }, { url, params, signal: interrupted.signal }).finally(() => {
    clearProgress();
    release();
  });
  for (const finding of findings) console.log(describe(finding, lang));
  console.log(`\n${conclusion(findings)[lang]}`);
  if (findings.some(isBreach)) process.exitCode = 1;
}

function describe(finding: Finding, lang: Lang): string {
  const { rule, source, title, mend, verdict, detail } = finding;
  const mark = { kept: marks.ok, untested: marks.skip, broken: isBreach(finding) ? marks.fail : marks.warn };
  const lines = [`${mark[verdict]}  ${rule.padEnd(17)} ${title[lang]} ${paint('dim', `(${sources[source][lang]})`)}`];
  if (detail) lines.push(printable(detail[lang]));
  if (verdict === 'broken') lines.push(`→ ${mend[lang]}`);
  return lines.join('\n').replaceAll('\n', '\n        ');
}

function conclusion(findings: Finding[]): Message {
  const broken = findings
    .filter(isBreach)
    .map(({ rule }) => rule)
    .join(', ');
  if (broken) return { en: `Broken rules: ${broken}.`, ru: `Нарушены правила: ${broken}.` };
  return findings.some(({ rule, verdict }) => rule === 'rows' && verdict !== 'kept')
    ? {
        en: 'Nothing is broken so far, but there were no rows to test. Give --url an address that the scraper reads.',
        ru: 'Нарушений пока нет, но строк для проверки не было. Укажите в --url адрес, который скрапер умеет читать.',
      }
    : { en: 'The scraper follows the protocol.', ru: 'Скрапер соблюдает протокол.' };
}
