import { runCommand } from './command.ts';
import type { Params, Sections } from './params.ts';
import type { Columns, Definition, Scraper } from './types.ts';

type None = Record<never, never>;
/** The one column that every scraper has. An empty type would let rows name any column. */
type OnlyError = { Error: 'string' };

/** Declares a scraper. Its columns and parameters give the types of its handlers. */
export function defineScraper<
  const C extends Columns = OnlyError,
  const P extends Params = None,
  const S extends Sections = None,
>(definition: Definition<C, P, S>): Scraper<C, P, S> {
  return { definition, main: () => void runCommand(untyped(definition), process.argv.slice(2)) };
}

/** Inside the SDK, declarations are checked at run time instead. */
export const untyped = <C extends Columns, P extends Params, S extends Sections>(
  definition: Definition<C, P, S>,
): Definition => definition as unknown as Definition;
