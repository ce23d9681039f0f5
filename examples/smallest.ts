// A row for each quotation on a page, and on the pages after it.
import { defineScraper } from 'polyscrape';

defineScraper({
  columns: { Speaker: 'string', Likes: 'integer' },
  page(page) {
    for (const quote of page.all('.quote')) {
      const columns = { Speaker: quote.text('.author'), Likes: quote.number('.likes') };
      page.row({ key: quote.attr('id'), content: quote.text('.text'), columns });
    }
    page.next(page.link('a.next'));
  },
}).main();
