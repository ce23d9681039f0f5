import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { referencePage } from '../../scripts/docs/reference.ts';

test.each(['en', 'ru'])('the %s reference is what `npm run docs` would write', (lang) => {
  expect(readFileSync(`docs/${lang}/reference.md`, 'utf8')).toBe(referencePage(lang));
});
