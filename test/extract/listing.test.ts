import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readListing } from '../../src/extract/listing.ts';

const read = (text) => readListing(text, 'http://a.test/feeds/main');
const urls = (text) => read(text).entries.map((entry) => entry.url);

const rss = `<?xml version="1.0"?><!-- <feed> --><rss><channel><link>http://a.test/</link>
  <item><title>Tom &amp; Jerry&nbsp;2</title><link> /1?a=1&b=2 </link><guid>same</guid>
    <pubDate>Tue, 05 Mar 2024 18:46:00 MSK</pubDate><author>a@a.test (Анна Орлова)</author>
    <description>Short</description><yandex:full-text><![CDATA[<p>One</p><p>Two</p>]]></yandex:full-text></item>
  <item><guid>http://a.test/2</guid><pubDate>soon</pubDate><description>1 &lt; 2</description></item>
  <item><guid isPermaLink="false">http://a.test/id</guid><enclosure url="/3.pdf"/></item>
  <item><title>Nowhere</title></item>
</channel></rss>`;

test('RSS', () => {
  const first = { title: 'Tom & Jerry 2', date: '2024-03-05T18:46:00+03:00', author: 'Анна Орлова', text: 'One\nTwo' };
  expect(read(rss)).toEqual({
    kind: 'feed',
    entries: [
      { url: 'http://a.test/1?a=1&b=2', ...first },
      { url: 'http://a.test/2', text: '1 < 2' },
      { url: 'http://a.test/3.pdf' },
    ],
  });
});

test.each(['', 'a:'])('Atom with the prefix %j', (prefix) => {
  const atom = `<feed xml:base="http://b.test/x/"><entry xml:base="y/">
    <link rel="replies" href="comments"/><link type="application/pdf" href="1.pdf"/><link href="1"/>
    <source><title>Other</title></source><title type="text">On &lt;/b></title><author><name>Ann</name><uri>u</uri></author>
    <updated>2024-04-01</updated><published>2024-03-05</published>
    <content type="xhtml"><div><p>One</p><p>Two</p></div></content></entry></feed>`;
  expect(read(atom.replace(/<\/?/g, `$&${prefix}`)).entries).toEqual([
    { url: 'http://b.test/x/y/1', title: 'On </b>', author: 'Ann', date: '2024-03-05', text: 'One\nTwo' },
  ]);
});

test('RDF and JSON Feed', () => {
  const rdf = '<rdf:RDF><channel/><item rdf:about="http://a.test/1"><dc:date>2024-03-05</dc:date></item></rdf:RDF>';
  const items = [null, { id: 7 }, { url: '/1', date_published: '2024-03-05', title: 5 }];
  for (const text of [rdf, JSON.stringify({ version: 'https://jsonfeed.org/version/1.1', items })]) {
    expect(read(text)).toEqual({ kind: 'feed', entries: [{ url: 'http://a.test/1', date: '2024-03-05' }] });
  }
});

test('sitemaps', () => {
  const sitemap = `<urlset><url><image:image><image:loc>/i.png</image:loc></image:image>
    <loc><![CDATA[ http://a.test/я?a=1&amp;b=2 ]]></loc><lastmod>2024-03-05</lastmod></url></urlset>`;
  expect(read(sitemap)).toEqual({
    kind: 'sitemap',
    entries: [{ url: 'http://a.test/%D1%8F?a=1&b=2', date: '2024-03-05' }],
  });
  expect(read('<sitemapindex><sitemap><loc>/s.gz</loc></sitemap></sitemapindex>').kind).toBe('index');
  expect(urls('\ufeffhttp://a.test/1 \r\n\r\n# more\r\nhttp://a.test/2')).toEqual([
    'http://a.test/1',
    'http://a.test/2',
  ]);
});

test.each([
  '',
  '<html><item>',
  '<catalog><item><link>/1</link></item></catalog>',
  '{"items":[]}',
  'http://a.test/ is ours',
])('%j is no listing', (text) => expect(read(text)).toBeUndefined());

test('a feed cut anywhere gives its whole entries and no other', () => {
  fc.assert(
    fc.property(fc.integer({ min: 50, max: rss.length }), (length) => {
      const cut = rss.slice(0, length);
      expect(urls(cut)).toEqual(urls(rss).slice(0, cut.split('</item>').length - 1));
    }),
    { seed: 1, numRuns: 300 },
  );
});
