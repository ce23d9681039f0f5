export { type Extracted, type ExtractOptions, extract } from './extract/extract.ts';
export { PageError } from './messages/reasons.ts';
export { builtInColumns } from './sdk/built-in.ts';
export { defineScraper } from './sdk/define.ts';
export type { Param, Params } from './sdk/params.ts';
export { type SavedPage, type Trial, type TrialResult, testScraper } from './sdk/testing.ts';
export type * from './sdk/types.ts';
export { readNumber } from './values/numbers.ts';
export { readDate } from './values/read-date.ts';
