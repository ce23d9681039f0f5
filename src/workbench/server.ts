// Serves the workbench on loopback: the page's three files, its actions, and downloads.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import * as v from 'valibot';
import { packageFolder } from '../cli/installation.ts';
import { parseShape } from '../host/shape.ts';
import { explain, type Lang, type Message, say, UserError } from '../messages/text.ts';
import { type Action, type Actions, createActions } from './actions.ts';
import { Desk } from './desk.ts';
import { refusal, safetyHeaders } from './guard.ts';

export interface WorkbenchOptions {
  /** 0 takes a free one. */
  port: number;
  lang: Lang;
  /** The administrator's flags for the ready scraper. */
  flags: string[];
}

export interface Workbench {
  /** With the token. */
  url: string;
  /** Ends the runs, and deletes their rows. */
  close(): Promise<void>;
}

const pageFiles = new Map([
  ['/', { name: 'index.html', type: 'text/html' }],
  ['/main.js', { name: 'main.js', type: 'text/javascript' }],
  ['/style.css', { name: 'style.css', type: 'text/css' }],
]);

const maxRequestBytes = 32 * 1024 * 1024;
const downloadQuery = v.object({ id: v.string(), format: v.picklist(['csv', 'xlsx', 'jsonl']) });

export async function serveWorkbench({ port, lang, flags }: WorkbenchOptions): Promise<Workbench> {
  const token = randomBytes(24).toString('hex');
  const desk = new Desk(flags);
  const actions = createActions(desk);

  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { pathname, searchParams } = new URL(request.url ?? '', 'http://localhost');
    const refused = refusal(request, searchParams, token);
    const file = pageFiles.get(pathname);
    const name = request.method === 'POST' ? pathname.replace('/api/', '') : '';
    const fail = (status: number, why: Message): void =>
      name ? sendJson(response, status, why) : send(response, status, 'text/plain', say(why, lang));
    if (refused) return fail(403, refused);
    if (Object.hasOwn(actions, name))
      return sendJson(response, 200, await act(actions[name as keyof Actions], request));
    if (pathname === '/download') return download(desk, searchParams, response);
    if (!file) return fail(404, { en: 'There is no such page.', ru: 'Такой страницы нет.' });
    const text = await readFile(join(packageFolder(), 'dist', 'workbench', file.name), 'utf8');
    const filled = pathname === '/' ? text.replaceAll('TOKEN', token).replace('lang="en"', `lang="${lang}"`) : text;
    send(response, 200, file.type, filled);
  }

  const server = createServer((request, response) => {
    route(request, response.setHeaders(safetyHeaders)).catch((error) =>
      response.headersSent ? response.destroy() : sendJson(response, 400, explain(error)),
    );
  });
  await listen(server, port).catch((error) => {
    throw new UserError({
      en: `Can't listen on port ${port} (${error.code}). Choose another with --port, or leave it out.`,
      ru: `Не удалось занять порт ${port} (${error.code}). Укажите другой в --port или не указывайте его вовсе.`,
    });
  });
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/?token=${token}`,
    close() {
      server.close().closeAllConnections();
      return desk.clear();
    },
  };
}

async function listen(server: Server, port: number): Promise<void> {
  await once(server.listen(port, '127.0.0.1'), 'listening');
}

async function act(action: Action, request: IncomingMessage): Promise<unknown> {
  if (!(Number(request.headers['content-length']) <= maxRequestBytes)) {
    throw new UserError({ en: 'The request must be under 32 MB.', ru: 'Запрос должен быть меньше 32 МБ.' });
  }
  return (await action.act(parseShape(action.input, await json(request)))) ?? null;
}

async function download(desk: Desk, query: URLSearchParams, response: ServerResponse): Promise<void> {
  const { id, format } = parseShape(downloadQuery, Object.fromEntries(query));
  const pieces = desk.runs.get(id).export(format);
  response.writeHead(200, {
    'content-type': 'application/octet-stream',
    'content-disposition': `attachment; filename="rows.${format}"`,
  });
  await pipeline(Readable.from(pieces), response);
}

function send(response: ServerResponse, status: number, type: string, body: string): void {
  response.writeHead(status, { 'content-type': `${type}; charset=utf-8` }).end(body);
}

function sendJson(response: ServerResponse, status: number, value: unknown): void {
  send(response, status, 'application/json', JSON.stringify(value));
}
