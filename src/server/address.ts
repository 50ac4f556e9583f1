export interface Address {
  /** Absent for every interface. */
  host?: string;
  port: number;
}

/** Reads `HOST:PORT`, `[IPV6]:PORT` or `:PORT`. Undefined if it is none of them. */
export function parseAddress(text: string): Address | undefined {
  const [, bracketed, plain, port] = /^(?:\[([\da-fA-F:.]+)\]|([\w.-]*)):(\d{1,5})$/.exec(text) ?? [];
  if (port === undefined || Number(port) > 65535) return undefined;
  return { host: bracketed ?? (plain || undefined), port: Number(port) };
}

export const formatAddress = ({ host = '', port }: Address): string =>
  host.includes(':') ? `[${host}]:${port}` : `${host}:${port}`;

/** The far end of a connection. */
export const peerOf = ({ remoteAddress, remotePort = 0 }: { remoteAddress?: string; remotePort?: number }): string =>
  formatAddress({ host: remoteAddress, port: remotePort });
