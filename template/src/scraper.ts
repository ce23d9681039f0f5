import { defineScraper } from 'polyscrape';

export const scraper = defineScraper({
  description: 'The main text of each page, with its heading and the number of its links.',

  // Author and Published are built-in columns, so they are filled from the page.
  columns: { Heading: 'string', Links: 'integer', Author: 'string', Published: 'datetime' },

  // These come on top of the built-in parameters, such as depth, include and delay.
  params: {
    heading: { type: 'string', default: 'h1', help: 'The selector of the heading.' },
  },

  page(page) {
    page.row({ columns: { Heading: page.text(page.params.heading), Links: page.all('a[href]').length } });
  },
});
