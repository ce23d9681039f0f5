// The ready scraper: the command that an administrator registers in PolyAnalyst.
import { readyScraper } from './recipe/ready-scraper.ts';
import { defineScraper } from './sdk/define.ts';

defineScraper(readyScraper).main();
