// The `run` that a scraper's `start` handler gets. Nothing is fetched yet, so what it makes counts at once.
import { isSuccess, statusFailure } from '../engine/answers.ts';
import type { Crawl } from '../engine/crawl.ts';
import type { Session } from '../engine/session.ts';
import { sniff } from '../extract/sniff.ts';
import { decode } from '../html/decode.ts';
import { parseJson } from '../html/json.ts';
import { PageError } from '../messages/reasons.ts';
import { Output } from './output.ts';
import type { PageRules } from './page.ts';
import { toRequest } from './requests.ts';
import type { Start } from './types.ts';

export function startOf(urls: string[], crawl: Crawl, session: Session, rules: PageRules): Start {
  const repeats = new Map<string, number>();
  return {
    urls,
    params: rules.params,
    row(asked = {}) {
      const output = new Output(rules, { url: '', listUrl: 'row' });
      output.row(asked);
      const made = output.close();
      // Equal rows without a name are still different rows, as equal lines of a file are.
      for (const row of asked.key === undefined && !asked.docurl ? made.rows : []) {
        const number = (repeats.get(row.docurl) ?? 0) + 1;
        repeats.set(row.docurl, number);
        if (number > 1) row.docurl += `-${number}`;
      }
      crawl.add(made);
    },
    count: (name, example) => crawl.add({ rows: [], requests: [], counts: [{ name, count: 1, example }] }),
    follow: (request) => void (request && crawl.addTyped(toRequest(request))),
    async fetch(asked) {
      const request = toRequest(asked);
      if (!urls.length) session.addTyped(request.url);
      const response = await crawl.fetch(request);
      if (!isSuccess(response.status)) {
        const { reason, detail } = statusFailure(response);
        throw new PageError(reason, detail);
      }
      const { body: bytes, headers } = response;
      const { text: source } = decode(bytes, sniff(bytes, headers['content-type']));
      return { bytes, source, json: <T>(): T => parseJson(source) as T };
    },
  };
}
