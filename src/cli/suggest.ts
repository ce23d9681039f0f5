// `polyscrape suggest`: prints a recipe for a list or a table.
import type { Lang } from '../messages/text.ts';
import { fetchSource, suggestFor } from '../workbench/open-page.ts';
import { type ParamsOptions, paramsFrom } from './params.ts';
import { onInterrupt, printable } from './terminal.ts';

export async function suggest(url: string, options: ParamsOptions & { flags: string[]; lang: Lang }): Promise<void> {
  const params = paramsFrom(options)('');
  const interrupted = new AbortController();
  const release = onInterrupt(() => interrupted.abort());
  const source = await fetchSource({ ...options, url, params, isCard: false, signal: interrupted.signal }).finally(
    release,
  );
  // The given parameters may hold a password, so only the recipe is printed.
  process.stdout.write(printable(suggestFor(source, '')));
}
