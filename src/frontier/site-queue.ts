import { PackedLine, type Queue } from './line.ts';

/**
 * One site's new tasks, shallowest first. A task waits until those two or more steps above it have ended, since
 * only they could still find a shorter way to it. So a page's depth never depends on who answered first.
 */
export class SiteQueue<T extends { depth: number }> {
  /** Only the depths that have unfinished tasks, waiting or begun. */
  readonly #levels = new Map<number, { line: Queue<T>; unfinished: number }>();
  #shallowest = Number.POSITIVE_INFINITY;

  push(task: T): void {
    const level = this.#levels.get(task.depth) ?? { line: new PackedLine<T>(), unfinished: 0 };
    this.#levels.set(task.depth, level);
    level.line.push(task);
    level.unfinished++;
    this.#shallowest = Math.min(this.#shallowest, task.depth);
  }

  /** The line to take from now, if any. */
  due(): Queue<T> | undefined {
    const first = this.#levels.get(this.#shallowest)?.line;
    return first?.peek() ? first : this.#levels.get(this.#shallowest + 1)?.line;
  }

  finish({ depth }: T): void {
    const level = this.#levels.get(depth);
    if (!level || --level.unfinished) return;
    this.#levels.delete(depth);
    this.#shallowest = Math.min(...this.#levels.keys());
  }
}
