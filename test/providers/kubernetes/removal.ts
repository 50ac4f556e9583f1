import { type Manifest, sleep } from '../../../testbed/cluster/index.ts';
import type { Story } from '../harness/story.ts';
import { configMap } from './manifests.ts';

const DATA = { key: 'value' };

/** Drops one of two ConfigMaps, which a finalizer holds for a while. */
export async function removeHeld(story: Story, compose: (manifest: Manifest) => Manifest): Promise<void> {
  const [held, kept] = [configMap(story.name, DATA), compose(configMap(`${story.name}-kept`, DATA))];
  const setFinalizers = (finalizers: string[]) => {
    const { apiVersion, kind, metadata } = held;
    return story.cluster.kube.apply({ apiVersion, kind, metadata: { ...metadata, finalizers } });
  };
  await story.begin({ held: compose(held), kept }, { data: DATA });
  await story.outgrowsCreation();
  await setFinalizers(['example.org/hold']);
  await story.edit({ kept }, { data: undefined });
  await story.until('the deletion to be asked for', () => story.cluster.kube.get(held).then(isDeleting));
  await sleep(6000);
  await setFinalizers([]);
  await story.ends({ phase: 'Applied' });
}

const isDeleting = ({ metadata }: Manifest) => metadata.deletionTimestamp;
