import { appliedParametersOf } from '../../kube/applied-fields.ts';
import { holdsSecretData } from '../../kube/apply.ts';
import { parsePath, startsWith } from '../../kube/field-path.ts';
import { conditionOf, type KubeObject, specOf, statusOf } from '../../kube/object.ts';
import { storedDataOf, withoutSecretData, wrappedManifestOf, wrappedSnapshotOf } from '../../kube/secrets.ts';
import type { ChangeRecord, Witness } from '../../memory/record.ts';
import { deepEqual, type Path } from '../../util/json.ts';
import { once } from '../../util/once.ts';
import { acknowledgementOf } from '../evidence/generation.ts';
import { failureOf } from '../evidence/provider.ts';
import { type Change, changesBetween } from './changes.ts';
import { type Choice, chooseOvertaking, chooseWhileCreating, chooseWitness } from './choose.ts';
import { resembles } from './compare.ts';
import { showsSecretData } from './confirm.ts';
import { changesInitProvider, changesResolvedReference, changesSilentManifest, mayUpdate } from './inert.ts';
import type { PathRules } from './rules.ts';

const MOST_PATHS = 24;
const LONGEST_PATH = 200;

/** Fields of a managed resource's spec that ask nothing of the cloud, or are judged apart. */
const JUDGED_APART = new Set(['forProvider', 'initProvider', 'deletionPolicy', 'managementPolicies']);

export interface Rewrite {
  desired: KubeObject;
  observed: KubeObject;
  /** What is still open of the last change. */
  last: Pick<ChangeRecord, 'paths' | 'unproven' | 'inert' | 'failure'>;
  rules: PathRules;
}

/** What to watch for, once a managed resource is rewritten. */
export function noteWitnesses(rewrite: Rewrite): ChangeRecord {
  const { desired, observed, last } = rewrite;
  const isCreated = (conditionOf(observed, 'Ready') ?? { reason: 'Creating' }).reason !== 'Creating';
  const pending = (last.paths ?? [])
    .filter(({ optional }) => !optional)
    .map((witness) => ({ witness, path: parsePath(witness.path) ?? [] }));
  const changes = changesOf(
    rewrite,
    pending.map(({ path }) => path),
  );
  const overlaps = (change: Change, path: Path) => startsWith(path, change.path) || startsWith(change.path, path);

  const choices = changes.map((change) => {
    const overtaken = pending.filter(({ path }) => overlaps(change, path)).map(({ witness }) => witness);
    return choose(change, overtaken, isCreated, rewrite);
  });
  const changesSecret = !holdsSecretData(desired, observed);
  if (changesSecret) choices.push(chooseForSecret(desired, observed, last));
  if (changesOtherFields(desired, observed)) choices.push('Unseen');

  const carried = pending
    .filter(
      ({ witness, path }) =>
        (!witness.doubtful || witness.earlier) && !changes.some((change) => overlaps(change, path)),
    )
    .filter(({ witness }) => !(witness.secret && changesSecret))
    .map(({ witness }): Witness => ({ ...witness, carried: true }));
  const own = choices.filter((choice) => typeof choice !== 'string');
  const paths = bounded([...own, ...carried]);
  const isShowing = choices.length > 0 && choices.every((choice) => choice === 'Showing');
  const unproven = last.unproven || (isCreated && choices.length > 0 && !isShowing);
  return {
    paths,
    unproven: unproven || undefined,
    confirmed: (isShowing && !unproven) || undefined,
    inert: isCreated ? whyInert(changes, choices, rewrite) : undefined,
    failure: failureOf(observed),
  };
}

function changesOf({ desired, observed, rules }: Rewrite, stops: Path[]): Change[] {
  const forProviderOf = (object: KubeObject) => specOf(withoutSecretData(object)).forProvider;
  const sides = {
    old: forProviderOf(observed),
    want: forProviderOf(desired),
    owned: once(() => appliedParametersOf(observed)),
    atProvider: statusOf(withoutSecretData(observed)).atProvider,
  };
  return changesBetween(sides, rules, stops);
}

function choose(change: Change, witnesses: Witness[], isCreated: boolean, { observed, last, rules }: Rewrite): Choice {
  if (witnesses.some(({ creating }) => creating) || (!isCreated && change.shown === undefined)) {
    return chooseWhileCreating(change, witnesses);
  }
  if (witnesses.length === 0 || last.inert === 'NoUpdatePolicy') return chooseWitness(change, rules);
  const failure = failureOf(observed);
  const failed = failure !== undefined && failure !== last.failure;
  const uncertain = failure !== undefined || acknowledgementOf(observed)?.phase === 'Progressing';
  return chooseOvertaking(change, { witnesses, failed, uncertain });
}

/** A snapshot that is redacted, or behind, or already as wanted cannot tell when the new data has landed. */
function chooseForSecret(desired: KubeObject, observed: KubeObject, last: ChangeRecord): Choice {
  const shown = storedDataOf(wrappedSnapshotOf(observed) ?? {});
  const isMirrored = showsSecretData(observed) || last.paths?.some(({ secret }) => secret);
  const wanted = Object.entries(storedDataOf(wrappedManifestOf(desired) ?? {}));
  const willMove = wanted.some(([key, value]) => shown[key] !== value);
  return isMirrored && willMove && !('redacted' in shown) ? { path: 'manifest.data', secret: true } : 'Unseen';
}

function changesOtherFields(desired: KubeObject, observed: KubeObject): boolean {
  const want = specOf(desired);
  const old = specOf(observed);
  const isHeld = (key: string) => deepEqual(want[key], old[key]) || resembles(want[key], old[key]);
  return Object.keys(want).some((key) => !JUDGED_APART.has(key) && !isHeld(key));
}

function whyInert(changes: Change[], choices: Choice[], { desired, observed, last }: Rewrite): ChangeRecord['inert'] {
  if (changesInitProvider(desired, observed)) return 'InitProviderChanged';
  if (changes.some((change) => changesResolvedReference(change, desired, observed))) return 'ReferenceAlreadyResolved';
  if (changes.some((change) => changesSilentManifest(change, observed))) return 'WrappedIsSilent';
  const needsUpdate = changes.some((_, i) => choices[i] !== 'Showing') || (changes.length === 0 && last.paths);
  return needsUpdate && !mayUpdate(desired) ? 'NoUpdatePolicy' : undefined;
}

/** One update brings all of a change, so the surest few paths stand for the rest. */
function bounded(witnesses: Witness[]): Witness[] | undefined {
  const short = witnesses.filter(({ path, at }) => path.length + (at?.length ?? 0) <= LONGEST_PATH);
  const sorted = [...short.filter(({ doubtful }) => !doubtful), ...short.filter(({ doubtful }) => doubtful)];
  return sorted.length > 0 ? sorted.slice(0, MOST_PATHS) : undefined;
}
