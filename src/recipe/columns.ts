// PolyAnalyst learns the columns before it sees any parameters. This decides which are declared, and where the
// values of the others go.
import { UserError } from '../messages/text.ts';
import { builtInColumns } from '../sdk/built-in.ts';
import { atPlace } from '../sdk/read-params.ts';
import type { Columns, Registration } from '../sdk/types.ts';
import type { ColumnSection, RecipeSections, ValueType } from './sections.ts';

/** Holds the values of undeclared columns by name, as one JSON object. */
export const fieldsColumn = 'Fields';

const standardColumns: Columns = { ...builtInColumns, [fieldsColumn]: 'text' };
const spareTypes = { Text: 'text', Number: 'number', Date: 'datetime' } as const;
const spareKinds: Record<ValueType, keyof typeof spareTypes> = {
  string: 'Text',
  text: 'Text',
  boolean: 'Text',
  number: 'Number',
  integer: 'Number',
  datetime: 'Date',
};

const findName = (name: string, columns: Columns): string | undefined =>
  Object.keys(columns).find((other) => other.toLowerCase() === name.toLowerCase());

/** The columns of `--recipe`, then the built-in ones, then the spare ones. */
export function declareColumns(registration: Registration<RecipeSections>): Columns {
  const spares: Columns = {};
  for (const [kind, type] of Object.entries(spareTypes))
    for (let number = 1; number <= registration.spareColumns; number++) spares[`${kind} ${number}`] = type;
  const given = { ...standardColumns, ...spares };
  const own = registration
    .sections('column')
    .filter(({ name }) => !findName(name, given))
    .map(({ name, values }) => [name, values.type ?? 'string']);
  return { ...Object.fromEntries(own), ...given };
}

export interface Placement {
  /** As declared, or else as typed. */
  name: string;
  type: ValueType;
  isDeclared: boolean;
  /** The spare column that an undeclared one borrows, if any is left. */
  spare?: string;
}

/** Where each of a recipe's columns goes, in the same order. */
export function placeColumns(sections: ColumnSection[], declared: Columns): Placement[] {
  const placements = sections.map((section) => placeDeclared(section, declared));
  const free = Object.keys(declared).filter((name) => !placements.some((placement) => placement.name === name));
  // Yes or no has no spare column of its own, so it takes a text one only if no text needs it.
  const inTurn = placements.toSorted((a, b) => Number(a.type === 'boolean') - Number(b.type === 'boolean'));
  for (const placement of inTurn.filter(({ isDeclared }) => !isDeclared)) {
    const kind = spareKinds[placement.type];
    const at = free.findIndex(
      (name) => name.replace(/ \d+$/, '') === kind && name !== kind && declared[name] === spareTypes[kind],
    );
    if (at >= 0) [placement.spare] = free.splice(at, 1);
  }
  return placements;
}

function placeDeclared(section: ColumnSection, declared: Columns): Placement {
  const name = findName(section.name, declared);
  if (!name) return { name: section.name, type: section.values.type ?? 'string', isDeclared: false };
  const declaredType = declared[name] as ValueType;
  const type = section.values.type ?? declaredType;
  atPlace(section.places.type ?? section, 'type', () => checkFits(name, type, declaredType));
  return { name, type, isDeclared: true };
}

function checkFits(name: string, type: ValueType, declaredType: ValueType): void {
  const alike = ['string in text', 'text in string', 'integer in number'];
  if (type === declaredType || alike.includes(`${type} in ${declaredType}`)) return;
  throw new UserError({
    en: `the column "${name}" is registered as ${declaredType}, so it can't be ${type}. Give yours another name.`,
    ru: `колонка «${name}» зарегистрирована с типом ${declaredType} и не может быть ${type}. Назовите свою иначе.`,
  });
}
