#!/usr/bin/env node
import { buildProgram } from './cli/commands.ts';
import { printable } from './cli/terminal.ts';
import { explain } from './messages/text.ts';
import { chosenLang } from './sdk/flags.ts';

const args = process.argv.slice(2);
const lang = chosenLang(args);

// `polyscrape list | head` closes the pipe early, and a closed terminal must not keep a run from saving its rows.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

try {
  await buildProgram(lang).parseAsync(args, { from: 'user' });
} catch (error) {
  console.error(printable(explain(error)[lang]));
  process.exitCode = 1;
}
