import type { IncomingMessage } from 'node:http';
import { Agent, request } from 'node:https';
import { text } from 'node:stream/consumers';

// biome-ignore lint/suspicious/noExplicitAny: tests read objects of every kind, and a wrong path fails the test.
export type Manifest = Record<string, any>;

export const pluralOf = (kind: string) => `${kind.toLowerCase().replace(/(?<=[^aeiou])y$/, 'ie')}s`;

export function collectionPath({ apiVersion, kind, metadata }: Manifest): string {
  const root = apiVersion.includes('/') ? '/apis' : '/api';
  return `${root}/${apiVersion}${metadata?.namespace ? `/namespaces/${metadata.namespace}` : ''}/${pluralOf(kind)}`;
}

const objectPath = (object: Manifest) => `${collectionPath(object)}/${object.metadata.name}`;

export const conditionOf = (object: Manifest | undefined, type: string): Manifest | undefined =>
  object?.status?.conditions?.find((condition: Manifest) => condition.type === type);

/** Gives undefined for a request that the API server answered with one of these codes. */
export const ignoring =
  (...codes: number[]) =>
  (error: Error & { status?: number }) => {
    if (!codes.includes(error.status ?? 0)) throw error;
    return undefined;
  };

/** A client without discovery or retries, so that a test decides on every request that is made. */
export class Kube {
  readonly #agent: Agent;

  constructor(
    readonly server: string,
    readonly token: string,
    ca: string,
  ) {
    this.#agent = new Agent({ ca, keepAlive: true, maxSockets: 96 });
  }

  get(object: Manifest): Promise<Manifest> {
    return this.send('GET', objectPath(object));
  }

  async list(kind: Manifest, query: Record<string, string> = {}): Promise<Manifest[]> {
    const { items } = await this.send('GET', `${collectionPath(kind)}?${new URLSearchParams(query)}`);
    return items.map((item: Manifest) => ({ apiVersion: kind.apiVersion, kind: kind.kind, ...item }));
  }

  /** Server-side apply. */
  apply(object: Manifest, manager = 'test'): Promise<Manifest> {
    const path = `${objectPath(object)}?fieldManager=${manager}&force=true`;
    return this.send('PATCH', path, object, 'application/apply-patch+yaml');
  }

  /** A merge patch, in which null removes a field. */
  patch(object: Manifest, patch: Manifest, subresource = ''): Promise<Manifest> {
    const path = `${objectPath(object)}${subresource && `/${subresource}`}?fieldManager=test`;
    return this.send('PATCH', path, patch, 'application/merge-patch+json');
  }

  /** Refused with 409 if the object has changed since it was read. */
  replace(object: Manifest, subresource = ''): Promise<Manifest> {
    return this.send('PUT', `${objectPath(object)}${subresource && `/${subresource}`}?fieldManager=provider`, object);
  }

  delete(object: Manifest): Promise<Manifest> {
    return this.send('DELETE', objectPath(object));
  }

  async send(method: string, path: string, body?: Manifest, type = 'application/json'): Promise<Manifest> {
    return JSON.parse(await text(await this.open(method, path, body, type)));
  }

  async open(method: string, path: string, body?: Manifest, type = 'application/json'): Promise<IncomingMessage> {
    const headers = { authorization: `Bearer ${this.token}`, 'content-type': type };
    const response = await new Promise<IncomingMessage>((answered, failed) => {
      request(this.server + path, { method, headers, agent: this.#agent }, answered)
        .on('error', failed)
        .end(body && JSON.stringify(body));
    });
    const status = response.statusCode ?? 0;
    if (status < 300) return response;
    throw Object.assign(new Error(`${method} ${path}: ${status} ${await text(response)}`), { status });
  }

  close(): void {
    this.#agent.destroy();
  }
}
