// The node's table. Rows live in a file and only their places are in memory: about 60 bytes a row.
import { closeSync, openSync, readSync, writeFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import type { Cell } from '../protocol/types.ts';

export interface Row {
  url: string;
  /** The row's key. Rows that have none never replace each other. */
  docurl: string;
  title: string;
  columns: Record<string, Cell>;
  /** The names under `files`. */
  fileNames: string[];
}

/** Each record is the row as JSON and then its content, after their two lengths. */
const headerBytes = 8;
const blockBytes = 1 << 16;

export class RowStore {
  /** Every column that some row has filled, in the order of first sight. */
  readonly filledColumns = new Set<string>();
  /** How many rows took the place of an earlier one. */
  replacedCount = 0;
  readonly #file: number;
  readonly #maxRows: number;
  readonly #offsets: number[] = [];
  /** From a hash of `docurl` to the row's index. A hash that another row holds moves on to the next number. */
  readonly #indexes = new Map<number, number>();
  #writtenBytes = 0;
  #pending: Buffer[] = [];
  #pendingBytes = 0;
  /** The part of the file that was read last. Rows are mostly read in order, so it holds the next ones too. */
  #block = { offset: 0, bytes: Buffer.alloc(0) };

  /** `maxRows` of 0 means no limit. */
  constructor(path: string, maxRows = 0) {
    this.#file = openSync(path, 'w+');
    this.#maxRows = maxRows || Number.POSITIVE_INFINITY;
  }

  get count(): number {
    return this.#offsets.length;
  }

  get isFull(): boolean {
    return this.count >= this.#maxRows;
  }

  /** Adds a row, or puts it in the place of the one with its `docurl`. A full table takes only replacements. */
  put(row: Row, content: Buffer): void {
    const { hash, index = this.count } = row.docurl ? this.#find(row.docurl) : {};
    if (index < this.count) this.replacedCount++;
    else if (this.isFull) return;
    if (hash !== undefined) this.#indexes.set(hash, index);
    this.#offsets[index] = this.#append(row, content);
    for (const name in row.columns) this.filledColumns.add(name);
  }

  get(index: number): Row {
    const { offset, rowBytes } = this.#record(index);
    return JSON.parse(this.#read(offset, rowBytes).toString());
  }

  content(index: number): Buffer {
    const { offset, rowBytes, contentBytes } = this.#record(index);
    return this.#read(offset + rowBytes, contentBytes);
  }

  close(): void {
    closeSync(this.#file);
  }

  #find(docurl: string): { hash?: number; index?: number } {
    for (let hash = crc32(docurl) | 0; ; hash++) {
      const index = this.#indexes.get(hash);
      if (index === undefined || this.get(index).docurl === docurl) return { hash, index };
    }
  }

  #append(row: Row, content: Buffer): number {
    if (this.#pendingBytes >= blockBytes) this.#flush();
    const offset = this.#writtenBytes + this.#pendingBytes;
    const json = Buffer.from(JSON.stringify(row));
    const header = Buffer.allocUnsafe(headerBytes);
    header.writeUInt32LE(json.length, 0);
    header.writeUInt32LE(content.length, 4);
    this.#pending.push(header, json, content);
    this.#pendingBytes += headerBytes + json.length + content.length;
    return offset;
  }

  #flush(): void {
    writeFileSync(this.#file, Buffer.concat(this.#pending));
    this.#writtenBytes += this.#pendingBytes;
    this.#pending = [];
    this.#pendingBytes = 0;
  }

  #record(index: number): { offset: number; rowBytes: number; contentBytes: number } {
    const start = this.#offsets[index];
    if (start === undefined) throw new RangeError(`There is no row ${index}`);
    const header = this.#read(start, headerBytes);
    return { offset: start + headerBytes, rowBytes: header.readUInt32LE(0), contentBytes: header.readUInt32LE(4) };
  }

  #read(offset: number, length: number): Buffer {
    if (offset < this.#block.offset || offset + length > this.#block.offset + this.#block.bytes.length) {
      this.#block = offset < this.#writtenBytes ? this.#blockFromFile(offset, length) : this.#pendingBlock();
    }
    const start = offset - this.#block.offset;
    return this.#block.bytes.subarray(start, start + length);
  }

  #blockFromFile(offset: number, length: number): { offset: number; bytes: Buffer<ArrayBuffer> } {
    const bytes = Buffer.allocUnsafe(Math.min(Math.max(length, blockBytes), this.#writtenBytes - offset));
    readSync(this.#file, bytes, 0, bytes.length, offset);
    return { offset, bytes };
  }

  /** Reading never writes, so the rows that we have can still be saved elsewhere when this disk is full. */
  #pendingBlock(): { offset: number; bytes: Buffer<ArrayBuffer> } {
    const bytes = Buffer.concat(this.#pending);
    this.#pending = [bytes];
    return { offset: this.#writtenBytes, bytes };
  }
}
