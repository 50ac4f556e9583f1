import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';
import type { Run } from '../run.ts';
import { Scalar } from '../scalars.ts';
import { Mistake } from '../values.ts';
import { type Implementation, type Library, parsed } from './library.ts';

/** Parsing or writing an address takes about as long as this many steps. */
const ADDRESS_STEPS = 30;

class IpAddress extends Scalar {
  constructor(
    readonly width: number,
    readonly bits: bigint,
    /** As it was written, unless it was worked out. */
    private readonly text?: string,
  ) {
    super();
  }

  get type(): string {
    return 'ip';
  }

  override get identity(): string {
    return `${this.width}:${this.bits}`;
  }

  get isCanonical(): boolean {
    return this.text === undefined || this.text === this.toString();
  }

  /** The number that its first `length` bits make. */
  head(length: number): bigint {
    return this.bits >> BigInt(this.width - length);
  }

  toString(): string {
    return ipaddr
      .fromByteArray([...Buffer.from(this.bits.toString(16).padStart(this.width / 4, '0'), 'hex')])
      .toString();
  }
}

class Cidr extends Scalar {
  constructor(
    /** As it was written, with any bits beyond the prefix. */
    readonly address: IpAddress,
    readonly length: number,
  ) {
    super();
  }

  get type(): string {
    return 'cidr';
  }

  has(other: IpAddress): boolean {
    return other.width === this.address.width && other.head(this.length) === this.address.head(this.length);
  }

  /** The one at `index` among the ranges whose prefix is longer by `added` bits. */
  subnet(added: bigint, index: bigint): Cidr {
    const { width } = this.address;
    const length = this.length + Number(added);
    if (added < 0n || length > width || index < 0n || index >= 1n << added)
      throw new Mistake('cidrSubnet was asked for a subnet that does not fit in the range');
    const prefix = (this.address.head(this.length) << added) + index;
    return new Cidr(new IpAddress(width, prefix << BigInt(width - length)), length);
  }

  toString(): string {
    return `${this.address}/${this.length}`;
  }
}

/** Kubernetes refuses leading zeros, zones, and IPv4 addresses that are mapped into IPv6. */
function parseAddress(run: Run, text: string): IpAddress | undefined {
  run.spend(ADDRESS_STEPS);
  if (text.includes('%') || isIP(text) === 0) return undefined;
  // The package takes ::1.2.3.4 for ::ffff:1.2.3.4, unless a group is written before it.
  const bytes = Buffer.from(ipaddr.parse(text.replace(/^::(?=\d+\.)/, '::0:')).toByteArray());
  const address = new IpAddress(bytes.length * 8, BigInt(`0x${bytes.toString('hex')}`), text);
  return address.width === 128 && address.head(96) === 0xffffn ? undefined : address;
}

function parseRange(run: Run, text: string): Cidr | undefined {
  const [, written = '', length] = /^([^/]+)\/(0|[1-9]\d{0,2})$/.exec(text) ?? [];
  const address = parseAddress(run, written);
  return address && Number(length) <= address.width ? new Cidr(address, Number(length)) : undefined;
}

const ip = (run: Run, value: IpAddress | string): IpAddress =>
  typeof value === 'string'
    ? parsed(parseAddress(run, value), 'an IP address is needed, such as 10.0.0.1 or 2001:db8::1')
    : value;

const cidr = (run: Run, value: Cidr | string): Cidr =>
  typeof value === 'string'
    ? parsed(parseRange(run, value), 'a range of addresses is needed, such as 10.0.0.0/16 or 2001:db8::/56')
    : value;

const isV4 = (address: IpAddress): boolean => address.width === 32;
const isUnspecified = (a: IpAddress): boolean => a.bits === 0n;
const isLoopback = (a: IpAddress): boolean => (isV4(a) ? a.head(8) === 127n : a.bits === 1n);
const isMulticast = (a: IpAddress): boolean => (isV4(a) ? a.head(4) === 0xen : a.head(8) === 0xffn);
const isBroadcast = (a: IpAddress): boolean => isV4(a) && a.bits === 0xffff_ffffn;
const isLinkLocalUnicast = (a: IpAddress): boolean => (isV4(a) ? a.head(16) === 0xa9fen : a.head(10) === 0x3fan);
const isLinkLocalMulticast = (a: IpAddress): boolean =>
  isV4(a) ? a.head(24) === 0xe0_0000n : (a.head(16) & 0xff0fn) === 0xff02n;
const isGlobalUnicast = (address: IpAddress): boolean =>
  ![isUnspecified, isLoopback, isMulticast, isBroadcast, isLinkLocalUnicast].some((is) => is(address));

const method =
  (test: (address: IpAddress) => boolean): Implementation =>
  (_, address: IpAddress) =>
    test(address);

export const NETWORK: Library = {
  'ip(string): ip': ip,
  'isIP(string): bool': (run, text: string) => parseAddress(run, text) !== undefined,
  'ip.isCanonical(string): bool': (run, text: string) => ip(run, text).isCanonical,
  'isCanonical(ip): bool': (run, address: IpAddress) => {
    run.spend(ADDRESS_STEPS);
    return address.isCanonical;
  },
  'family(ip): int': (_, address: IpAddress) => (isV4(address) ? 4n : 6n),
  'isUnspecified(ip): bool': method(isUnspecified),
  'isLoopback(ip): bool': method(isLoopback),
  'isLinkLocalUnicast(ip): bool': method(isLinkLocalUnicast),
  'isLinkLocalMulticast(ip): bool': method(isLinkLocalMulticast),
  'isGlobalUnicast(ip): bool': method(isGlobalUnicast),

  'cidr(string): cidr': cidr,
  'isCIDR(string): bool': (run, text: string) => parseRange(run, text) !== undefined,
  'ip(cidr): ip': (_, range: Cidr) => range.address,
  'prefixLength(cidr): int': (_, range: Cidr) => BigInt(range.length),
  'masked(cidr): cidr': (_, range: Cidr) => range.subnet(0n, 0n),
  'containsIP(cidr, ip|string): bool': (run, range: Cidr, other: IpAddress | string) => range.has(ip(run, other)),
  'containsCIDR(cidr, cidr|string): bool': (run, range: Cidr, other: Cidr | string) => {
    const { address, length } = cidr(run, other);
    return length >= range.length && range.has(address);
  },
  'cidrSubnet(cidr|string, int, int): string': (run, range: Cidr | string, added: bigint, index: bigint) =>
    cidr(run, range).subnet(added, index).toString(),
};
