import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { testScraper } from 'polyscrape';
import { scraper } from '../src/scraper.ts';

test('a saved page gives its text, heading and links', async () => {
  const url = 'https://example.com/news/bridge';
  const { rows, failures } = await testScraper(scraper, {
    urls: [url],
    pages: { [url]: readFileSync('test/pages/bridge.html') },
  });

  assert.deepEqual(failures, []);
  assert.equal(rows.length, 1);
  assert.match(rows[0].text, /opened to traffic/);
  assert.equal(rows[0].columns.Heading, 'The new bridge opens');
  assert.equal(rows[0].columns.Links, 2);
});
