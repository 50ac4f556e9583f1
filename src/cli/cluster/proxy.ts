import ipaddr from 'ipaddr.js';

const variable = (name: string): string => process.env[name] || process.env[name.toLowerCase()] || '';

const withoutBrackets = (host: string): string => host.replace(/^\[(.*)\]$/, '$1');

/** Whether one entry of NO_PROXY covers a server. */
function covers(entry: string, host: string, port: string): boolean {
  if (entry === '*') return true;
  const ip = ipaddr.isValid(host) ? ipaddr.process(host) : undefined;
  if (ipaddr.isValidCIDR(entry)) {
    const range = ipaddr.parseCIDR(entry);
    return ip?.kind() === range[0].kind() && ip.match(range);
  }
  const [, written = entry, onlyPort = port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? [];
  const name = withoutBrackets(written).replace(/^\*\./, '.');
  if (!name || onlyPort !== port) return false;
  if (ip) return ipaddr.isValid(name) && ipaddr.process(name).toString() === ip.toString();
  return name.startsWith('.') ? host.endsWith(name) : `.${host}`.endsWith(`.${name}`);
}

/** The proxy that the environment names for a server, by Go's rules, which are kubectl's. Node's libraries differ. */
export function proxyFromEnvironment(server: URL): string | undefined {
  const secure = server.protocol === 'https:';
  const proxy = variable(secure ? 'HTTPS_PROXY' : 'HTTP_PROXY');
  const [host, port] = [withoutBrackets(server.hostname), server.port || (secure ? '443' : '80')];
  const exempt = ['127.0.0.0/8', '::1', ...variable('NO_PROXY').toLowerCase().split(',')];
  if (!proxy || host === 'localhost' || exempt.some((entry) => covers(entry.trim(), host, port))) return undefined;
  return proxy.includes('://') ? proxy : `http://${proxy}`;
}
