// The arithmetic that features share.
import type { Box } from './box.ts';

/** A part of a whole that may be nothing. */
export function share(part: number, whole: number): number {
  return whole > 0 ? part / whole : 0;
}

export function sigmoid(logit: number): number {
  return 1 / (1 + Math.exp(-logit));
}

/** Sums of a quantity over any run of blocks. */
export class Sums {
  readonly total: number;
  private readonly running: Float64Array;

  constructor(count: number, quantity: (index: number) => number) {
    let sum = 0;
    this.running = new Float64Array(count + 1);
    for (let index = 0; index < count; index++) {
      sum += quantity(index);
      this.running[index + 1] = sum;
    }
    this.total = sum;
  }

  before(index: number): number {
    return index <= 0 ? 0 : index < this.running.length ? (this.running[index] as number) : this.total;
  }

  at(index: number): number {
    return (this.running[index + 1] as number) - (this.running[index] as number);
  }

  between(start: number, end: number): number {
    return this.before(end) - this.before(start);
  }

  within({ start, end }: Box): number {
    return (this.running[end] as number) - (this.running[start] as number);
  }
}

/** A value for each box, by its index, worked out from its parent's. */
export function inherit<T>(boxes: Box[], ofRoot: T, derive: (box: Box, ofParent: T) => T): T[] {
  const values: T[] = new Array(boxes.length);
  values[0] = ofRoot;
  for (let index = 1; index < boxes.length; index++) {
    const box = boxes[index] as Box;
    values[index] = derive(box, values[(box.parent as Box).index] as T);
  }
  return values;
}

export function holds({ start, end }: Box, index: number): boolean {
  return index >= start && index < end;
}

/** The features of one block, in the order that they are added. */
export class Row {
  readonly values = new Float32Array(256);
  length = 0;

  add(value: number): void {
    this.values[this.length++] = value;
  }

  addAll(values: Float32Array): void {
    this.values.set(values, this.length);
    this.length += values.length;
  }

  addFlag(flag: boolean): void {
    this.values[this.length++] = flag ? 1 : 0;
  }

  addBits(bits: number, count: number): void {
    const { values, length } = this;
    for (let bit = 0; bit < count; bit++) values[length + bit] = (bits >> bit) & 1;
    this.length += count;
  }
}
