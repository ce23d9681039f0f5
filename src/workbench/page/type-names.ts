import type { Message } from '../../messages/text.ts';
import { type ColumnType, columnTypes } from '../../protocol/types.ts';

const names: Record<ColumnType, Message> = {
  string: { en: 'string', ru: 'строка' },
  text: { en: 'text', ru: 'текст' },
  number: { en: 'number', ru: 'число' },
  integer: { en: 'integer', ru: 'целое' },
  boolean: { en: 'yes or no', ru: 'да или нет' },
  datetime: { en: 'date', ru: 'дата' },
  stringId: { en: 'string ID', ru: 'строковый ID' },
  integerId: { en: 'integer ID', ru: 'целый ID' },
};

/** Takes our name for a type or PolyAnalyst's. */
export function typeName(type: string): Message | string {
  const [ours] = Object.entries(columnTypes).find((spellings) => (spellings as string[]).includes(type)) ?? [];
  return ours ? names[ours as ColumnType] : type;
}
