import type { NetSettings } from '../net/types.ts';
import { readBytes } from '../protocol/text-file.ts';
import type { Flags } from './flags.ts';

/** What the administrator's flags say about the network. The proxy comes from the configuration. */
export async function netSettings(flags: Flags): Promise<NetSettings> {
  const ca: string[] = [];
  for (const file of flags.ca ?? []) {
    const { readCertificates } = await import('../net/certificates.ts');
    ca.push(...readCertificates(readBytes(file, { en: 'The file of --ca', ru: 'Файл из флага --ca' }), file));
  }
  return { allowPrivate: flags['allow-private'] ?? false, allowHosts: flags['allow-host'] ?? [], ca, noProxy: [] };
}
