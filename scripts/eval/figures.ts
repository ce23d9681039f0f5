// What an evaluation prints, and the floors that it is held to.
import { type Prediction, type Report, readCorpus, type SetName, wordsOf } from './corpus.ts';

export type Figures = Record<string, number>;

export function textFigures({ wcxb, trafilatura, russian }: Record<SetName, Report>): Figures {
  const byType = Object.entries(wcxb.wordByType ?? {}).map(([type, { f1 }]) => [`WCXB word F1, ${type}`, f1]);
  return {
    'WCXB word F1': wcxb.word?.f1,
    ...Object.fromEntries(byType),
    'WCXB shingle F1': wcxb.shingle?.f1,
    'Trafilatura snippet F1': trafilatura.snippet?.f1,
    'Russian word F1': russian.word?.f1,
  };
}

/** Each field over all the sets that label it. */
export function metadataFigures(reports: Record<SetName, Report>): Figures {
  const figures: Figures = {};
  for (const field of ['title', 'author', 'date'] as const) {
    let [labelled, answered, right] = [0, 0, 0];
    for (const { pages, accuracy, precision } of Object.values(reports).flatMap((report) => report[field] ?? [])) {
      labelled += pages;
      right += pages * accuracy;
      answered += precision > 0 ? (pages * accuracy) / precision : 0;
    }
    figures[`${field} accuracy`] = right / labelled;
    figures[`${field} precision`] = right / answered;
  }
  return figures;
}

/** Prints the figures, and tells whether none is below its floor. */
export function holdToFloors(figures: Figures, floors: Figures): boolean {
  const isAbove = (name: string): boolean => (figures[name] ?? 0) >= (floors[name] ?? 0);
  for (const [name, figure] of Object.entries(figures)) {
    const floor = name in floors ? `  floor ${floors[name]?.toFixed(3)}${isAbove(name) ? '' : '  BELOW'}` : '';
    console.log(`${name.padEnd(30)} ${figure.toFixed(3)}${floor}`);
  }
  return Object.keys(floors).every(isAbove);
}

function wordF1(wanted: string[], found: string[]): number {
  const left = new Map<string, number>();
  for (const word of wanted) left.set(word, (left.get(word) ?? 0) + 1);
  for (const word of found) left.set(word, (left.get(word) ?? 0) - 1);
  const missed = [...left.values()].reduce((sum, count) => sum + Math.max(0, count), 0);
  return (2 * (wanted.length - missed)) / (wanted.length + found.length);
}

export function printWorstPages(predictions: Prediction[], count: number): void {
  const texts = new Map(predictions.map(({ id, text }) => [id, text]));
  const pages: { f1: number; line: string }[] = [];
  for (const { id, type, url, text } of readCorpus(['wcxb', 'russian'])) {
    if (!text) continue;
    const [wanted, found] = [wordsOf(text), wordsOf(texts.get(id) ?? '')];
    pages.push({
      f1: wordF1(wanted, found),
      line: `${id} (${type}) ${found.length} words for ${wanted.length}  ${url}`,
    });
  }
  console.log('\nThe worst pages by word F1:');
  for (const { f1, line } of pages.sort((a, b) => a.f1 - b.f1).slice(0, count)) console.log(f1.toFixed(2), line);
}
