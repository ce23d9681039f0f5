import { each, page, type Resource, type Section } from '../page.ts';

const articles = [
  {
    slug: 'tram-line',
    daysAgo: 1,
    title: 'В городе открылась новая трамвайная линия',
    paragraphs: [
      'Новая трамвайная линия связала вокзал с северными кварталами. Её длина составляет семь километров, на маршруте двенадцать остановок, а вагоны ходят каждые шесть минут.',
      'Строительство заняло два года. Пути уложили на отдельном полотне, поэтому пробки на движение не влияют, и дорога до центра сократилась с сорока минут до двадцати.',
      'До конца месяца проезд будет бесплатным. Затем перевозчик изучит пассажиропоток и решит, нужно ли продлевать работу линии до полуночи.',
    ],
  },
  {
    slug: 'library-hours',
    daysAgo: 2,
    title: 'Центральная библиотека будет работать до полуночи',
    paragraphs: [
      'Читальные залы центральной библиотеки теперь открыты до полуночи. Об этом просили студенты, которым не хватало тихого места для занятий во время сессии.',
      'Вечером книги выдаёт автомат на первом этаже. Заказать издание из хранилища можно заранее, а вернуть его получится в любом из девяти филиалов.',
      'Новый график введён на полгода. Если залы не будут пустовать, его сохранят и распространят на районные библиотеки.',
    ],
  },
  {
    slug: 'river-cleanup',
    daysAgo: 4,
    title: 'Вода в реке стала чище после ремонта очистных сооружений',
    paragraphs: [
      'Пробы, взятые ниже по течению, показали, что содержание фосфатов в реке снизилось втрое. Это первый результат ремонта очистных сооружений, который завершился весной.',
      'На станции заменили решётки и насосы, а вместо хлора воду теперь обеззараживают ультрафиолетом. Расход электричества при этом уменьшился на пятую часть.',
      'Наблюдения продлятся ещё год. Если показатели сохранятся, городской пляж снова откроют для купания.',
    ],
  },
  {
    slug: 'old-bridge',
    daysAgo: 40,
    title: 'Старый мост закроют на ремонт',
    paragraphs: [
      'Движение по старому мосту перекроют на три месяца. Обследование показало, что опоры в порядке, но покрытие и деформационные швы пора менять.',
      'Автобусы пустят в объезд по набережной, а для пешеходов оставят один тротуар. В часы пик между берегами будет ходить паром.',
      'После ремонта на мосту появятся велосипедная дорожка и новое освещение. Чугунные перила отреставрируют и вернут на место.',
    ],
  },
].map((article) => {
  // Counted back from today, so that `since = 7d` always has something to keep and something to drop.
  const day = new Date(Date.now() - article.daysAgo * 86_400_000).toISOString().slice(0, 10);
  const shownDay = day.split('-').reverse().join('.');
  return { ...article, path: `/news/${article.slug}`, published: `${day}T09:30:00+03:00`, shownDay };
});

type Article = (typeof articles)[number];

const feedLink = '<link rel="alternate" type="application/rss+xml" href="/news/feed.xml">';

function articlePage({ title, paragraphs, published, shownDay }: Article): Resource {
  const head = `<meta property="og:type" content="article"><meta name="author" content="Редакция">
    <meta property="article:published_time" content="${published}">
    <meta name="description" content="${paragraphs[0]?.split('. ')[0]}.">`;
  const main = `<article><h1>${title}</h1><p class="meta"><time datetime="${published}">${shownDay}</time></p>
    ${each(paragraphs, (text) => `<p>${text}</p>`)}</article>`;
  return page('ru', title, main, head);
}

function feed(origin: string): Resource {
  const items = each(
    articles,
    ({ title, path, published }) =>
      `<item><title>${title}</title><link>${origin}${path}</link><pubDate>${new Date(published).toUTCString()}</pubDate></item>`,
  );
  const body = `<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0"><channel><title>Новости</title><link>${origin}/news/</link>${items}</channel></rss>`;
  return { type: 'application/rss+xml', body };
}

const teaser = ({ path, title, shownDay }: Article): string =>
  `<div class="card teaser"><h3><a href="${path}">${title}</a></h3><span class="meta">${shownDay}</span></div>`;

export const news: Section = {
  path: '/news/',
  name: 'Новости',
  about: 'Articles with a feed. Three are from this week.',
  resources: (origin) => [
    ['/news/', page('ru', 'Новости', `<h1>Новости</h1>${each(articles, teaser)}`, feedLink)],
    ['/news/feed.xml', feed(origin)],
    ...articles.map((article): [string, Resource] => [article.path, articlePage(article)]),
  ],
};
