import { domainToASCII } from 'node:url';
import ipaddr from 'ipaddr.js';

/** Where a connection goes. An IPv6 host has no brackets. */
export interface Endpoint {
  host: string;
  port: number;
}

export const withoutBrackets = (host: string): string => host.replace(/^\[(.*)\]$/, '$1');

export const isSecure = (url: URL): boolean => url.protocol === 'https:';

export function endpointOf(url: URL): Endpoint {
  return { host: withoutBrackets(url.hostname), port: Number(url.port) || (isSecure(url) ? 443 : 80) };
}

export const spellEndpoint = ({ host, port }: Endpoint): string => `${host.includes(':') ? `[${host}]` : host}:${port}`;

export type HostTest = (endpoint: Endpoint) => boolean;

/**
 * Reads a list of hosts as administrators write them: `wiki`, `*.corp`, `.corp`, `10.1.2.3`, `10.*`, `10.0.0.0/8`,
 * `<local>` for names with no dot, or `*`. An entry may have a scheme and a port.
 */
export function hostList(entries: string[], { subdomains }: { subdomains: boolean }): HostTest {
  const tests = entries.map((entry): HostTest => {
    const bare = entry
      .trim()
      .toLowerCase()
      .replace(/^\w+:\/\/([^/]*).*/, '$1');
    const [, pattern = bare, port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(bare) ?? [];
    const matches = hostPattern(withoutBrackets(pattern), subdomains);
    return (endpoint) => (!port || Number(port) === endpoint.port) && matches(endpoint.host.replace(/\.$/, ''));
  });
  return (endpoint) => tests.some((test) => test(endpoint));
}

function hostPattern(pattern: string, subdomains: boolean): (host: string) => boolean {
  if (pattern === '*') return () => true;
  if (pattern === '<local>') return (host) => !/[.:]/.test(host);
  if (/^[\d.]+\.[*.]+$/.test(pattern))
    return (host) => ipaddr.isValid(host) && host.startsWith(pattern.slice(0, pattern.indexOf('*')));
  if (ipaddr.isValid(pattern)) return (host) => ipaddr.isValid(host) && sameAddress(host, pattern);
  if (ipaddr.isValidCIDR(pattern)) return (host) => ipaddr.isValid(host) && inNetwork(host, pattern);

  const name = domainToASCII(pattern.replace(/^\*?\.|\.$/g, ''));
  const itself = subdomains || !/^\*?\./.test(pattern);
  const below = subdomains || !itself;
  return (host) => (itself && host === name) || (below && host.endsWith(`.${name}`));
}

const sameAddress = (a: string, b: string): boolean => ipaddr.process(a).toString() === ipaddr.process(b).toString();

function inNetwork(host: string, cidr: string): boolean {
  const address = ipaddr.process(host);
  const [network, bits] = ipaddr.parseCIDR(cidr);
  return address.kind() === network.kind() && address.match(network, bits);
}
