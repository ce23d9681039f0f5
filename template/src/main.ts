// The file that PolyAnalyst runs. It is apart from the scraper so that tests can import that without running it.
import { scraper } from './scraper.ts';

scraper.main();
