import { each, page, paged, pager, type Resource, type Section } from '../page.ts';

const notices = (
  [
    ['Поставка бумаги для офиса', '1 298,50 ₽', 'Школа № 1', '05.03.2025'],
    ['Ремонт кровли спортзала', '1,2 млн ₽', 'Школа № 2', '12.03.2025'],
    ['Обслуживание лифтов', '480 000 ₽', 'Городская больница', '18.03.2025'],
    ['Озеленение набережной', 'по запросу', 'Управление парков', '01.04.2025'],
    ['Поставка учебных микроскопов', '356 900,00 ₽', 'Школа № 1', '10.04.2025'],
  ] as const
).map(([title, price, customer, deadline], i) => ({
  id: 101 + i,
  title,
  price: price.replaceAll(' ', '&nbsp;'),
  customer,
  taxNumber: `000000000${i + 1}`,
  deadline,
}));

type Notice = (typeof notices)[number];

const listItem = ({ id, title, price }: Notice): string =>
  `<div class="card tender" data-id="${id}"><h3><a href="/tenders/${id}">${title}</a></h3>
    <span class="meta">№ ${id}</span> · <span class="price">${price}</span></div>`;

function card({ id, title, customer, taxNumber, deadline }: Notice): [string, Resource] {
  const main = `<article><h1>${title}</h1>
    <p>Предмет закупки № ${id}: ${title.toLowerCase()}. Заявки принимаются в электронном виде, победителем станет участник, предложивший наименьшую цену.</p>
    <p>Оплата производится в течение десяти рабочих дней после приёмки. Аванс не предусмотрен.</p>
    <dl class="card"><dt>Заказчик</dt><dd>${customer}</dd><dt>ИНН</dt><dd>${taxNumber}</dd>
      <dt>Окончание подачи заявок</dt><dd>${deadline} 10:00</dd></dl></article>`;
  return [`/tenders/${id}`, page('ru', title, main)];
}

export const tenders: Section = {
  path: '/tenders/',
  name: 'Закупки',
  about: 'A paged list of tenders, each with its own card.',
  resources: () => [
    ...paged('/tenders/', notices, 3).map(({ path, items, nextPath }): [string, Resource] => [
      path,
      page('ru', 'Закупки', `<h1>Закупки</h1>${each(items, listItem)}${pager(nextPath, 'Следующая')}`),
    ]),
    ...notices.map(card),
  ],
};
