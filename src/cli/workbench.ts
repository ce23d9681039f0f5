// `polyscrape workbench`: serves the page until it is interrupted.
import { readFlags } from '../sdk/flags.ts';
import { serveWorkbench, type WorkbenchOptions } from '../workbench/server.ts';
import { onInterrupt } from './terminal.ts';

export async function workbench(options: WorkbenchOptions): Promise<void> {
  // A mistake in a flag is named now, not at the first run.
  readFlags(options.flags);
  // Every scraper that we start inherits this, so that no try uses up what `only_new` would give the node.
  process.env.POLYSCRAPE_STATE_READ_ONLY = '1';
  const { url, close } = await serveWorkbench(options);
  const release = onInterrupt(() => {
    release();
    void close();
  });
  const invitation = {
    en: 'Open this address in a browser on this computer. Ctrl+C stops the workbench.',
    ru: 'Откройте этот адрес в браузере на этом компьютере. Ctrl+C останавливает мастерскую.',
  };
  console.log(`${invitation[options.lang]}\n${url}`);
}
