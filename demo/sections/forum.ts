import { each, page, paged, pager, type Resource, type Section } from '../page.ts';

const topics = [
  {
    title: 'Tomato leaves are turning yellow',
    posts: [
      'The lower leaves went yellow within a week. I water every day. What am I doing wrong?',
      'Every day is too often. Let the top of the soil dry out first.',
      'It could also be a lack of nitrogen, if the veins are pale too.',
      'Watering twice a week fixed it. Thank you both.',
    ],
  },
  {
    title: 'When to prune an apple tree',
    posts: ['Is autumn too early for a five-year-old tree?', 'Wait for late winter, before the buds swell.'],
  },
].map((topic, i) => ({ ...topic, number: i + 1, path: `/forum/topic-${i + 1}` }));

function topicPages({ title, posts, number, path }: (typeof topics)[number]): [string, Resource][] {
  const cards = posts.map(
    (text, i) => `<div class="card post" id="post-${number}0${i + 1}">
      <p class="meta"><b class="user">member-${(i % 3) + 1}</b> ·
        <time datetime="2024-06-1${number}T1${i}:05:00Z">June 1${number}</time> · <span class="likes">${i * 2} likes</span></p>
      <div class="message"><p>${text}</p></div></div>`,
  );
  return paged(path, cards, 3).map((part) => [
    part.path,
    page('en', title, `<h1>${title}</h1>${each(part.items, String)}${pager(part.nextPath, 'Next')}`),
  ]);
}

const topicList = each(
  topics,
  ({ path, title, posts }) =>
    `<div class="card topic"><h3><a href="${path}">${title}</a></h3><span class="meta">${posts.length} posts</span></div>`,
);

export const forum: Section = {
  path: '/forum/',
  name: 'Forum',
  about: 'Topics whose posts run over several pages.',
  resources: () => [
    ['/forum/', page('en', 'Garden forum', `<h1>Garden forum</h1>${topicList}`)],
    ...topics.flatMap(topicPages),
  ],
};
