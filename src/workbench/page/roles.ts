// What a click on the page can be made to mean.
import type { Message } from '../../messages/text.ts';
import type { Role } from '../suggest/point.ts';
import type { Choice } from './controls.tsx';

const roles: Record<Role, { label: Message; hint: Message; onCard?: true }> = {
  auto: {
    label: { en: 'Auto', ru: 'Авто' },
    hint: { en: 'Click values, then the pager.', ru: 'Щёлкайте значения, затем «Далее».' },
    onCard: true,
  },
  each: {
    label: { en: 'Item', ru: 'Элемент' },
    hint: { en: 'Click one item of the list.', ru: 'Щёлкните один элемент списка.' },
  },
  column: { label: { en: 'Column', ru: 'Колонка' }, hint: { en: 'Click a value.', ru: 'Щёлкните значение.' } },
  title: {
    label: { en: 'Title', ru: 'Заголовок' },
    hint: { en: "Click the row's title.", ru: 'Щёлкните заголовок строки.' },
    onCard: true,
  },
  text: {
    label: { en: 'Text', ru: 'Текст' },
    hint: { en: "Click the row's text.", ru: 'Щёлкните текст строки.' },
    onCard: true,
  },
  open: {
    label: { en: 'Link', ru: 'Ссылка' },
    hint: { en: "Click the link to the item's card.", ru: 'Щёлкните ссылку на карточку.' },
  },
  next: {
    label: { en: 'Pager', ru: 'Далее' },
    hint: { en: 'Click the link to the next page.', ru: 'Щёлкните ссылку на следующую страницу.' },
  },
};

export function roleChoices(isCard: boolean): Choice<Role>[] {
  const fitting = Object.entries(roles).filter(([, { onCard }]) => onCard || !isCard);
  return fitting.map(([value, { label }]) => ({ value: value as Role, label }));
}

export function hintFor(role: Role, { isCard, hasItem }: { isCard: boolean; hasItem: boolean }): Message {
  if (role !== 'auto') return roles[role].hint;
  return roles[isCard ? 'column' : hasItem ? 'auto' : 'each'].hint;
}
