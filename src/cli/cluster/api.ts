import type { IncomingMessage } from 'node:http';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import type { KubeObject } from '../../kube/object.ts';
import { asList, asObject, asString, getPath, isObject, type JsonObject, parseJson } from '../../util/json.ts';
import { ApiError, ConnectionError, hasCode, isTransient } from './errors.ts';
import { pause } from './pause.ts';
import type { Transport } from './transport.ts';

export type Query = Record<string, string>;

const JSON_TYPE = 'application/json';
const REQUEST_SECONDS = 15;
const WATCH_SECONDS = 30;
const PAGE_SIZE = 250;
const READS_AT_ONCE = 4;
const LONGEST_DELAY_MS = 2000;
/** A busy server is always given this long, as to start a list or a search again would make it busier. */
const THROTTLED_SECONDS = 6;

const withQuery = (path: string, query: Query): string =>
  Object.keys(query).length > 0 ? `${path}?${new URLSearchParams(query)}` : path;

const versionOf = (value: unknown): string | undefined => asString(getPath(value, ['metadata', 'resourceVersion']));

/** Gets, lists and watches. The library's own watch never notices a dead connection. */
export class Api {
  private reading = 0;
  private readonly queue: (() => void)[] = [];
  /** No request is sent before this time, which the server sets with Retry-After. */
  private notBefore = 0;
  private hasSentJson = false;

  /** A read is tried again by itself for `patience` seconds. Whether to go on for longer is up to the command. */
  constructor(
    private readonly transport: Transport,
    private readonly patience: number,
  ) {}

  get signal(): AbortSignal {
    return this.transport.signal;
  }

  get isLoggingIn(): boolean {
    return this.transport.credentials.isLoggingIn;
  }

  async get(path: string, query: Query = {}, accept = JSON_TYPE): Promise<JsonObject> {
    if (++this.reading > READS_AT_ONCE) await new Promise<void>((resolve) => this.queue.push(resolve));
    try {
      return await this.getWithRetries(withQuery(path, query), accept);
    } finally {
      this.reading--;
      this.queue.shift()?.();
    }
  }

  /** A page at a time, so that the caller need not hold them all. `version` is the one to watch from. */
  async *pages(path: string, query: Query, accept?: string): AsyncGenerator<{ items: KubeObject[]; version?: string }> {
    for (let page: Query = { ...query, limit: String(PAGE_SIZE) }; ; ) {
      const list = await this.get(path, page, accept);
      if (!('items' in list)) throw this.strangeAnswer();
      yield { items: asList(list.items).filter(isObject), version: versionOf(list) };
      const next = asString(getPath(list, ['metadata', 'continue']));
      if (!next) return;
      page = { ...page, continue: next };
    }
  }

  /** Hands over each item, and gives the version to watch from. */
  async list(path: string, query: Query, take: (item: KubeObject) => void, accept?: string) {
    let version: string | undefined;
    for await (const page of this.pages(path, query, accept)) {
      for (const item of page.items) take(item);
      version = page.version;
    }
    return version;
  }

  /**
   * Hands over each change after `version`, until changes may have been missed and it takes a new list. The server is
   * asked to end each watch soon, so that silence beyond that shows a dead connection.
   */
  async watch(
    path: string,
    query: Query,
    version: string,
    take: (object: KubeObject, isDeleted: boolean) => void,
    signal: AbortSignal,
  ): Promise<void> {
    const watching = { ...query, watch: 'true', allowWatchBookmarks: 'true', timeoutSeconds: String(WATCH_SECONDS) };
    for (let resourceVersion = version, start = Date.now(); ; start = Date.now()) {
      const url = withQuery(path, { ...watching, resourceVersion });
      const input = await this.open(url, JSON_TYPE, WATCH_SECONDS + 5, signal);
      try {
        for await (const line of createInterface({ input })) {
          const event = asObject(parseJson(line));
          const object = asObject(event?.object);
          if (!object || event?.type === 'ERROR') return;
          if (event?.type !== 'BOOKMARK') take(object, event?.type === 'DELETED');
          resourceVersion = versionOf(object) ?? resourceVersion;
        }
      } finally {
        if (!input.complete) input.destroy();
      }
      if (Date.now() - start < (WATCH_SECONDS - 1) * 1000) return;
    }
  }

  private async getWithRetries(url: string, accept: string): Promise<JsonObject> {
    const start = Date.now();
    for (let delay = 200; ; delay = Math.min(delay * 2, LONGEST_DELAY_MS)) {
      try {
        const body = asObject(parseJson(await this.textOf(await this.open(url, accept, REQUEST_SECONDS))));
        if (!body) throw this.strangeAnswer();
        this.hasSentJson = true;
        return body;
      } catch (error) {
        // Discovery gets a bare 404 for each group that the cluster does not have, and an expired page stays expired.
        if (!isTransient(error) || hasCode(error, 404, 410)) throw error;
        const seconds = hasCode(error, 429) ? Math.max(this.patience, THROTTLED_SECONDS) : this.patience;
        if (Math.max(Date.now() + delay, this.notBefore) > start + seconds * 1000) throw error;
        await pause(delay, this.signal);
      }
    }
  }

  private async open(url: string, accept: string, seconds: number, signal = this.signal): Promise<IncomingMessage> {
    while (Date.now() < this.notBefore && !signal.aborted) await pause(this.notBefore - Date.now(), signal);
    signal.throwIfAborted();
    const response = await this.transport.send(url, accept, seconds, signal);
    const { statusCode: code = 0, statusMessage, headers } = response;
    if (code === 200) return response;
    const retryAfter = headers['retry-after'] ?? '';
    const retryAt = /^\d+$/.test(retryAfter) ? Date.now() + Number(retryAfter) * 1000 : Date.parse(retryAfter);
    if (retryAt > this.notBefore) this.notBefore = retryAt;
    const body = asObject(parseJson(await this.textOf(response)));
    const message = asString(body?.message) ?? `${this.transport.server} answers HTTP ${code} ${statusMessage}`;
    const reason = body?.kind === 'Status' ? asString(body.reason) : undefined;
    throw new ApiError(code, code === 401 ? `the cluster refused your credentials: ${message}` : message, reason);
  }

  private textOf(response: IncomingMessage): Promise<string> {
    return text(response).catch((error) => Promise.reject(this.transport.unreachable(error)));
  }

  /** At first this means a wrong address. Later it is a gateway's own page, or an answer that was cut off. */
  private strangeAnswer(): Error {
    const message = `${this.transport.server} does not answer like a Kubernetes API server`;
    return new ConnectionError(message, this.hasSentJson);
  }
}
