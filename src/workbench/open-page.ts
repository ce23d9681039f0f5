// A page that is fetched once and kept, to be pointed at and previewed on.
import { extract } from '../extract/extract.ts';
import { sniff } from '../extract/sniff.ts';
import { parseJson } from '../html/json.ts';
import { parseExact } from '../html/parse-exact.ts';
import { snapshot } from '../html/snapshot.ts';
import { Element, type Node } from '../html/tree.ts';
import { UserError } from '../messages/text.ts';
import { JsonPart } from '../recipe/query.ts';
import type { Source } from '../recipe/source.ts';
import { fetchPage, type PageRequest } from './fetch-page.ts';
import { type Files, makePicture, type Picture } from './picture.ts';
import { suggestForJson } from './suggest/json.ts';
import { point, type Role } from './suggest/point.ts';
import { suggestForHtml } from './suggest/suggest.ts';
import { addDraft, readWritten, replaceRecipe } from './suggest/write.ts';

export interface OpenPage {
  source: Source;
  isCard: boolean;
  /** The node behind each drawn one, and the reverse. */
  originals: Node[];
  numbers: Map<Node, number>;
}

/** A page whose images are slow to come is still worth pointing at without them. */
const snapshotWaitMs = 20_000;
const jsonCharsShown = 200_000;

/** The page as a recipe sees it. */
export async function fetchSource(request: PageRequest): Promise<Source> {
  const { docurl: url, content, mime } = await fetchPage(request, 'html');
  const bytes = Buffer.from(content, 'base64');
  const { kind } = sniff(bytes, mime);
  if (kind === 'json') return { url, root: new JsonPart(parseJson(bytes.toString())), hints: {} };
  if (kind === 'html') {
    return {
      url,
      root: parseExact(bytes.toString()),
      hints: { locale: extract(bytes, { url }).language || undefined },
    };
  }
  throw new UserError({
    en: `${url} is neither a web page nor JSON, so it needs no recipe: just run it.`,
    ru: `${url} — не веб-страница и не JSON, рецепт здесь не нужен: просто запустите сбор.`,
  });
}

export async function openPage(request: PageRequest): Promise<{ page: OpenPage; picture?: Picture; json?: string }> {
  const source = await fetchSource(request);
  const { root, url } = source;
  const { isCard } = request;
  if (root instanceof JsonPart) {
    const json = JSON.stringify(root.value, null, 2).slice(0, jsonCharsShown);
    return { page: { source, isCard, originals: [], numbers: new Map() }, json };
  }
  const { picture, originals } = makePicture(root, url, await fetchFiles(root, url, request));
  return { page: { source, isCard, originals, numbers: new Map(originals.map((node, i) => [node, i])) }, picture };
}

/**
 * Only a snapshot's files are used. Its markup has lost scripts and gained local addresses, so selectors would
 * find in it something other than they do in a run.
 */
async function fetchFiles(root: Element, url: string, request: PageRequest): Promise<Files> {
  const wanted = Object.entries(snapshot(root, { url }).files);
  if (!wanted.length) return new Map();
  const signal = AbortSignal.any([request.signal, AbortSignal.timeout(snapshotWaitMs)]);
  const doc = await fetchPage({ ...request, signal }, 'snapshot').catch(() => undefined);
  return new Map(
    wanted.flatMap(([name, file]) => (doc?.files[name] ? [[file.url, Buffer.from(doc.files[name], 'base64')]] : [])),
  );
}

/** The parameters with a suggested recipe in place of theirs. */
export function suggestFor({ root }: Source, params: string): string {
  const draft = root instanceof JsonPart ? suggestForJson(root.value) : suggestForHtml(root);
  if (draft) return replaceRecipe(params, draft);
  throw new UserError({
    en: 'No list or table was found on this page. An article needs no recipe. If scripts draw the list, set render = always.',
    ru: 'На странице не найдено ни списка, ни таблицы. Для статьи рецепт не нужен. Если список рисуют скрипты, задайте render = always.',
  });
}

/** The parameters after a click on a drawn node. */
export function pointAt({ source, isCard, originals }: OpenPage, params: string, node: number, role: Role): string {
  const element = originals[node];
  if (!(element instanceof Element && source.root instanceof Element)) return params;
  const written = readWritten(params);
  // A card has no items: whatever is clicked on it is a value of the whole page.
  const draft = isCard
    ? point(element, source.root, role === 'auto' ? 'column' : role, { columnNames: written.columnNames })
    : point(element, source.root, role, written);
  return addDraft(params, draft);
}
