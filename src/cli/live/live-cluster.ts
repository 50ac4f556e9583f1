import type { KubeObject } from '../../kube/object.ts';
import { asString, type JsonObject } from '../../util/json.ts';
import type { Query } from '../cluster/api.ts';
import type { Cluster } from '../cluster/cluster.ts';
import type { ResourceType } from '../cluster/discovery.ts';
import { isForbidden } from '../cluster/errors.ts';
import { collectionPath, keyIn, type ObjectKey, reconciledVersionOf } from '../cluster/object-key.ts';
import { pause } from '../cluster/pause.ts';
import type { Target } from '../cluster/targets.ts';
import { ListMirror } from './list-mirror.ts';
import { NOT_READ_YET, OutOfReach } from './mirror.ts';
import { NamedMirror } from './named-mirror.ts';

const RETRY_MS = 1000;
/** Further namespaces share one watch across all namespaces, where the user may have that. */
const MOST_NAMESPACES = 3;

/**
 * The cluster as it is now, to be read without waiting. What is read once is kept up to date from then on, by one list
 * and watch for each kind and namespace. A read throws NOT_READ_YET at first, and later whatever keeps it from being
 * up to date, so that no caller can take a lack of data for an answer.
 */
export class LiveCluster {
  private readonly answers = new Map<string, { value: unknown } | { error: Error }>();
  private readonly mirrors = new Map<string, Map<string | undefined, NamedMirror>>();
  private change = new AbortController();
  private readonly onChange = () => this.change.abort();

  constructor(readonly cluster: Cluster) {}

  /** Waits until something has changed since the last call, but no longer than given. */
  async nextChange(milliseconds: number): Promise<void> {
    await pause(milliseconds, this.change.signal);
    this.change = new AbortController();
  }

  /** The answer to a question that is asked only once, or until it has an answer. */
  answer<T>(question: string, ask: () => Promise<T>): T {
    if (!this.answers.has(question)) {
      this.answers.set(question, { error: NOT_READ_YET });
      void this.keepAsking(question, ask);
    }
    const answer = this.answers.get(question) as { value: T } | { error: Error };
    if ('error' in answer) throw answer.error;
    return answer.value;
  }

  typeOf({ apiVersion, kind }: JsonObject): ResourceType | undefined {
    const ask = () => this.cluster.discovery.byKind(asString(apiVersion) ?? '', asString(kind) ?? '');
    return this.answer(`type ${apiVersion} ${kind}`, ask);
  }

  locate(ref: JsonObject, home?: string): ObjectKey | undefined {
    return keyIn(ref, this.typeOf(ref), home);
  }

  /** Undefined if the object does not exist. */
  get(key: ObjectKey): KubeObject | undefined {
    return this.mirrorOf(key).get(key);
  }

  /** A Claim or XR as it was when it went, if a watch has shown that. */
  finalStateOf(key: ObjectKey): KubeObject | undefined {
    return this.mirrorOf(key).finalStateOf(key);
  }

  /** A Claim or XR, in the API version that Crossplane uses. */
  getReconciled(key: ObjectKey): KubeObject | undefined {
    const object = this.get(key);
    const apiVersion = object && reconciledVersionOf(object);
    if (!apiVersion || apiVersion === key.type.apiVersion) return object;
    const type = this.typeOf({ apiVersion, kind: key.type.kind });
    return type?.apiVersion === apiVersion ? this.get({ ...key, type }) : object;
  }

  adopt({ key, listed }: Target): void {
    if (listed) this.mirrorOf(key).adopt(key, listed.object, listed.version);
  }

  /** Starts to follow all objects of a type that a query selects, in every namespace. */
  follow<T>(type: ResourceType, query: Query, keep: (object: KubeObject) => T | undefined): ListMirror<T> {
    return new ListMirror(this.cluster.api, { type }, this.onChange, query, keep);
  }

  private mirrorOf({ type, namespace }: ObjectKey): NamedMirror {
    const path = collectionPath({ type });
    const byNamespace = this.mirrors.get(path) ?? new Map<string | undefined, NamedMirror>();
    this.mirrors.set(path, byNamespace);
    const shares = !byNamespace.has(namespace) && byNamespace.size >= MOST_NAMESPACES;
    const scope = !type.namespaced || (shares && !byNamespace.get(undefined)?.isTooWide) ? undefined : namespace;
    const mirror =
      byNamespace.get(scope) ?? new NamedMirror(this.cluster.api, { type, namespace: scope }, this.onChange);
    byNamespace.set(scope, mirror);
    return mirror;
  }

  private async keepAsking(question: string, ask: () => Promise<unknown>): Promise<void> {
    const { signal } = this.cluster.api;
    while (!signal.aborted) {
      const answer = await ask().then(
        (value) => ({ value }),
        (error) => ({ error: isForbidden(error) ? new OutOfReach(error.message) : error }),
      );
      this.answers.set(question, answer);
      this.onChange();
      if ('value' in answer || answer.error instanceof OutOfReach) return;
      await pause(RETRY_MS, signal);
    }
  }
}
