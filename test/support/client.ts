import { connect, createServer } from 'node:net';
import { onTestFinished } from 'vitest';
import { createClient } from '../../src/net/client.ts';

/**
 * A client that can reach only this machine: `names` is its whole DNS, and whatever address it dials, the connection
 * goes to 127.0.0.1. `dialled` lists what it asked for.
 */
export function testClient(settings = {}, { names = {}, ...parts } = {}) {
  const dialled = [];
  const client = createClient(
    { allowPrivate: true, allowHosts: [], ca: [], noProxy: [], ...settings },
    {
      env: {},
      resolver: async (name) => {
        if (!names[name]) throw Object.assign(new Error(name), { code: 'ENOTFOUND' });
        return [names[name]].flat();
      },
      dialler: (addresses, port) => {
        dialled.push(...addresses);
        return connect({ host: '127.0.0.1', port, noDelay: true });
      },
      ...parts,
    },
  );
  onTestFinished(() => client.close());
  return {
    client,
    dialled,
    text: async (url) => Buffer.from((await client.send({ url })).body).toString(),
    /** The error, with its `reason` at hand. */
    failure: (url) =>
      client.send({ url }).then(
        ({ status }) => ({ reason: `none: HTTP ${status}` }),
        (error) => ({ reason: error.failure?.reason, message: error.message, ru: error.text?.ru }),
      ),
  };
}

/** A bare TCP server until the test ends. `answer(socket, text)` is called for each piece that arrives. */
export async function serveRaw(answer) {
  const sockets = [];
  const server = createServer((socket) => {
    sockets.push(socket);
    socket.on('error', () => {}).on('data', (data) => answer(socket, data.toString('latin1')));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  const { port } = server.address();
  return { url: `http://127.0.0.1:${port}`, port, sockets };
}
