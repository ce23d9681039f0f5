import { closest } from 'fastest-levenshtein';
import type { Message } from './text.ts';

/** The choice that is spelled most like `word`, ignoring case. */
export function nearest(word: string, choices: readonly string[]): string | undefined {
  const lowered = choices.map((choice) => choice.toLowerCase());
  return choices[lowered.indexOf(closest(word.slice(0, 100).toLowerCase(), lowered))];
}

/** A sentence to append to an error, with its leading space. Empty when there is nothing to choose from. */
export function didYouMean(word: string, choices: readonly string[]): Message {
  const choice = nearest(word, choices);
  return choice
    ? { en: ` Did you mean "${choice}"?`, ru: ` Возможно, имелось в виду «${choice}».` }
    : { en: '', ru: '' };
}
