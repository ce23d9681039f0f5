// Colours and completion for parameters. Mistakes are the server's to find, with the reader that a run uses.
import type { Completion, CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import { tags } from '@lezer/highlight';
import { type Lang, say } from '../../messages/text.ts';
import type { Vocabulary, Word } from '../parameters.ts';

export const iniSyntax = [
  StreamLanguage.define({
    languageData: { commentTokens: { line: '#' } },
    token(stream) {
      if (stream.sol() && stream.match(/^\s*[#;].*/)) return 'comment';
      if (stream.sol() && stream.match(/^\[.*/)) return 'heading';
      if (stream.sol() && stream.match(/^\S[^=:]*/)) return 'propertyName';
      stream.skipToEnd();
      return null;
    },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.comment, class: 'code-comment' },
      { tag: tags.heading, class: 'code-section' },
      { tag: tags.propertyName, class: 'code-name' },
    ]),
  ),
];

/** Offers sections after `[`, the section's keys at the start of a line, and a key's choices after `=`. */
export function completions(
  vocabulary: Vocabulary,
  lang: Lang,
): (context: CompletionContext) => CompletionResult | null {
  const option = ({ name, help }: Word, apply: string): Completion => ({
    label: name,
    apply,
    info: help && say(help, lang),
  });
  const named = <T extends Word>(words: T[], name = ''): T | undefined =>
    words.find((word) => word.name.toLowerCase() === name.toLowerCase());

  return ({ state, pos, explicit }) => {
    const line = state.doc.lineAt(pos);
    const typed = line.text.slice(0, pos - line.from);
    const from = pos - (/\w*$/.exec(typed)?.[0].length ?? 0);
    if (/^\[\w*$/.test(typed)) {
      const closing = line.text.includes(']') ? '' : ']';
      return { from, options: vocabulary.map((kind) => option(kind, kind.name + (kind.named ? ' ' : closing))) };
    }
    const heading = [...state.sliceDoc(0, line.from).matchAll(/^\[\s*(\w+)/gm)].at(-1)?.[1];
    const keys = named(vocabulary, heading ?? 'default')?.keys ?? [];
    if (/^\w+$/.test(typed) || (explicit && !typed)) {
      const sign = /[=:]/.test(line.text) ? '' : ' = ';
      return { from, options: keys.map((key) => option(key, key.name + sign)) };
    }
    const values = named(keys, /^(\w+)\s*[=:][\w\s,]*$/.exec(typed)?.[1])?.values;
    // A value that is already whole is not offered, so that Enter starts the next line.
    if (!values || values.includes(typed.slice(from - line.from))) return null;
    return { from, options: values.map((label) => ({ label })) };
  };
}
