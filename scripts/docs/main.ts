import { writeFileSync } from 'node:fs';
import { referencePage } from './reference.ts';

for (const lang of ['en', 'ru'] as const) writeFileSync(`docs/${lang}/reference.md`, referencePage(lang));
