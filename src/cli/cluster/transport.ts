import http, { type IncomingMessage } from 'node:http';
import https, { type RequestOptions } from 'node:https';
import { HttpProxyAgent, HttpsProxyAgent } from 'hpagent';
import { SocksProxyAgent } from 'socks-proxy-agent';
import { messageOf } from '../../server/log.ts';
import { Credentials } from './credentials.ts';
import { ConnectionError } from './errors.ts';
import type { KubeContext } from './kubeconfig.ts';
import { proxyFromEnvironment } from './proxy.ts';

const LOST = ['ECONNRESET', 'EPIPE', 'ETIMEDOUT', 'EAI_AGAIN'];
/** The proxy agent has only these words for a tunnel that fails on the far side. */
const LOST_TUNNEL = /^(Bad response: 5|Proxy timeout)/;

function parseUrl(text: string, what: string): URL {
  if (!URL.canParse(text)) throw new Error(`${what} is not a URL.`);
  return new URL(text);
}

/** The library makes a new agent, and so a new connection, for each request. */
function agentFor(server: URL, proxy: URL | undefined, signal: AbortSignal): http.Agent {
  const secure = server.protocol === 'https:';
  const options = { keepAlive: true };
  if (!proxy) return new (secure ? https : http).Agent(options);
  // kubectl leaves it to a SOCKS proxy to resolve the server's name.
  if (proxy.protocol.startsWith('socks'))
    return new SocksProxyAgent(proxy.href.replace(/^socks5:/, 'socks5h:'), options);
  const tunnel = { ...options, proxy, proxyRequestOptions: { signal } as object };
  return secure ? new HttpsProxyAgent(tunnel) : new HttpProxyAgent(tunnel);
}

/** Carries GET requests to one cluster, over connections that it keeps. */
export class Transport {
  /** As the user is shown it, without any user name and password. */
  readonly server: string;
  private readonly base: string;
  readonly credentials: Credentials;
  private readonly proxy?: URL;
  private readonly agent: http.Agent;
  private hasAnswered = false;

  /** `signal` ends every request, present and future. */
  constructor(
    context: KubeContext,
    readonly signal: AbortSignal,
  ) {
    const cluster = context.config.getCurrentCluster();
    this.base = cluster?.server ?? '';
    const url = parseUrl(this.base, 'the address of the server');
    this.server = url.origin + url.pathname.replace(/\/$/, '');
    const proxy = cluster?.proxyUrl || proxyFromEnvironment(url);
    this.proxy = proxy ? parseUrl(proxy, 'the address of the proxy') : undefined;
    this.credentials = new Credentials(context, signal);
    this.agent = agentFor(url, this.proxy, signal);
    signal.addEventListener('abort', () => this.agent.destroy());
  }

  /** Gives up after `seconds` of silence, before the answer or within it. */
  async send(path: string, accept: string, seconds: number, signal = this.signal): Promise<IncomingMessage> {
    for (let mayRenew = true; ; mayRenew = false) {
      const { options, renew } = await this.credentials.forRequest();
      const headers = { ...options.headers, accept };
      const response = await this.request(path, { ...options, headers, signal, timeout: seconds * 1000 });
      this.hasAnswered = true;
      if (response.statusCode === 401) renew?.();
      if (response.statusCode !== 401 || !renew || !mayRenew) return response;
      response.destroy();
    }
  }

  /** Words an error of the network for the user. */
  unreachable(error: unknown): ConnectionError {
    const cause = error instanceof AggregateError ? error.errors[0] : error;
    const through = this.proxy ? ` through the proxy ${this.proxy.host}` : '';
    return new ConnectionError(
      `cannot reach ${this.server}${through}: ${messageOf(cause)}`,
      this.hasAnswered || LOST.includes(cause?.code) || LOST_TUNNEL.test(messageOf(cause)),
    );
  }

  private request(path: string, options: RequestOptions): Promise<IncomingMessage> {
    return new Promise((resolve, reject) => {
      const url = new URL(this.base + path);
      const request = (url.protocol === 'http:' ? http : https).get(url, { ...options, agent: this.agent }, resolve);
      request.on('error', (error) => reject(this.unreachable(error)));
      request.on('timeout', () => request.destroy(Object.assign(new Error('no answer'), { code: 'ETIMEDOUT' })));
    });
  }
}
