import { expect, test } from 'vitest';
import { alignLines } from '../../scripts/train/align.ts';

test('a heading is found in the reference, and the menu item of the same name is not', () => {
  const lines = ['Spring tides', 'Contact', 'Spring tides', 'They come twice a month.', 'All rights reserved'];
  expect(alignLines(lines, 'Spring tides\n\nThey come twice a month.')).toEqual([0, 0, 1, 1, 0]);
});

test('a short line is found between lines that the reference leaves out', () => {
  const lines = ['A flask of steel', 'Compare', '24 dollars', 'Add to cart'];
  expect(alignLines(lines, 'A flask of steel\n24 dollars')).toEqual([1, 0, 1, 0]);
});
