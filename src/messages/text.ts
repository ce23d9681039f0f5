export type Lang = 'en' | 'ru';

/** Something said to a person, in both languages. The language is picked only where it is shown. */
export type Message = Record<Lang, string>;

/** A plain string reads the same in both languages. */
export function say(message: Message | string, lang: Lang): string {
  return typeof message === 'string' ? message : message[lang];
}

/** Builds a message in both languages from parts that are messages themselves. */
export function inBoth(write: (lang: Lang) => string): Message {
  return { en: write('en'), ru: write('ru') };
}

export function systemLang(): Lang {
  const { LC_ALL, LC_MESSAGES, LANG } = process.env;
  // Windows has no such variables. `Intl` knows its locale, but is slow to start.
  const locale = LC_ALL || LC_MESSAGES || LANG || (process.platform === 'linux' ? '' : defaultLocale());
  return locale.toLowerCase().startsWith('ru') ? 'ru' : 'en';
}

const defaultLocale = (): string => new Intl.Collator().resolvedOptions().locale;

/** A mistake that the user can mend. It ends the command with one line and no stack trace. */
export class UserError extends Error {
  readonly text: Message;

  constructor(text: Message) {
    super(text.en);
    this.text = text;
  }
}

/** What to tell a person about anything that was thrown. */
export function explain(error: unknown): Message {
  return error instanceof UserError
    ? error.text
    : inBoth(() => (error instanceof Error ? error.message : String(error)));
}
