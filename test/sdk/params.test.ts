import { expect, test } from 'vitest';
import { parseIni } from '../../src/protocol/ini.ts';
import { readParams } from '../../src/sdk/read-params.ts';

const declared = {
  params: { pageSize: { type: 'integer', default: 20 }, query: { type: 'string' } },
  sections: {
    field: { named: true, params: { select: { type: 'string', required: true }, attr: { type: 'string' } } },
  },
};
const read = (...texts) =>
  readParams(
    texts.map((text) => parseIni(text)),
    declared,
  );

test('values are typed as people type them', () => {
  const text = '[Default]\nPAGESIZE = 1 000\nrobots = нет\ndelay = 0,5\ndiscover = Feeds, sitemaps\nscroll';
  expect(read(text).main.values).toMatchObject({
    pageSize: 1000,
    robots: false,
    delay: 0.5,
    discover: ['feeds', 'sitemaps'],
    scroll: 1000,
    scope: 'site',
  });
});

test("the analyst's values override the recipe's one by one, and an empty one restores the default", () => {
  const { main, sections } = read(
    'depth = 2\npageSize = 5\nquery = a\n[field Цена]\nselect = .a\nattr = title',
    'depth = 3\npageSize =\n[FIELD цена]\nselect = .b',
  );
  expect(main.values).toMatchObject({ depth: 3, pageSize: 20, query: 'a' });
  expect(sections('field')).toMatchObject([{ name: 'Цена', values: { select: '.b', attr: 'title' } }]);
});

test.each([
  ['depth = 1\ndepth = 2', /line 2: "depth" is already set on line 1/],
  ['query = a\n depth = 2', /indented "depth" below is read as part of "query"/],
  ['include = /a\n/b', /line 2: .*must be indented/],
  ['[feild A]', /unknown section \[feild A\]\. Did you mean "field"\?/],
  ['[field]', /needs a name/],
  ['\n[field A]', /line 2: "select" is required/],
  ['select = p', /belongs under \[field\]/],
  ['[headers]\nИмя = a', /line 2: a header is one line/],
  ['constructor = 1', /unknown parameter "constructor"/],
  ['pageSize = 1.5', /needs a whole number, not "1.5"/],
])('%j is refused', (text, cause) => expect(() => read(text)).toThrow(cause));
