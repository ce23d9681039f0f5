// A scraper's command line: the host's three calls. Only a run loads the engine.
import { explain, UserError } from '../messages/text.ts';
import { oneLine } from '../protocol/one-line.ts';
import { answerFeatures, answerHelp } from './describe.ts';
import { chosenLang, readFlags } from './flags.ts';
import { readRegistered } from './registration.ts';
import type { Definition } from './types.ts';

export async function runCommand(definition: Definition, args: string[]): Promise<void> {
  const { workerData } = process.getBuiltinModule('node:worker_threads');
  if (workerData?.polyscrapePlan)
    return (await import('./thread.ts')).serveThread(definition, workerData.polyscrapePlan);

  const lang = chosenLang(args);
  try {
    const flags = readFlags(args);
    const [file, extra] = flags.files;
    if (flags.help) return answerHelp(definition, lang, file);
    if (flags.worker) return await (await import('./worker.ts')).work(definition, flags, lang);
    if (!file || extra) {
      throw new UserError({
        en: `Expected one FILE, but got ${flags.files.length}. Quote paths with spaces; --help shows the usage.`,
        ru: `Нужен один ФАЙЛ, а указано ${flags.files.length}. Пути с пробелами берите в кавычки; справка: --help.`,
      });
    }
    const registered = await readRegistered(flags, lang);
    if (flags.features) return answerFeatures(definition, registered, file);
    await (await import('./run.ts')).run(definition, registered, flags, file);
  } catch (error) {
    console.error(oneLine(explain(error)[lang]));
    process.exit(1);
  }
}
