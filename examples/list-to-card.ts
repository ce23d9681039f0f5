// Follows a paged list of tenders to each one's card. The price is on the list, and the rest on the card.
import { defineScraper } from 'polyscrape';

interface FromList {
  price?: number;
}

defineScraper({
  description: { en: 'Tenders. Type the address of the list.', ru: 'Закупки. Укажите адрес списка.' },
  columns: { Price: 'number', Customer: 'string', Deadline: 'datetime' },
  params: {
    min_price: { type: 'number', default: 0, help: { en: 'Skip cheaper tenders.', ru: 'Пропускать закупки дешевле.' } },
  },

  page(page) {
    const fromList = page.data as FromList | undefined;
    if (fromList) {
      // With no title or content given, the row gets the card's title and main text.
      page.row({
        columns: { Price: fromList.price, Customer: page.text('.customer'), Deadline: page.date('.deadline') },
      });
      return;
    }
    for (const tender of page.all('.tender')) {
      const [url, price] = [tender.link('h3 a'), tender.number('.price')];
      if (url && (price ?? 0) >= page.params.min_price) page.follow({ url, data: { price } satisfies FromList });
    }
    // Not `next`, which would end the list at a page where every tender is too cheap.
    page.follow(page.link('a.next'));
  },

  // A card that can't be fetched still gives a row, with its price and with Error filled.
  failed(page) {
    page.row({ columns: { Price: (page.data as FromList | undefined)?.price } });
  },
}).main();
