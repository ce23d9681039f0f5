// Loopback servers for the benchmark: nginx for folders, and a function for sites too large to store.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { findProgram } from '../scripts/programs.ts';
import { scratch } from './measure.ts';

export interface Served {
  url: string;
  close(): void;
}

type Answer = string | Uint8Array | undefined;

/** `answer` gives the body for a path, or nothing for a 404. */
export async function serveMade(answer: (path: string, origin: string) => Answer | Promise<Answer>): Promise<Served> {
  const server = createServer(async ({ url = '', headers }, response) => {
    const body = await answer(url, `http://${headers.host}`);
    response.statusCode = body === undefined ? 404 : 200;
    response.end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, close: () => server.close() };
}

export const freePort = (): Promise<number> => using(serveMade(String), async (url) => Number(new URL(url).port));

export async function serveFolder(root: string): Promise<Served> {
  const url = `http://127.0.0.1:${await freePort()}`;
  const config = join(scratch, 'nginx.conf');
  const site = `listen ${new URL(url).host}; root "${root}"; types { text/html html; }`;
  const http = `access_log off; sendfile on; keepalive_requests 1000000; server { ${site} }`;
  writeFileSync(config, `daemon off; master_process off; pid ${scratch}/nginx.pid; events {} http { ${http} }`);
  const nginx = spawn(findProgram('nginx') ?? 'nginx', ['-c', config, '-e', join(scratch, 'nginx.log')]);
  while (nginx.exitCode === null && !(await fetch(url, { method: 'HEAD' }).catch(() => false))) await sleep(20);
  return { url, close: () => nginx.kill() };
}

export async function using<T>(serving: Promise<Served>, use: (url: string) => Promise<T>): Promise<T> {
  const { url, close } = await serving;
  try {
    return await use(url);
  } finally {
    close();
  }
}
