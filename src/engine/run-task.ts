// One task from request to outcome. The same function runs in the launched process and on queue workers.
import type { Renderer } from '../browser/types.ts';
import { sniff } from '../extract/sniff.ts';
import { originOf } from '../frontier/urls.ts';
import { decode } from '../html/decode.ts';
import { failureOf } from '../messages/reasons.ts';
import type { Client, HttpResponse } from '../net/types.ts';
import { isSuccess } from './answers.ts';
import type { Job, Outcome, Reader } from './types.ts';

export interface Tools {
  client: Pick<Client, 'send'>;
  read: Reader;
  renderer(): Promise<Renderer>;
  /** Where pages have needed the browser so far. */
  scriptedOrigins?: Set<string>;
}

/** Answers whose body may say that we are taken for a robot, or must log in. */
const telling = new Set([403, 503]);
const noBody = new Uint8Array();

/** Never rejects. Calls `fetched` when the site has done its part and only reading is left. */
export async function runTask(job: Job, tools: Tools, fetched?: (bytes: number) => void): Promise<Outcome> {
  const { url, method, body, via } = job.task;
  const startedAt = performance.now();
  const outcome: Outcome = { waitedMs: 0 };
  try {
    const response = await tools.client.send({ url, method, body, headers: job.headers });
    outcome.waitedMs = performance.now() - startedAt;
    outcome.response = via === 'errand' ? response : { ...response, body: noBody };
    if (via === 'errand' || !(isSuccess(response.status) || telling.has(response.status))) return outcome;
    // A page in the browser goes on making requests, so it keeps its place among the site's `concurrency`.
    const mayRender = job.render && (job.render.always || tools.scriptedOrigins?.has(originOf(url)));
    if (isSuccess(response.status) && !mayRender) fetched?.(response.body.length);
    return { ...outcome, ...(await readOrRender(job, response, tools)) };
  } catch (error) {
    return { ...outcome, reading: { is: 'failure', failure: failureOf(error) } };
  }
}

async function readOrRender(job: Job, response: HttpResponse, tools: Tools): Promise<Partial<Outcome>> {
  const reading = await tools.read({ job, response });
  if (reading.is !== 'shell' || !job.render) return { reading };
  tools.scriptedOrigins?.add(originOf(response.url));
  const renderer = await tools.renderer();
  const encodingOf = ({ body, headers }: HttpResponse): string =>
    decode(body, { charset: sniff(body, headers['content-type']).charset, encoding: job.encoding }).encoding;
  const { url, html, hasMoved, setCookies, warning } = await renderer.render({ ...job.render, response, encodingOf });
  // A check against robots comes with an error status, and is passed when its script loads the real page.
  const shown = hasMoved ? { ...response, status: 200 } : response;
  return {
    response: { ...shown, body: noBody },
    reading: await tools.read({ job, response: shown, rendered: { url, html, warning } }),
    setCookies,
    warning,
  };
}
