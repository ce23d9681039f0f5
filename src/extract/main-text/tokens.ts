// The model knows words and class names by their hashes, so reading a page makes no strings.

/** Seeds that keep a word of the text apart from the same word in a class name or an address. */
export const TEXT = 0x1000_0000;
export const MARKUP = 0x2000_0000;
export const ADDRESS = 0x3000_0000;
export const DECLARED_TYPE = 0x0800_0000;

export function mix(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x2c1b3c6d);
  // Thirty bits stay a small integer in V8.
  return (product ^ (product >>> 15)) & 0x3fff_ffff;
}

/** Generated class lists run to kilobytes, and say nothing more for it. */
const maxNameChars = 120;

/** Adds a token for each word of a name such as `post-body commentList2`. Single letters are left out. */
export function addNameTokens(name: string, seed: number, tokens: number[]): void {
  const end = Math.min(name.length, maxNameChars);
  let hash = seed;
  let letters = 0;
  let wasLower = false;
  for (let i = 0; i <= end; i++) {
    const code = i < end ? name.charCodeAt(i) : 0;
    const lower = code | 32;
    const isLetter = lower >= 0x61 && lower <= 0x7a;
    if (!isLetter || (wasLower && code !== lower)) {
      if (letters > 1) tokens.push(hash);
      hash = seed;
      letters = 0;
    }
    if (isLetter) {
      hash = mix(hash, lower);
      letters++;
    }
    wasLower = code === lower;
  }
}
