export { type Extracted, type ExtractOptions, extract } from './extract/extract.ts';
