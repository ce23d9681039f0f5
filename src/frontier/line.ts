/** What a task is taken from. */
export interface Queue<T> {
  push(item: T): void;
  peek(): T | undefined;
  shift(): T | undefined;
}

/** First in, first out. `Array.shift` takes time in proportion to a long array's length. */
export class Line<T> implements Queue<T> {
  #front: T[] = [];
  #back: T[] = [];

  push(item: T): void {
    this.#back.push(item);
  }

  peek(): T | undefined {
    return this.#front.at(-1) ?? this.#back[0];
  }

  shift(): T | undefined {
    if (!this.#front.length) [this.#front, this.#back] = [this.#back.reverse(), this.#front];
    return this.#front.pop();
  }
}

const itemsPerPack = 2000;
const zlib = (): typeof import('node:zlib') => process.getBuiltinModule('node:zlib');

/** A line of JSON values whose middle is kept compressed, since most of a large site waits in it at once. */
export class PackedLine<T> implements Queue<T> {
  #front: T[] = [];
  readonly #packs = new Line<Uint8Array>();
  #back: T[] = [];

  push(item: T): void {
    if (this.#back.push(item) < itemsPerPack) return;
    const packed = zlib().deflateRawSync(JSON.stringify(this.#back.splice(0)), { level: 1 });
    // Copied, as it is a view of a much larger buffer.
    this.#packs.push(new Uint8Array(packed));
  }

  peek(): T | undefined {
    if (!this.#front.length) {
      const pack = this.#packs.shift();
      const items: T[] = pack ? JSON.parse(zlib().inflateRawSync(pack).toString()) : this.#back.splice(0);
      this.#front = items.reverse();
    }
    return this.#front.at(-1);
  }

  shift(): T | undefined {
    this.peek();
    return this.#front.pop();
  }
}
