// The part of a task that needs only a processor: from an answer's bytes to rows and links.
import { isArticle } from '../extract/is-article.ts';
import { isGarbled, sniff } from '../extract/sniff.ts';
import { watchedFromDepth } from '../frontier/traps.ts';
import { findFeeds, findLinks } from '../html/links.ts';
import { fullText } from '../html/text.ts';
import { failureOf, PageError } from '../messages/reasons.ts';
import { limits } from '../net/limits.ts';
import type { HttpResponse } from '../net/types.ts';
import { isSuccess, statusFailure } from './answers.ts';
import { type ObstacleOptions, obstacleIn } from './obstacles.ts';
import { type Body, Source, type SourceOptions } from './source.ts';
import type { PageReading, Reader, Reading, Yield } from './types.ts';

export interface ReaderOptions extends SourceOptions, ObstacleOptions {
  handle(source: Source): Yield | Promise<Yield>;
  articlesOnly: boolean;
}

export function createReader(options: ReaderOptions): Reader {
  return async (read) => {
    try {
      const source = await Source.open(read, await bodyOf(read.response, options.isRaw), options);
      return (await asListing(source)) ?? obstacleIn(source, options) ?? (await asPage(source, options));
    } catch (error) {
      return {
        is: 'failure',
        failure: isSuccess(read.response.status) ? failureOf(error) : statusFailure(read.response),
      };
    }
  };
}

async function bodyOf({ body, headers }: HttpResponse, isRaw: boolean): Promise<Body> {
  let bytes = body;
  let type = sniff(bytes, headers['content-type']);
  if (type.kind === 'gzip' && !isRaw) {
    bytes = await gunzip(bytes);
    type = sniff(bytes);
  }
  const { kind } = type;
  if (kind !== 'gzip' && kind !== 'binary') return { ...type, kind, bytes };
  if (isRaw) return { ...type, kind: 'document', bytes };
  throw new PageError('not-text', type.mime);
}

/** For `sitemap.xml.gz`, which is a file in its own right rather than a transfer encoding. */
async function gunzip(bytes: Uint8Array): Promise<Uint8Array> {
  const { gunzipSync } = await import('node:zlib');
  try {
    return gunzipSync(bytes, { maxOutputLength: limits.bodyBytes });
  } catch (error) {
    throw new PageError(error instanceof RangeError ? 'too-large' : 'incomplete', 'gzip');
  }
}

const listingSampleChars = 100_000;

async function asListing(source: Source): Promise<Reading | undefined> {
  const { kind } = source.body;
  const { job, response } = source.read;
  const mayBeAny = job.task.via === 'typed' || job.task.via === 'listing';
  const mayBe = kind === 'xml' ? job.task.via !== 'followed' : mayBeAny && (kind === 'text' || kind === 'json');
  if (!isSuccess(response.status)) return undefined;
  const listing = mayBe && (await import('../extract/listing.ts')).readListing(source.text, source.address);
  if (!listing && job.task.via === 'listing') throw new PageError('not-listing');
  if (!listing) return undefined;
  if (isGarbled(source.text.slice(0, listingSampleChars), source.body.bytes)) throw new PageError('garbled');
  return { is: 'listing', ...listing };
}

async function asPage(source: Source, { handle, articlesOnly }: ReaderOptions): Promise<Reading> {
  const { task, wantsRows, wantsLinks, wantsFeeds } = source.read.job;
  const isHtml = source.body.kind === 'html';
  const page: PageReading = {
    is: 'page',
    links: isHtml && wantsLinks ? findLinks(source.root, source.place) : [],
    feeds: isHtml && wantsFeeds ? findFeeds(source.root, source.place) : [],
    text: wantsLinks && task.depth >= watchedFromDepth ? fullText(source.root) : undefined,
    rows: [],
    requests: [],
    counts: [],
  };
  if (!wantsRows) return { ...page, skipped: 'not-included' };
  const mustBeArticle = articlesOnly && task.via !== 'followed' && !task.entry;
  if (mustBeArticle && !mayBeArticle(source)) return { ...page, skipped: 'not-article' };
  try {
    return { ...page, ...(await handle(source)) };
  } catch (error) {
    // Its links stand, so a handler that throws loses only its own page.
    return { is: 'failure', failure: failureOf(error), links: page.links };
  }
}

function mayBeArticle({ body, root, url, main }: Source): boolean {
  return body.kind === 'html' ? isArticle(root, { url, text: main.text }) : body.kind !== 'json';
}
