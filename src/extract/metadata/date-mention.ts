import type { FoundDate } from '../../values/read-date.ts';
import type { Mention } from './ranking.ts';

/** What the words or the markup beside a date say that it is. */
export type Meaning = 'published' | 'updated' | 'other' | 'plain';

export interface DateMention extends Mention {
  meaning: Meaning;
  /** Whether it depends on when the page is read, as "yesterday" and "25 December" do. */
  isRelative: boolean;
}

export function dateMention({ iso, kind }: FoundDate, source: string, meaning: Meaning, clues: string[]): DateMention {
  return { value: iso, key: iso.slice(0, 10), source, clues, meaning, isRelative: kind !== 'full' };
}

const updated =
  /updat|modif|last (?:post|repl|activ)|последн|edit(?!or|ion)|revis|reviewed|aktualis|geändert|\bstand\b|à jour|actualiz|обновл|измен|редактир|оновл/i;
const published =
  /publi|pub.?date|posted|creat|issued|written|release|veröffentl|erstellt|публик|публік|размещ|добавл|создан/i;
const other =
  /join|regist|since|member|expir|until|deadline|closing|due date|born|retrieved|accessed|©|регистр|сегодня|today|сейчас|окончан|срок|действует до|рожден/i;

export function meaningOf(words: string): Meaning {
  if (updated.test(words)) return 'updated';
  if (published.test(words)) return 'published';
  return other.test(words) ? 'other' : 'plain';
}
