import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { type Lang, type Message, say } from '../../messages/text.ts';

export const Language = createContext<Lang>('en');

export const useLang = (): Lang => useContext(Language);

/** Picks the reader's language from a message. */
export function useSay(): (message: Message | string) => string {
  const lang = useLang();
  return (message) => say(message, lang);
}

/** A count and its noun: `forms` are the English singular and plural, and the Russian for 1, 2 and 5. */
export function counted(count: number, forms: { en: [string, string]; ru: [string, string, string] }): Message {
  const russian = ['one', 'few', 'many'].indexOf(new Intl.PluralRules('ru').select(count));
  return {
    en: `${count.toLocaleString('en')} ${forms.en[count === 1 ? 0 : 1]}`,
    ru: `${count.toLocaleString('ru')} ${forms.ru[russian]}`,
  };
}
