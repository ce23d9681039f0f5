// A catalogue crawled from list to card, with the same selectors on every side.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { times } from './generated.ts';
import { emptyFolder, type Result, race, versus } from './measure.ts';
import { serveFolder, using } from './servers.ts';
import { checkSame, runCrawlee, runOurs, runScrapy } from './sides.ts';

const lists = 80;
const itemsPerList = 25;

const recipe = `concurrency = 16
[rows]
each = div.item
title = h3
open = h3 a
next = a.next
text = .description
[column Price]
type = number
select = .price
[column Maker]
select = dd.maker`;

interface Product {
  title: string;
  Price: unknown;
  Maker: unknown;
  text: string;
}

/** About 15 KB of menus around the content, as a shop has. */
function shopPage(title: string, content: string): string {
  const menu = times(
    120,
    (i) => `<li class="menu-item"><a href="/sections/${i}.html"><span>Раздел каталога ${i}</span></a></li>`,
  );
  const head = `<head><meta charset="utf-8"><title>${title}</title></head>`;
  return `<!doctype html><html lang="ru">${head}<body><nav><ul>${menu}</ul></nav><main>${content}</main></body></html>`;
}

function writeShop(): string {
  const folder = emptyFolder('shop');
  for (let list = 0; list < lists; list++) {
    const items = times(itemsPerList, (place) => {
      const id = list * itemsPerList + place;
      const description = times(
        6,
        (i) => `<p>Товар ${id} прошёл проверку ${i} и поставляется с гарантией на два года.</p>`,
      );
      const card = `<h1>Товар ${id}</h1><dl><dt>Производитель<dd class="maker">Завод ${id % 37}</dl>`;
      writeFileSync(
        join(folder, `card-${id}.html`),
        shopPage(`Товар ${id}`, `${card}<div class="description">${description}</div>`),
      );
      return `<div class="item"><h3><a href="card-${id}.html">Товар ${id}</a></h3><b class="price">${id + 1},50 ₽</b></div>`;
    });
    const next = list + 1 < lists ? `<a class="next" href="list-${list + 1}.html">Далее</a>` : '';
    writeFileSync(join(folder, `list-${list}.html`), shopPage('Каталог', items + next));
  }
  return folder;
}

export function crawlShop(): Promise<Result> {
  const folder = writeShop();
  const file = join(folder, 'shop.ini');
  writeFileSync(file, recipe);
  return using(serveFolder(folder), async (origin) => {
    const url = `${origin}/list-0.html`;
    const sides = await race({
      ours: () =>
        runOurs<Product>({
          url,
          params: '',
          flags: ['--recipe', file],
          pick: ({ title, content, columns: { Price, Maker } }) => ({
            title,
            Price,
            Maker,
            text: Buffer.from(content, 'base64').toString(),
          }),
        }),
      Scrapy: () => runScrapy<Product>('bench/peers/shop.py', url),
      Crawlee: () => runCrawlee<Product>('bench/peers/shop.mjs', url),
    });
    checkSame(sides, ({ title, Price, Maker, text }) => [title, Price, Maker, ...text.trim().split(/\s+/)].join(' '));
    return versus(`A recipe, from ${lists} lists to ${sides.ours.rows.length} cards`, sides);
  });
}
