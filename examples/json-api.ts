// Pages through a JSON API that wants a token. The token stays in the administrator's file, given with --secrets:
//
//   [reviews]
//   site = api.example.com
//   value = the-token
import { defineScraper, type NewRequest } from 'polyscrape';

interface Answer {
  reviews: { id: number; heading: string; body: string; stars: number; created: string }[];
  cursor?: string;
}

function search(url: string, query: string, cursor?: string): NewRequest {
  return { url, headers: { authorization: 'Bearer ${secret:reviews}' }, json: { query, cursor } };
}

defineScraper({
  description: 'Reviews that match a query. Type the address of the search API.',
  columns: { Stars: 'integer', Written: 'datetime' },
  params: { query: { type: 'string', required: true, example: 'delivery', help: 'What to search for.' } },

  start(run) {
    for (const url of run.urls) run.follow(search(url, run.params.query));
  },

  page(page) {
    const { reviews, cursor } = page.json<Answer>();
    for (const { id, heading, body, stars, created } of reviews) {
      page.row({ key: id, title: heading, content: body, columns: { Stars: stars, Written: created } });
    }
    if (cursor) page.next(search(page.url, page.params.query, cursor));
  },
}).main();
