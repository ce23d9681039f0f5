const fields = 3;
const firstSlots = 1024;
const seeds = [Math.random() * 2 ** 32, Math.random() * 2 ** 32] as const;

/**
 * A map from addresses to whole numbers that keeps 64 bits of each address, outside the heap: about 25 bytes where a
 * `Map` takes ten times that. Two of a million addresses are taken for one in about one run of 18 million.
 */
export class Fingerprints {
  size = 0;
  /** Two halves of a fingerprint and a value, in turn. The second half is odd, so a zero there marks a free slot. */
  #slots = new Int32Array(firstSlots * fields);
  #first = 0;
  #second = 0;

  get(key: string): number | undefined {
    const at = this.#find(key);
    return this.#slots[at + 1] ? this.#slots[at + 2] : undefined;
  }

  /** Returns whether the key is new. */
  set(key: string, value = 0): boolean {
    const at = this.#find(key);
    const isNew = !this.#slots[at + 1];
    this.#slots[at] = this.#first;
    this.#slots[at + 1] = this.#second;
    this.#slots[at + 2] = value;
    if (isNew && ++this.size * fields > 0.7 * this.#slots.length) this.#grow();
    return isNew;
  }

  #find(key: string): number {
    let [first, second] = [seeds[0] | 0, seeds[1] | 0];
    for (let i = 0; i < key.length; i++) {
      const code = key.charCodeAt(i);
      first = Math.imul(first ^ code, 0x85ebca6b);
      first ^= first >>> 13;
      second = Math.imul(second ^ code, 0xc2b2ae35);
      second ^= second >>> 16;
    }
    this.#first = first;
    this.#second = second | 1;
    return this.#placeOf(first, second | 1);
  }

  #placeOf(first: number, second: number): number {
    const slots = this.#slots;
    let at = ((first >>> 0) % (slots.length / fields)) * fields;
    while (slots[at + 1] && (slots[at] !== first || slots[at + 1] !== second)) at = (at + fields) % slots.length;
    return at;
  }

  #grow(): void {
    const old = this.#slots;
    const slots = new Int32Array(2 * old.length);
    this.#slots = slots;
    for (let from = 0; from < old.length; from += fields) {
      if (!old[from + 1]) continue;
      const to = this.#placeOf(old[from] as number, old[from + 1] as number);
      for (let field = 0; field < fields; field++) slots[to + field] = old[from + field] as number;
    }
  }
}
