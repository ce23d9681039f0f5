import { each, page, paged, pager, type Section } from '../page.ts';

const written = [
  ['Быстро закипает', 5, '8 мая 2024 г.', 'да', 'Литр воды закипает за три минуты, ручка не нагревается.'],
  ['Шумноват', 3, '13 авг. 2024', 'нет', 'Работает исправно, но шумит так, что не слышно радио.'],
  ['Хороший подарок', 5, '05.09.2024', 'да', 'Купили родителям. Им нравится, что видно уровень воды.'],
  ['Короткий шнур', 4, '1 октября 2024', 'да', 'Всё хорошо, только шнур едва достаёт до розетки.'],
  ['Потёк через месяц', 1, '20 ноября 2024', 'нет', 'Начал подтекать у основания. Обменяли по гарантии.'],
] as const;

const product = {
  '@context': 'https://schema.org',
  '@type': 'Product',
  name: 'Чайник «Образец»',
  sku: '004217',
  offers: { '@type': 'Offer', price: '2490.00', priceCurrency: 'RUB' },
  aggregateRating: { '@type': 'AggregateRating', ratingValue: 3.6, reviewCount: written.length },
};

const cards = written.map(
  ([title, rating, date, recommends, text], i) => `<div class="card review" id="review-${i + 1}">
    <h3>${title}</h3>
    <p class="meta"><span class="author">Покупатель ${i + 1}</span> · <span class="date">${date}</span></p>
    <p class="rating">Оценка: ${rating} из 5</p><p class="body">${text}</p><p>Рекомендует: ${recommends}</p></div>`,
);

export const reviews: Section = {
  path: '/reviews/',
  name: 'Отзывы',
  about: 'Reviews of one product over two pages, with schema.org data.',
  resources: () =>
    paged('/reviews/', cards, 3).map(({ path, items, nextPath }) => [
      path,
      page(
        'ru',
        `${product.name}: отзывы`,
        `<h1>${product.name}</h1><p class="price">2&nbsp;490 ₽</p>${each(items, String)}${pager(nextPath, 'Дальше')}`,
        `<script type="application/ld+json">${JSON.stringify(product)}</script>`,
      ),
    ]),
};
