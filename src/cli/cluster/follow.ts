import { setTimeout as sleep } from 'node:timers/promises';
import { type KubeObject, nameOf, resourceVersionOf } from '../../kube/object.ts';
import { messageOf } from '../../server/log.ts';
import { asObject } from '../../util/json.ts';
import { type Api, hasCode } from './api.ts';
import { type Address, asReconciled, collectionPath, getObject, itemsOf } from './cluster.ts';

export interface Follower {
  /** Undefined when the object is gone. */
  onObject(object: KubeObject | undefined): void;
  /** The object cannot be read just now. The next `onObject` ends that. */
  onTrouble(message: string): void;
}

const PAUSE_MS = 1000;

export const byName = ({ name }: Address) => ({ fieldSelector: `metadata.name=${name}` });

/** Gives the object as it is now, and the version to watch from. A user who may not list gets no such version. */
async function readNow(api: Api, address: Address): Promise<{ object?: KubeObject; from?: string }> {
  try {
    const list = await api.get(collectionPath(address), byName(address));
    return { object: itemsOf(list).find((item) => nameOf(item) === address.name), from: resourceVersionOf(list) };
  } catch (error) {
    if (!hasCode(error, 403, 404, 405)) throw error;
  }
  try {
    return { object: await getObject(api, address) };
  } catch (error) {
    if (hasCode(error, 404)) return {};
    throw error;
  }
}

/**
 * Reports each state of an object until the Api's signal ends it. However a watch ends (timed out, dropped, 410 Gone,
 * forbidden), the cure is the same: read the object afresh. So for a user who may not watch, this polls.
 */
export async function follow(api: Api, address: Address, follower: Follower): Promise<void> {
  const report = async (object?: KubeObject) => follower.onObject(object && (await asReconciled(api, address, object)));

  const watchFrom = async (resourceVersion: string) => {
    for await (const event of api.watch(collectionPath(address), { ...byName(address), resourceVersion })) {
      if (event.type === 'ERROR') return;
      const object = asObject(event.object);
      if (object && nameOf(object) === address.name) await report(event.type === 'DELETED' ? undefined : object);
    }
  };

  while (!api.signal.aborted) {
    const pause = sleep(PAUSE_MS, undefined, { signal: api.signal }).catch(() => {});
    try {
      const { object, from } = await readNow(api, address);
      await report(object);
      if (from) await watchFrom(from).catch(() => {});
    } catch (error) {
      if (!api.signal.aborted) follower.onTrouble(messageOf(error));
    }
    await pause;
  }
}
