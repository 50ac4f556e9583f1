import http, { type IncomingMessage } from 'node:http';
import https, { type RequestOptions } from 'node:https';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { KubeConfig } from '@kubernetes/client-node';
import { messageOf } from '../../server/log.ts';
import { asObject, asString, type JsonObject, parseJson } from '../../util/json.ts';

const REQUEST_SECONDS = 15;
const WATCH_SECONDS = 30;
const TRIES_WHEN_BUSY = 4;

/** The API server's refusal. */
export class ApiError extends Error {
  constructor(
    readonly code: number,
    message: string,
  ) {
    super(message);
  }
}

export const hasCode = (error: unknown, ...codes: number[]): boolean =>
  error instanceof ApiError && codes.includes(error.code);

function parseObject(json: string): JsonObject | undefined {
  return asObject(parseJson(json));
}

async function refusalIn(response: IncomingMessage): Promise<ApiError> {
  const { statusCode = 0, statusMessage } = response;
  const message = asString(parseObject(await text(response))?.message) ?? `HTTP ${statusCode} ${statusMessage}`;
  return new ApiError(statusCode, statusCode === 401 ? `the cluster refused your credentials: ${message}` : message);
}

/** Reads from one cluster. The library supplies the credentials; its own watch never notices a dead connection. */
export class Api {
  private readonly server: string;
  readonly defaultNamespace: string;

  /** `signal` ends every request, present and future. */
  constructor(
    private readonly config: KubeConfig,
    readonly signal: AbortSignal,
  ) {
    this.server = config.getCurrentCluster()?.server ?? '';
    this.defaultNamespace = config.getContextObject(config.currentContext)?.namespace ?? 'default';
  }

  async get(path: string, query: Record<string, string> = {}, accept = 'application/json'): Promise<JsonObject> {
    for (let tries = 1; ; tries++) {
      const response = await this.send(path, query, { headers: { accept }, timeout: REQUEST_SECONDS * 1000 });
      if (response.statusCode === 200) {
        const body = parseObject(await text(response));
        if (!body) throw new Error(`${this.server} does not answer like a Kubernetes API server`);
        return body;
      }
      const refusal = await refusalIn(response);
      if (!hasCode(refusal, 429, 503) || tries === TRIES_WHEN_BUSY) throw refusal;
      await sleep(250 * tries, undefined, { signal: this.signal });
    }
  }

  /** The server is asked to end each watch soon, so that silence beyond that shows a dead connection. */
  async *watch(path: string, query: Record<string, string>): AsyncGenerator<JsonObject> {
    const watching = { ...query, watch: 'true', timeoutSeconds: String(WATCH_SECONDS) };
    const response = await this.send(path, watching, { timeout: (WATCH_SECONDS + 5) * 1000 });
    if (response.statusCode !== 200) throw await refusalIn(response);
    try {
      for await (const line of createInterface({ input: response })) yield parseObject(line) ?? {};
    } finally {
      response.destroy();
    }
  }

  private async send(path: string, query: Record<string, string>, options: RequestOptions): Promise<IncomingMessage> {
    try {
      const url = new URL(this.server + path);
      url.search = new URLSearchParams(query).toString();
      const plain = url.protocol === 'http:';
      // Plain HTTP, as from `kubectl proxy`, gets no credentials unless the kubeconfig gives up on TLS.
      if (!plain || this.config.getCurrentCluster()?.skipTLSVerify) await this.config.applyToHTTPSOptions(options);
      return await new Promise((resolve, reject) => {
        const request = (plain ? http : https).get(url, { ...options, signal: this.signal }, resolve);
        request.on('error', reject).on('timeout', () => request.destroy(new Error('no answer')));
      });
    } catch (error) {
      const cause = messageOf(error instanceof AggregateError ? error.errors[0] : error);
      throw new Error(`cannot reach ${this.server}: ${cause}`);
    }
  }
}
