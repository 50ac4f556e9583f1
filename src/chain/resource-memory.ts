import type { Feedback } from '../api/feedback.ts';
import { conditionOf, type KubeObject } from '../kube/object.ts';
import { shortDigestOf } from '../util/digest.ts';
import { asObject, asString, getKey, type Json, type JsonObject, setKey } from '../util/json.ts';

const MOST_REMEMBERED = { sent: 100, inherited: 100, confirmed: 50, adopted: 200 };
type Topic = keyof typeof MOST_REMEMBERED;

/** What one call tells the next about single resources, where their annotations cannot. */
export class ResourceMemory {
  readonly next: JsonObject = {};
  private readonly counts = { sent: 0, inherited: 0, confirmed: 0, adopted: 0 };
  private readonly unsynced: { names: string[]; more: boolean };

  constructor(
    xr: KubeObject,
    private readonly previous: Feedback | undefined,
  ) {
    this.unsynced = unsyncedOf(xr);
  }

  /** What the last call sent for a resource, if it had yet to see it. */
  sent(name: string): string | undefined {
    return asString(this.recall('sent', name));
  }

  /** Whether a resource that only looks as desired is still wanted as it was when it was first left alone. */
  mayAdopt(name: string, digest: string): boolean {
    if (!this.previous) return true;
    const known = this.recall('adopted', name);
    const isFull = Object.keys(asObject(this.previous.memory?.adopted) ?? {}).length >= MOST_REMEMBERED.adopted;
    return known === undefined ? isFull : known === digest;
  }

  /** Whether a resource that is Unverified became so during this edit, although an earlier one changed it. */
  inherits(name: string, edit: string): boolean {
    const phase = this.previous?.resources.find((report) => report.name === name)?.phase ?? 'Unverified';
    if (phase === 'Unverified' && this.recall('inherited', name) !== edit) return false;
    this.remember('inherited', name, edit);
    return true;
  }

  /** Whether every path in this `witness` annotation has been confirmed. */
  hasConfirmed(name: string, witness: string | undefined): boolean {
    const known = this.recall('confirmed', name);
    return known !== undefined && known === shortDigestOf(witness ?? '');
  }

  /**
   * Spares a write to the resource, which would wake its provider and cost the XR breaker tokens. False if there is no
   * status to note it in, or no room there.
   */
  noteConfirmed(name: string, witness: string | undefined): boolean {
    return this.previous !== undefined && this.remember('confirmed', name, shortDigestOf(witness ?? ''));
  }

  get hasRejections(): boolean {
    return this.unsynced.names.length > 0;
  }

  /** Crossplane names three rejected resources at most. The rest sort after them, and were sent by the last call. */
  wasRejected(name: string): boolean {
    const { names, more } = this.unsynced;
    return names.includes(name) || (more && this.sent(name) !== undefined && names.every((named) => named < name));
  }

  remember(topic: Topic, name: string, value: Json): boolean {
    if (this.counts[topic]++ >= MOST_REMEMBERED[topic]) return false;
    const entries = asObject(this.next[topic]) ?? {};
    this.next[topic] = entries;
    setKey(entries, name, value);
    return true;
  }

  private recall(topic: Topic, name: string): Json | undefined {
    const entries = asObject(this.previous?.memory?.[topic]);
    return entries && getKey(entries, name);
  }
}

function unsyncedOf(xr: KubeObject): { names: string[]; more: boolean } {
  const synced = conditionOf(xr, 'Synced');
  const list = /Unsynced resources: (.+)/.exec(asString(synced?.message) ?? '')?.[1];
  if (synced?.status !== 'False' || !list) return { names: [], more: false };
  const names = list.split(/,? and |, /);
  const more = /^\d+ more$/.test(names.at(-1) ?? '');
  return { names: more ? names.slice(0, -1) : names, more };
}
