import { page, type Section } from '../page.ts';

const table = `<table id="prices">
  <tr><th rowspan="2">Группа<th rowspan="2">Товар<th rowspan="2">Артикул<th colspan="2">Цена, ₽<th rowspan="2">В наличии
  <tr><th>Розница<th>Опт
  <tr><td rowspan="2">Чай<td>Чёрный, 1 кг<td>00101<td>1&nbsp;298,50<td>1&nbsp;100<td>да
  <tr><td>Зелёный, 1 кг<td>00102<td>1&nbsp;540<td>1&nbsp;320<td>нет
  <tr><td rowspan="2">Кофе<td>В зёрнах, 1 кг<td>00201<td colspan="2">2&nbsp;150<td>да
  <tr><td>Молотый, 250 г<td>00202<td>640<td>по запросу<td>да
</table>`;

export const prices: Section = {
  path: '/prices/',
  name: 'Цены',
  about: 'A table with merged cells and a two-row heading.',
  resources: () => [['/prices/', page('ru', 'Прайс-лист', `<h1>Прайс-лист</h1>${table}`)]],
};
