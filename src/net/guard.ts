import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';
import { PageError } from '../messages/reasons.ts';
import { codeOf } from './errors.ts';
import { type Endpoint, hostList } from './hosts.ts';
import { type Resolver, remembering } from './resolver.ts';
import type { NetSettings } from './types.ts';

export interface Guard {
  /** The addresses that may be dialled for a site. Dial these, never the name: it may resolve differently next time. */
  addressesOf(site: Endpoint): Promise<string[]>;
  /** For a proxy that looks the name up itself, and so may pick any of its addresses, or know one that we don't. */
  checkName(site: Endpoint): Promise<void>;
}

const forbiddenRanges = ['linkLocal', 'multicast', 'broadcast'];
/** Cloud metadata services that stand outside the link-local range. */
const forbiddenAddresses = ['fd00:ec2::254', '100.100.100.200'];

function kindOfAddress(text: string): 'public' | 'private' | 'forbidden' {
  const address = innerAddress(ipaddr.process(text));
  const range = address.range();
  if (forbiddenRanges.includes(range) || forbiddenAddresses.includes(address.toString())) return 'forbidden';
  return range === 'unicast' ? 'public' : 'private';
}

/** NAT64, 6to4 and the like carry an IPv4 address, which is where the connection ends up. */
function innerAddress(address: ipaddr.IPv4 | ipaddr.IPv6): ipaddr.IPv4 | ipaddr.IPv6 {
  if (address.kind() === 'ipv4') return address;
  const bytes = address.toByteArray();
  const range = address.range();
  if (range === '6to4') return ipaddr.fromByteArray(bytes.slice(2, 6));
  const compatible = bytes.findIndex(Boolean) === 12;
  return compatible || range === 'rfc6052' || range === 'rfc6145' ? ipaddr.fromByteArray(bytes.slice(12)) : address;
}

export function createGuard(settings: NetSettings, resolver: Resolver): Guard {
  const permissions = [settings, ...(settings.within ? [settings.within] : [])].map(({ allowPrivate, allowHosts }) =>
    hostList(allowPrivate ? ['*'] : allowHosts, { subdomains: false }),
  );

  function refusal(site: Endpoint, address: string): PageError | undefined {
    const kind = kindOfAddress(address);
    if (kind === 'public') return undefined;
    const detail = site.host === address ? address : `${site.host} = ${address}`;
    if (kind === 'forbidden') return new PageError('forbidden-address', detail);
    if (permissions.every((allows) => allows(site) || allows({ host: address, port: site.port }))) return undefined;
    return new PageError('private-address', detail);
  }

  async function resolve(host: string): Promise<string[]> {
    if (isIP(host)) return [host];
    // RFC 6761: browsers and proxies take these for loopback even where the system's resolver does not.
    if (/(^|\.)localhost\.?$/.test(host)) return ['127.0.0.1', '::1'];
    return resolver(host).catch((error) => {
      throw new PageError('dns', `${host}: ${codeOf(error)}`);
    });
  }

  // A server behind a proxy often has no outside DNS, and takes seconds to say so. That answer is remembered too.
  const resolveIfKnown = remembering((host) => resolve(host).catch(() => []));

  return {
    async addressesOf(site) {
      const addresses = await resolve(site.host);
      const refusals = addresses.map((address) => refusal(site, address));
      const allowed = addresses.filter((_, index) => !refusals[index]);
      if (allowed.length) return allowed;
      throw refusals.find((error) => error?.failure.reason === 'private-address') ?? refusals[0];
    },

    async checkName(site) {
      for (const address of await resolveIfKnown(site.host)) {
        const error = refusal(site, address);
        if (error) throw error;
      }
    },
  };
}
