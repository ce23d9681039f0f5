/** A map from tokens to whole numbers. Tokens are hashes already, which makes it several times faster than `Map`. */
export class TokenTable {
  /** A token and its value in turn. Tokens are never negative. */
  private readonly slots: Int32Array;
  private readonly mask: number;

  constructor(capacity: number) {
    const size = 2 ** Math.ceil(Math.log2(6 * capacity + 2));
    this.slots = new Int32Array(size).fill(-1);
    this.mask = size - 2;
  }

  /** The token's value, or -1. */
  get(token: number): number {
    return this.slots[this.placeOf(token) + 1] as number;
  }

  set(token: number, value: number): void {
    const place = this.placeOf(token);
    this.slots[place] = token;
    this.slots[place + 1] = value;
  }

  private placeOf(token: number): number {
    const { slots, mask } = this;
    let place = token & mask;
    while (slots[place] !== token && slots[place] !== -1) place = (place + 2) & mask;
    return place;
  }
}
