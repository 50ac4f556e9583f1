import { isIPv6 } from 'node:net';
import type { Run } from '../run.ts';
import { Scalar } from '../scalars.ts';
import { percentEncoded } from './encodings.ts';
import { type Library, parsed } from './library.ts';

// Kubernetes reads URLs as Go does. Node's URL cannot stand in: it drops a default port, adds a path, resolves `..`
// and lowers the host's case.

interface Parts {
  scheme: string;
  /** With its port. */
  host: string;
  path: string;
  query: string;
}

class Url extends Scalar {
  constructor(
    private readonly text: string,
    readonly parts: Parts,
  ) {
    super();
  }

  get type(): string {
    return 'url';
  }

  override get identity(): string {
    return this.parts.scheme + this.text.slice(this.parts.scheme.length);
  }

  toString(): string {
    return this.text;
  }
}

const BROKEN_ESCAPE = /%(?![\da-f]{2})/i;
const USER = /^[\w.:~!$&'()*+,;=%@-]*$/;
const HOST_NAME = /^[\w.~!$&'()*+,;=:<>"%\]\x80-\uffff-]*$/;
const ESCAPED_PATH = /^[\w.~!$&'()*+,;=:@[\]%/-]*$/;

const unescaped = (text: string): Buffer =>
  Buffer.from(
    Buffer.from(text)
      .toString('latin1')
      .replace(/%(..)/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16))),
    'latin1',
  );

/** Before and after the first `mark`. */
function cut(text: string, mark: string): [string, string] {
  const at = text.indexOf(mark);
  return at < 0 ? [text, ''] : [text.slice(0, at), text.slice(at + 1)];
}

function isHost(host: string): boolean {
  // Only what is beyond ASCII may be escaped, and the percent sign itself.
  if (/%(?!25)[0-7]/.test(host)) return false;
  const [, bracketed] = /^\[([^\]]*)\](?::\d*)?$/.exec(host) ?? [];
  if (bracketed !== undefined) return isIPv6(cut(bracketed, '%')[0]);
  return HOST_NAME.test(host) && (!host.includes(':') || /:\d*$/.test(host));
}

/** In the target of a request, what starts with `//` is a path. */
function partsOf(text: string, isRequest: boolean): Parts | undefined {
  const [prefix = '', name = ''] = /^([a-z][a-z\d+.-]*):/i.exec(text) ?? [];
  const [scheme, [rest, query]] = [name.toLowerCase(), cut(text.slice(prefix.length), '?')];
  if (!rest.startsWith('/')) return scheme ? { scheme, host: '', path: '', query } : undefined;
  if (BROKEN_ESCAPE.test(rest)) return undefined;
  const hasAuthority = rest.startsWith('//') && (scheme !== '' || !(isRequest || rest.startsWith('///')));
  if (!hasAuthority) return { scheme, host: '', path: rest, query };
  const [authority] = cut(rest.slice(2), '/');
  const hostStart = authority.lastIndexOf('@') + 1;
  const host = authority.slice(hostStart);
  if (!USER.test(authority.slice(0, hostStart)) || !isHost(host)) return undefined;
  return { scheme, host: unescaped(host).toString(), path: rest.slice(2 + authority.length), query };
}

function parseUrl(run: Run, text: string): Url | undefined {
  run.spend(20 + text.length / 4);
  const [target, fragment] = cut(text, '#');
  const isValid = !/[^ -~\x80-\uffff]/.test(text) && !BROKEN_ESCAPE.test(fragment) && partsOf(text, true);
  const parts = isValid ? partsOf(target, false) : undefined;
  return parts && new Url(text, parts);
}

function escapedPathOf(run: Run, { parts: { path } }: Url): string {
  run.spend(path.length);
  return ESCAPED_PATH.test(path) ? path : percentEncoded(unescaped(path), /[^\w.~$&+,/:;=@-]/g);
}

function queryOf(run: Run, { parts: { query } }: Url): Record<string, string[]> {
  run.spend(2 * query.length);
  const pairs = query.split('&').filter((pair) => !pair.includes(';') && !BROKEN_ESCAPE.test(pair));
  const byKey = new Map<string, string[]>();
  for (const [key, value] of new URLSearchParams(`?${pairs.join('&')}`)) {
    if (!byKey.has(key)) byKey.set(key, []);
    byKey.get(key)?.push(value);
  }
  return Object.fromEntries(byKey);
}

function hostAndPortOf(run: Run, { parts: { host } }: Url): [string, string] {
  run.spend(host.length / 16);
  const port = /:\d*$/.exec(host);
  return [host.slice(0, port?.index).replace(/^\[(.*)\]$/, '$1'), port?.[0].slice(1) ?? ''];
}

export const URLS: Library = {
  'url(string): url': (run, text: string) =>
    parsed(parseUrl(run, text), 'url() needs an absolute URL, or a path that starts with /'),
  'isURL(string): bool': (run, text: string) => parseUrl(run, text) !== undefined,
  'getScheme(url): string': (_, { parts }: Url) => parts.scheme,
  'getHost(url): string': (_, { parts }: Url) => parts.host,
  'getHostname(url): string': (run, url: Url) => hostAndPortOf(run, url)[0],
  'getPort(url): string': (run, url: Url) => hostAndPortOf(run, url)[1],
  'getEscapedPath(url): string': escapedPathOf,
  'getQuery(url): map': queryOf,
};
