// The shop recipe in Crawlee. Usage, in a folder that has @crawlee/cheerio: node shop.mjs URL OUTPUT.jsonl
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const { CheerioCrawler, Configuration, log } = createRequire(`${process.cwd()}/`)('@crawlee/cheerio');
const [start, output] = process.argv.slice(2);
const lines = [];

async function requestHandler({ $, request, crawler }) {
  const { row } = request.userData;
  if (row)
    return void lines.push(JSON.stringify({ ...row, Maker: $('dd.maker').text(), text: $('.description').text() }));
  const target = (link) => new URL(link.attr('href'), request.url).href;
  const cards = $('div.item')
    .toArray()
    .map((element) => {
      const item = $(element);
      const Price = Number.parseFloat(item.find('.price').text().replace(',', '.'));
      return { url: target(item.find('h3 a')), userData: { row: { title: item.find('h3').text(), Price } } };
    });
  const next = $('a.next');
  await crawler.requestQueue.addRequests(next.length ? [{ url: target(next) }, ...cards] : cards);
}

log.setLevel(log.LEVELS.OFF);
const options = { requestHandler, minConcurrency: 16, maxConcurrency: 16, useSessionPool: false };
await new CheerioCrawler(options, new Configuration({ persistStorage: false })).run([start]);
writeFileSync(output, lines.join('\n'));
