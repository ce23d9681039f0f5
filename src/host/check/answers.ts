// The rules about the command and the two flag calls.
import { isUtf8 } from 'node:buffer';
import { existsSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { explain, type Message } from '../../messages/text.ts';
import { columnTypes, type Features } from '../../protocol/types.ts';
import { callFlag, type FlagAnswer, parseFeatures } from '../describe.ts';
import { describeExit, type Program } from '../launch.ts';
import type { Verdicts } from './rules.ts';

const slowAnswerMs = 3000;

export const notUtf8: Message = { en: 'It is not in UTF-8.', ru: 'Кодировка не UTF-8.' };

export async function judgeAnswers(
  program: Program,
  signal?: AbortSignal,
): Promise<{ verdicts: Verdicts; features?: Features }> {
  const [help, answer] = await Promise.all([
    callFlag(program, '--help', signal),
    callFlag(program, '--features', signal),
  ]);
  const verdicts: Verdicts = {
    'absolute-paths': relativePath(program),
    'flag-calls': poorAnswer('--help', help) || poorAnswer('--features', answer),
  };
  if (help.bytes.length) verdicts['help-file'] = badFile(help);
  try {
    const features = parseFeatures(answer.bytes);
    if (answer.bytes.length) {
      verdicts['features-file'] = badFile(answer) || badName(features);
      verdicts['known-types'] = unknownType(features);
    } else if (answer.exit.stdout.includes('"columns"')) {
      verdicts['features-file'] = {
        en: 'They were printed, and the file stayed empty.',
        ru: 'Они выведены на экран, а файл остался пустым.',
      };
    }
    return { verdicts, features };
  } catch (error) {
    return { verdicts: { ...verdicts, 'features-file': explain(error) } };
  }
}

function relativePath({ words, folder = '' }: Program): Message | false {
  const path = words.find((word) => /[./\\]/.test(word) && !isAbsolute(word) && existsSync(resolve(folder, word)));
  return path !== undefined && { en: `${path} is a relative path.`, ru: `${path} — относительный путь.` };
}

function poorAnswer(flag: string, { bytes, tookMs }: FlagAnswer): Message | false {
  const seconds = Math.round(tookMs / 1000);
  if (tookMs > slowAnswerMs) return { en: `${flag} took ${seconds} s.`, ru: `Вызов ${flag} занял ${seconds} с.` };
  return (
    !bytes.length && {
      en: `${flag} left its file empty, which is allowed.`,
      ru: `Вызов ${flag} оставил файл пустым; это допустимо.`,
    }
  );
}

function badFile({ bytes, exit }: FlagAnswer): Message | false {
  return isUtf8(bytes) ? exit.code !== 0 && describeExit(exit) : notUtf8;
}

function badName({ columns }: Features): Message | false {
  const names = columns.map(({ name }) => name);
  const bad = names.find((name, index) => !name.trim() || names.indexOf(name) < index);
  return (
    bad !== undefined && {
      en: `The column name "${bad}" is empty or repeated.`,
      ru: `Имя колонки «${bad}» пустое или повторяется.`,
    }
  );
}

function unknownType({ columns }: Features): Message | false {
  const known: string[] = Object.values(columnTypes);
  const odd = columns.find(({ type }) => !known.includes(type));
  return (
    odd !== undefined && {
      en: `"${odd.name}" has the type ${odd.type}.`,
      ru: `У колонки «${odd.name}» тип ${odd.type}.`,
    }
  );
}
