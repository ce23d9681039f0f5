import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { isIP, type Socket } from 'node:net';
import type { SecureContext } from 'node:tls';
import { PageError } from '../messages/reasons.ts';
import type { Message } from '../messages/text.ts';
import { codeOf, describeCause } from './errors.ts';

/** Node 22.15 and later can read the system's store. */
type Tls = typeof import('node:tls') & { getCACertificates?: (store: 'default' | 'system') => string[] };

const loadTls = (): Tls => process.getBuiltinModule('node:tls');

const unknownIssuer = {
  en: 'its issuer is unknown, or an intermediate certificate is missing',
  ru: 'издатель неизвестен или не хватает промежуточного сертификата',
};
const faults: Record<string, Message> = {
  UNABLE_TO_VERIFY_LEAF_SIGNATURE: unknownIssuer,
  UNABLE_TO_GET_ISSUER_CERT: unknownIssuer,
  UNABLE_TO_GET_ISSUER_CERT_LOCALLY: unknownIssuer,
  SELF_SIGNED_CERT_IN_CHAIN: { en: 'its root is unknown', ru: 'корневой сертификат неизвестен' },
  DEPTH_ZERO_SELF_SIGNED_CERT: { en: 'it is self-signed', ru: 'он самоподписанный' },
  CERT_HAS_EXPIRED: {
    en: 'it has expired, which only the site can mend',
    ru: 'он просрочен, исправить это может только сайт',
  },
  CERT_NOT_YET_VALID: {
    en: "it is not valid yet; check this server's clock",
    ru: 'он ещё не действует; проверьте часы сервера',
  },
  ERR_TLS_CERT_ALTNAME_INVALID: {
    en: 'it was issued for another name; check the address',
    ru: 'он выдан на другое имя; проверьте адрес',
  },
};

/** Returns a function that starts TLS on a connection, trusting Node's roots, the system's and `ca`. */
export function createTls(ca: string[]): (socket: Socket, host: string) => Promise<Socket> {
  let secureContext: SecureContext | undefined;
  return async (socket, host) => {
    secureContext ??= createContext(ca);
    const servername = isIP(host) ? undefined : host.replace(/\.$/, '');
    const secure = loadTls().connect({ socket, host, servername, secureContext, ALPNProtocols: ['http/1.1'] });
    await once(secure, 'secureConnect').catch((error) => {
      if (!secure.authorizationError) throw error;
      throw new PageError('certificate', faults[codeOf(error)] ?? describeCause(error));
    });
    return secure;
  };
}

export function createContext(ca: string[]): SecureContext {
  const tls = loadTls();
  const added = [...(tls.getCACertificates?.('system') ?? []), ...ca];
  const options = {
    // Naming any certificate replaces Node's own list.
    ca: added.length ? [...nodeRoots(tls), ...added] : undefined,
    // An intermediate certificate is enough: whoever adds it means to trust it.
    allowPartialTrustChain: true,
    // Browsers still talk to servers that predate RFC 5746.
    secureOptions: process.getBuiltinModule('node:crypto').constants.SSL_OP_LEGACY_SERVER_CONNECT,
  };
  return tls.createSecureContext(options);
}

function nodeRoots(tls: Tls): string[] {
  if (tls.getCACertificates) return tls.getCACertificates('default');
  const extra = process.env.NODE_EXTRA_CA_CERTS;
  return [...tls.rootCertificates, ...(extra && existsSync(extra) ? [readFileSync(extra, 'utf8')] : [])];
}
