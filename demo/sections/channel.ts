// The class names and the backward paging are those of Telegram's public previews, at t.me/s/NAME.
import { each, page, type Resource, type Section } from '../page.ts';

const posts = [
  ['Запускаем канал с прогнозом погоды.', '980'],
  ['Завтра до +18, без осадков.<br>Ветер южный, слабый.', '1.2K'],
  ['Ночью возможны заморозки: укройте рассаду.', '15.4K'],
  ['К выходным потеплеет до +24.', '2K'],
  ['Штормовое предупреждение: порывы до 25 м/с.', '1.1M'],
].map(([text, views], i) => ({ number: i + 1, text, views }));

const message = ({ number, text, views }: (typeof posts)[number]): string =>
  `<div class="card tgme_widget_message" data-post="channel/${number}">
    <div class="tgme_widget_message_owner_name"><b>Погода</b></div>
    <div class="tgme_widget_message_text">${text}</div>
    <div class="meta"><span class="tgme_widget_message_views">${views}</span> ·
      <span class="tgme_widget_message_date"><time datetime="2024-05-0${number}T06:00:00+00:00">09:00</time></span></div></div>`;

function preview(shown: typeof posts, before?: number): Resource {
  const more = before
    ? `<a class="tme_messages_more" data-before="${before}" href="/s/channel?before=${before}">Раньше</a>`
    : '';
  return page('ru', 'Погода', `<h1>Погода</h1>${more}${each(shown, message)}`);
}

export const channel: Section = {
  path: '/s/channel',
  name: 'Канал',
  about: 'A channel laid out like a Telegram preview, paged backwards.',
  resources: () => [
    ['/s/channel', preview(posts.slice(2), 3)],
    ['/s/channel?before=3', preview(posts.slice(0, 2))],
  ],
};
