// A recipe, or a part of one, before it is written as text.
import type { ColumnType } from '../../protocol/types.ts';

export interface ColumnDraft {
  name: string;
  type: ColumnType;
  select?: string;
  attr?: string;
  label?: string;
  join?: string;
  from?: 'page';
}

export interface Draft {
  /** The keys of `[rows]`. */
  rows: Partial<Record<'each' | 'table' | 'key' | 'title' | 'text' | 'open' | 'next', string>>;
  columns: ColumnDraft[];
}
