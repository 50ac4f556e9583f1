import { appliedParametersOf } from '../../kube/applied-fields.ts';
import { holdsSecretData } from '../../kube/apply.ts';
import { parsePath, startsWith } from '../../kube/field-path.ts';
import { conditionOf, isRelease, isWrapper, type KubeObject, specOf, statusOf } from '../../kube/object.ts';
import { withoutSecretData } from '../../kube/secrets.ts';
import type { ChangeRecord, Witness } from '../../memory/record.ts';
import { deepEqual, type Path } from '../../util/json.ts';
import { once } from '../../util/once.ts';
import { failureOf, isRetrying } from '../provider/failures.ts';
import { acknowledgementOf } from '../provider/updates.ts';
import { changedReadsOf } from '../readers.ts';
import type { Existing } from '../resource.ts';
import { type Change, changesBetween } from '../witness/changes.ts';
import { type Choice, chooseOvertaking, chooseWhileCreating, chooseWitness } from '../witness/choose.ts';
import { resembles } from '../witness/compare.ts';
import { chooseForData } from '../witness/data.ts';
import { changesReference, chooseForReference, isDataReference, resolvedPathOf } from '../witness/references.ts';
import { hasSameValues } from '../witness/release.ts';
import { chooseForSecret } from '../witness/secret-data.ts';
import { changesResolvedReference, whyInert } from './inert.ts';

/** Fields of a managed resource's spec that ask nothing of the cloud, or are judged apart. */
const JUDGED_APART = new Set(['forProvider', 'initProvider', 'deletionPolicy', 'managementPolicies']);

interface Pending {
  witness: Witness;
  path: Path;
  at?: Path;
}

/** Several paths can be shown at one place, as all of a Release's are at its revision. */
const overlaps = (change: Pick<Change, 'path'> & Partial<Change>, { path, at }: Pending): boolean =>
  startsWith(path, change.path) || startsWith(change.path, path) || (at !== undefined && deepEqual(at, change.at));

/** The last edit, and no earlier one, changed it, and it is sure to show. */
const isPlain = ({ carried, earlier, doubtful, is }: Witness): boolean =>
  !(carried || earlier || doubtful || is === 'Move');

/** What to watch for, once a managed resource is rewritten. Its record has only what is still open of the last change. */
export function noteWitnesses(resource: Existing): ChangeRecord {
  const { desired, observed, record: last } = resource;
  const isCreated = (conditionOf(observed, 'Ready') ?? { reason: 'Creating' }).reason !== 'Creating';
  const pending = (last.paths ?? [])
    .filter(({ optional }) => !optional)
    .map((witness) => ({ witness, path: parsePath(witness.path) ?? [], at: parsePath(witness.at ?? '') }));
  const changes = changesOf(resource, pending);
  const reads = changedReadsOf(resource).filter(
    (path) => isCreated && !changes.some((change) => startsWith(path, change.path)),
  );

  const choices = changes.map((change) => {
    const overtaken = pending.filter((it) => overlaps(change, it)).map(({ witness }) => witness);
    return choose(change, overtaken, isCreated, resource);
  });
  choices.push(...reads.map((path) => chooseForRead(path, pending, resource)));
  const changesSecret = !holdsSecretData(desired, observed);
  if (changesSecret) choices.push(chooseForSecret(resource));
  const asksOfCloud = choices.some((choice) => choice !== 'Showing');
  const unproven = last.unproven || (isCreated && (asksOfCloud || changesOtherFields(resource)));

  const touched = [...changes, ...reads.map((path) => ({ path }))];
  const overtaken = pending.filter((it) => touched.some((change) => overlaps(change, it)));
  const overtakesOne = overtaken.length > 0 && overtaken.every(({ witness }) => isPlain(witness));
  const carried = pending
    .filter(
      ({ witness: it }) => (!it.doubtful || it.earlier || it.differs) && !(it.is === 'SecretData' && changesSecret),
    )
    .filter((it) => !overtaken.includes(it))
    .map(
      ({ witness }): Witness => ({ ...witness, carried: true, twin: (overtakesOne && isPlain(witness)) || undefined }),
    );
  const paths = [...choices.filter((choice) => typeof choice !== 'string'), ...carried];
  return {
    paths: paths.length > 0 ? paths : undefined,
    unproven: unproven || undefined,
    local: (unproven && !asksOfCloud && (!last.unproven || last.local)) || undefined,
    read: reads.length > 0 || (last.unproven && last.read) || undefined,
    confirmed: (choices.length > 0 && !asksOfCloud && !unproven) || undefined,
    inert: isCreated ? whyInert(changes, choices, resource) : undefined,
  };
}

function changesOf({ desired, observed, witnessing }: Existing, pending: readonly Pending[]): Change[] {
  const forProviderOf = (object: KubeObject) => specOf(withoutSecretData(object)).forProvider;
  const sides = {
    old: forProviderOf(observed),
    want: forProviderOf(desired),
    owned: once(() => appliedParametersOf(observed)),
    atProvider: statusOf(withoutSecretData(observed)).atProvider,
  };
  const stops = pending.map(({ path }) => path);
  const changes = changesBetween(sides, witnessing(), stops);
  // A field that gives way to a reference is not removed: the provider fills it again.
  const filled = changes.filter(changesReference).map(({ path }) => resolvedPathOf(path, observed));
  return changes.filter(({ path, want }) => want !== undefined || !filled.some((it) => deepEqual(it, path)));
}

function choose(change: Change, witnesses: Witness[], isCreated: boolean, resource: Existing): Choice {
  const { desired, observed, record: last, witnessing } = resource;
  const isOvertaking = witnesses.length > 0 && last.inert !== 'NoUpdatePolicy';
  if (witnesses.some(({ is }) => is === 'Creation') || (!isCreated && change.shown === undefined))
    return chooseWhileCreating(change, witnesses, witnessing());
  if (changesResolvedReference(change, resource)) return 'Unseen';
  if (changesReference(change) && !isWrapper(observed)) return chooseForReference(change, resource);
  // A move cannot be told from that of an overtaken change.
  if (isDataReference(change.path.at(-1) ?? '') && typeof change.want === 'object' && !isWrapper(observed))
    return isOvertaking ? 'Unseen' : chooseForData(change.path, resource);
  if (!isOvertaking) {
    const isIdle =
      isRelease(observed) && /^(values|set)$/.test(`${change.path[0]}`) && hasSameValues(desired, observed);
    return isIdle ? 'Unseen' : chooseWitness(change, witnessing());
  }
  const failure = failureOf(observed);
  const hasFailed = failure !== undefined && failure !== last.failure;
  const uncertain = !hasFailed && (failure !== undefined || acknowledgementOf(observed) === 'Behind');
  return chooseOvertaking(change, { witnesses, failed: hasFailed && !isRetrying(observed), uncertain }, witnessing());
}

function chooseForRead(path: Path, pending: readonly Pending[], resource: Existing): Choice {
  const choice = chooseForData(path, resource);
  const at = typeof choice === 'string' ? undefined : parsePath(choice.at ?? '');
  return pending.some((it) => overlaps({ path, at }, it)) ? 'Unseen' : choice;
}

function changesOtherFields({ desired, observed }: Existing): boolean {
  const want = specOf(desired);
  const old = specOf(observed);
  const isHeld = (key: string) => deepEqual(want[key], old[key]) || resembles(want[key], old[key]);
  return Object.keys(want).some((key) => !JUDGED_APART.has(key) && !isHeld(key));
}
