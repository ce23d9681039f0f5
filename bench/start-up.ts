import { join } from 'node:path';
import { type Cost, measure, type Result, race, scratch } from './measure.ts';

/** The two calls that an analyst waits for in a dialog. */
export async function answerFlag(flag: '--help' | '--features'): Promise<Result> {
  const { ours, node } = await race(
    {
      ours: () => measure([process.execPath, 'dist/scraper.js', flag, join(scratch, 'answer')]),
      node: () => measure([process.execPath, '-e', '0']),
    },
    21,
  );
  const inMs = ({ seconds }: Cost): string => `${Math.round(seconds * 1000)} ms`;
  const ratio = ours.seconds / node.seconds;
  return {
    work: `\`${flag}\``,
    ours: inMs(ours),
    against: `\`node -e 0\` ${inMs(node)}`,
    figure: `${ratio.toFixed(1)}× as long`,
    target: 'within 2×',
    isMet: ratio <= 2,
  };
}
