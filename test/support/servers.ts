// Real servers on loopback, each until the test ends: nginx with TLS, tinyproxy, microsocks and Dante.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { findProgram } from '../../scripts/programs.ts';

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

function serverFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'polyscrape-server-'));
  chmodSync(folder, 0o755);
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

async function start(program, args, port) {
  const child = spawn(findProgram(program), args, { detached: true });
  onTestFinished(() => void (child.signalCode || process.kill(-child.pid, 'SIGKILL')));
  let log = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (data) => (log += data));
  await vi.waitFor(
    async () => {
      const socket = connect(port, '127.0.0.1');
      await once(socket, 'connect').catch(() => Promise.reject(new Error(`${program} has not started: ${log}`)));
      socket.destroy();
    },
    { timeout: 20_000, interval: 20 },
  );
  return { host: '127.0.0.1', port, child, log: () => log };
}

/** A private root, an intermediate, and a certificate for localhost and 127.0.0.1. Each has a `file` and its `pem`. */
export function makeCertificates({ days = 2 } = {}) {
  const folder = serverFolder();
  const openssl = (words) => execFileSync('openssl', words.split(' '), { cwd: folder, stdio: 'pipe' });
  function issue(name, issuer, extension, days) {
    const key = `-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout ${name}.key`;
    const signer = issuer ? `-CA ${issuer}.pem -CAkey ${issuer}.key` : `-key ${name}.key`;
    openssl(`req -new ${key} -subj /CN=${name} -addext ${extension} -out ${name}.csr`);
    openssl(`x509 -req -in ${name}.csr ${signer} -copy_extensions copy -days ${days} -out ${name}.pem`);
    const file = join(folder, `${name}.pem`);
    return { file, pem: readFileSync(file, 'utf8'), keyFile: join(folder, `${name}.key`) };
  }
  return {
    root: issue('root', undefined, 'basicConstraints=critical,CA:true', 2),
    intermediate: issue('intermediate', 'root', 'basicConstraints=critical,CA:true', 2),
    site: issue('site', 'intermediate', 'subjectAltName=DNS:localhost,IP:127.0.0.1', days),
  };
}

/** nginx with TLS and gzip in front of `upstream`, a URL. Without `chain` it forgets its intermediate certificate. */
export async function startNginx(upstream, { chain = true, certificates = makeCertificates() } = {}) {
  const folder = serverFolder();
  const port = await freePort();
  writeFileSync(join(folder, 'chain.pem'), certificates.site.pem + (chain ? certificates.intermediate.pem : ''));
  const temp = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((name) => `${name}_temp_path ${name};`);
  writeFileSync(
    join(folder, 'nginx.conf'),
    `daemon off; master_process off; pid nginx.pid; events {}
    http {
      access_log off; gzip on; gzip_min_length 1; gzip_proxied any; ${temp.join(' ')}
      server {
        listen 127.0.0.1:${port} ssl; ssl_certificate chain.pem; ssl_certificate_key ${certificates.site.keyFile};
        location / {
          proxy_pass ${upstream}; proxy_http_version 1.1;
          proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection $http_connection;
          proxy_set_header X-Connection $connection; proxy_set_header X-Server-Name $ssl_server_name;
        }
      }
    }`,
  );
  await start('nginx', ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], port);
  return { url: `https://127.0.0.1:${port}`, port, ...certificates };
}

/** Redis that saves nothing unless told to. After `kill`, `revive` starts it again on the same port. */
export async function startRedis({ password, certificates, settings = [] } = {}) {
  const port = await freePort();
  const args = ['--bind', '127.0.0.1', '--dir', serverFolder(), '--save', '', ...settings];
  if (password) args.push('--requirepass', password);
  if (certificates) {
    const { site, intermediate } = certificates;
    args.push('--port', '0', '--tls-port', `${port}`, '--tls-auth-clients', 'no');
    args.push('--tls-cert-file', site.file, '--tls-key-file', site.keyFile, '--tls-ca-cert-file', intermediate.file);
  } else args.push('--port', `${port}`);
  let server = await start('redis-server', args, port);
  const login = password ? `:${encodeURIComponent(password)}@` : '';
  return {
    port,
    url: `${certificates ? 'rediss' : 'redis'}://${login}127.0.0.1:${port}`,
    kill: () => server.child.kill('SIGKILL') && once(server.child, 'exit'),
    revive: async () => (server = await start('redis-server', args, port)),
  };
}

export async function startTinyproxy({ user, password } = {}) {
  const port = await freePort();
  const file = join(serverFolder(), 'tinyproxy.conf');
  writeFileSync(
    file,
    `Listen 127.0.0.1\nPort ${port}\nLogLevel Connect\n${user ? `BasicAuth ${user} ${password}\n` : ''}`,
  );
  return start('tinyproxy', ['-d', '-c', file], port);
}

/** SOCKS 5. */
export async function startMicrosocks({ user, password } = {}) {
  const port = await freePort();
  return start('microsocks', ['-i', '127.0.0.1', '-p', `${port}`, ...(user ? ['-u', user, '-P', password] : [])], port);
}

/** SOCKS 4. */
export async function startDante() {
  const folder = serverFolder();
  const port = await freePort();
  const rule = '{ from: 127.0.0.0/8 to: 127.0.0.0/8\n log: connect }';
  writeFileSync(
    join(folder, 'danted.conf'),
    `logoutput: stderr\ninternal: 127.0.0.1 port = ${port}\nexternal: 127.0.0.1\nclientmethod: none\nsocksmethod: none
    client pass ${rule}\nsocks pass ${rule}\n`,
  );
  return start('danted', ['-f', join(folder, 'danted.conf'), '-p', join(folder, 'pid')], port);
}
