import { type Goal, namesAnEdit } from '../assess/goal.ts';
import { isCompositionType } from '../cluster/discovery.ts';
import type { Selection } from '../cluster/selection.ts';
import { collectionsOf, compositionsInFiles, findTargets, nothingFound } from '../cluster/targets.ts';
import { Compositions } from '../live/compositions.ts';
import type { LiveCluster } from '../live/live-cluster.ts';
import { Arrival } from './arrival.ts';
import { DeletionFollower } from './deletion.ts';
import { EditFollower } from './edit.ts';
import type { Follower } from './follower.ts';
import type { Terms } from './outcome.ts';
import { Remains } from './remains.ts';
import { RolloutFollower } from './rollout.ts';

/** One follower for each object that the command line selects. */
export async function followersFor(
  live: LiveCluster,
  selection: Selection,
  options: Terms & Goal,
): Promise<Follower[]> {
  const targets = await findTargets(live.cluster, selection);
  const keys = targets.map(({ key }) => key);
  if (options.for === 'delete') {
    // Some objects that a selector stood for may have gone already, and left their resources behind.
    keys.push(...(await collectionsOf(live.cluster, selection)).map((collection) => ({ ...collection, name: '' })));
  }
  if (keys.length === 0) throw nothingFound(live.cluster, selection);
  const compositionNames = keys.filter(({ type }) => isCompositionType(type)).map(({ name }) => name);
  const hasComposition = compositionNames.length > 0;
  if (options.for === 'delete' && hasComposition) throw new Error('--for=delete takes Claims and XRs.');
  if (namesAnEdit(options)) {
    const flags = '--generation and --resource-version are about';
    if (options.for === 'delete') throw new Error(`${flags} an edit, and do not go with --for=delete.`);
    if (keys.length > 1) throw new Error(`${flags} one object, and ${keys.length} are selected.`);
    if (hasComposition) throw new Error(`${flags} a Claim or XR, not a Composition.`);
  }
  for (const target of targets) live.adopt(target);
  const [compositions, remains] = [new Compositions(live, compositionNames), new Remains(live, keys.length > 1)];
  // A named edit takes the place of the files' content.
  const awaitsFiles = !namesAnEdit(options);
  const inFiles = awaitsFiles && options.for !== 'delete' ? await compositionsInFiles(live.cluster, selection) : [];
  const arrivals = inFiles.map(({ key, file }) => new Arrival(key, live, file));
  return keys.map((key, index) => {
    // Where a selector still finds objects, what the user may not read is judged on those.
    const excusesUnseen = !key.name && targets.length > 0;
    if (options.for === 'delete') return new DeletionFollower(key, live, remains, options, excusesUnseen);
    const file = awaitsFiles ? targets[index]?.file : undefined;
    return isCompositionType(key.type)
      ? new RolloutFollower(key, new Arrival(key, live, file), live, compositions, options)
      : new EditFollower(key, new Arrival(key, live, file, arrivals), live, compositions, options);
  });
}
