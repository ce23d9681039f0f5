// The corpus gives a page's main text as a string. Training needs to know which blocks it came from.
import { wordsOf } from '../eval/corpus.ts';

/** Shorter runs of words match by chance. */
const anchorWords = 3;
/** A phrase that the reference repeats more often than this starts no match. */
const maxPlaces = 40;

interface Match {
  inPage: number;
  inReference: number;
  length: number;
}

function placesOfAnchors(words: string[]): Map<string, number[]> {
  const places = new Map<string, number[]>();
  for (let at = 0; at + anchorWords <= words.length; at++) {
    const anchor = words.slice(at, at + anchorWords).join(' ');
    const known = places.get(anchor);
    if (!known) places.set(anchor, [at]);
    else if (known.length < maxPlaces) known.push(at);
  }
  return places;
}

/** Every run of words that the two share and that cannot be extended, longest first. */
function sharedRuns(page: string[], reference: string[]): Match[] {
  const places = placesOfAnchors(reference);
  const matches: Match[] = [];
  for (let inPage = 0; inPage + anchorWords <= page.length; inPage++) {
    for (const inReference of places.get(page.slice(inPage, inPage + anchorWords).join(' ')) ?? []) {
      if (inPage > 0 && page[inPage - 1] === reference[inReference - 1]) continue;
      let length = anchorWords;
      while (inPage + length < page.length && page[inPage + length] === reference[inReference + length]) length++;
      matches.push({ inPage, inReference, length });
    }
  }
  return matches.sort((a, b) => b.length - a.length);
}

/**
 * For each line, the share of its words that are in the reference. A word of the reference is used once, by the
 * longest run that has it, so a menu item does not pass for the heading of the same name.
 */
export function alignLines(lines: string[], referenceText: string): number[] {
  const wordsByLine = lines.map(wordsOf);
  const reference = wordsOf(referenceText);
  const page = wordsByLine.flat();
  const lineOfWord = wordsByLine.flatMap((words, line) => words.map(() => line));
  const isFound = new Uint8Array(page.length);
  const isUsed = new Uint8Array(reference.length);
  const found = lines.map(() => 0);
  for (const { inPage, inReference, length } of sharedRuns(page, reference)) {
    for (let offset = 0; offset < length; offset++) {
      if (isFound[inPage + offset] || isUsed[inReference + offset]) continue;
      isFound[inPage + offset] = 1;
      isUsed[inReference + offset] = 1;
      const line = lineOfWord[inPage + offset] as number;
      found[line] = (found[line] as number) + 1;
    }
  }
  const shares = wordsByLine.map((words, line) => (found[line] as number) / (words.length || 1));
  const unused = reference.filter((_, at) => !isUsed[at]);
  alignShortLines(wordsByLine, unused, shares);
  // A line with no words, such as a closing brace, goes with the lines around it.
  return shares.map((share, line) =>
    wordsByLine[line]?.length ? share : Math.min(shares[line - 1] ?? 0, shares[line + 1] ?? 0),
  );
}

/** Gives the words that are left to lines too short to have an anchor, nearest to the lines already found first. */
function alignShortLines(wordsByLine: string[][], unused: string[], shares: number[]): void {
  const left = new Map<string, number>();
  for (const word of unused) left.set(word, (left.get(word) ?? 0) + 1);
  for (let distance = 1; distance <= 4; distance++) {
    wordsByLine.forEach((words, line) => {
      if (words.length === 0 || words.length > 6 || shares[line] !== 0) return;
      const isNear = (shares[line - distance] ?? 0) > 0.5 || (shares[line + distance] ?? 0) > 0.5;
      if (!isNear || !words.every((word) => (left.get(word) ?? 0) > 0)) return;
      for (const word of words) left.set(word, (left.get(word) as number) - 1);
      shares[line] = 1;
    });
  }
}
