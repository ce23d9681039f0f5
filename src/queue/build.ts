import { readFileSync } from 'node:fs';
import packageJson from '../../package.json' with { type: 'json' };
import type { Message } from '../messages/text.ts';
import { type Build, pack } from './wire.ts';

/** The names of a bundle's chunks hold their own hashes, so its first file speaks for all of it. */
export function thisBuild(): Build {
  const script = readFileSync(process.argv[1] ?? '', 'latin1');
  // Copying to Windows may change line ends.
  const hash = process.getBuiltinModule('node:crypto').hash('sha256', script.replaceAll('\r', '')).slice(0, 12);
  return { version: packageJson.version, hash, packing: pack(null).readUInt8(1) };
}

/** Why a worker can't serve a run, if it can't. */
export function mismatch(worker: Build, run: Build): Message | undefined {
  if (worker.version !== run.version) {
    return {
      en: `the worker has polyscrape ${worker.version} and the run has ${run.version}; install the same version on both`,
      ru: `у обработчика polyscrape ${worker.version}, а у запуска ${run.version}; установите одну и ту же версию`,
    };
  }
  if (worker.hash !== run.hash) {
    return {
      en: `the worker is another scraper, or another version of it (${worker.hash}, not ${run.hash}); start a copy of the run's own file with --worker`,
      ru: `обработчик — это другой скрапер или другая его версия (${worker.hash} вместо ${run.hash}); запустите копию того же файла с флагом --worker`,
    };
  }
  if (worker.packing === run.packing) return undefined;
  return {
    en: "the two versions of Node.js can't read each other's data; install the same version on both",
    ru: 'форматы данных у двух версий Node.js несовместимы; установите одну и ту же версию',
  };
}
