import { workInProgressOf } from '../../health/busy.ts';
import { judgeCloudFailure } from '../../health/crossplane/cloud-failure.ts';
import { interruptionOf, isAboutReading } from '../../health/crossplane/interruption.ts';
import { STALE } from '../../health/verdict.ts';
import { appliedParametersOf, ownersOf } from '../../kube/applied-fields.ts';
import { EXTERNAL_NAME } from '../../kube/crossplane-keys.ts';
import {
  annotationsOf,
  conditionOf,
  generationOf,
  isWrapper,
  type KubeObject,
  specOf,
  statusOf,
  uidOf,
} from '../../kube/object.ts';
import { withoutSecretData } from '../../kube/secrets.ts';
import { digestOf } from '../../util/digest.ts';
import { timeOf } from '../../util/duration.ts';
import { asList, asNumber, asString, type JsonObject } from '../../util/json.ts';
import { once } from '../../util/once.ts';
import type { Call } from '../call.ts';
import { earlierOf, type Hash, IDLE, type Need, type OpenChange, type Opening, type Proof } from '../change.ts';
import { type Finding, type Outcome, stop, type Wait, waitFor } from '../reasons.ts';
import type { Existing } from '../resource.ts';
import { witnessOf } from '../witness/choose.ts';
import { resembles } from '../witness/compare.ts';
import { differencesIn } from '../witness/differences.ts';
import { declarationOf, type Mirror, truestPlaceOf } from '../witness/mirror.ts';
import { endsWithUpdate, prove, type Signs } from '../witness/prove.ts';
import { read } from '../witness/reading.ts';
import { isAwaited, isOfData, placeOf, takesBack, valuesOf } from '../witness/values.ts';
import { afterDetail } from './details.ts';
import { failureNamesOf, showsEarlierFailure, unruledFailureOf, waitForClearing, waitForRetry } from './failure.ts';
import {
  controllerWait,
  isOtherWork,
  type Kind,
  type Look,
  lacksReport,
  proofOfGeneration,
  type Why,
  withWorkBegun,
} from './kind.ts';
import { type Chooser, isCreated, needsOfParameters } from './parameters.ts';
import { dataMentionsInParameters } from './reads.ts';

// A managed resource whose provider updates within its reconcile. The other families of providers build on this one.

const CREATE_PENDING = 'crossplane.io/external-create-pending';

/** The provider comes back to these by itself. */
const NEEDS_NO_WAKING = new Set(['Creating', 'AwaitingReference', 'Interrupted', 'Deleting']);

export const managed = {
  wantsStamps: true,
  mirrorOf: parametersOf,
  troubleOf: (observed, { healthy }) => (healthy === 'True' ? judgeCloudFailure(observed) : undefined),
  readsOf: (desired) => dataMentionsInParameters(specOf(desired).forProvider),
  isSilent: (observed) => acknowledgementOf(observed) === undefined,

  open: (resource, carried) => openManaged(resource, carried, {}),

  advance(change, resource) {
    const failure = failedUpdateOf(resource.observed);
    const { earlier } = change;
    // An overtaken update that has failed will not land, which matters only to an edit that takes it back.
    const hasFailed = earlier.is === 'Running' && failure !== undefined && failure !== earlier.failure;
    const isOver = hasFailed && takesBack(change.needs, resource.mirror());
    return proveManaged(isOver ? { ...change, earlier: { ...earlier, is: 'Failed' } } : change, resource, {});
  },

  conclude({ observed }, { proof }): Proof | Finding {
    const what = 'the update has not finished';
    if (runningUpdateOf(observed)) return waitFor('AwaitingProvider', what, stop('DeadlinePassed', what));
    // Late initialisation raises the generation, and a provider's own writes drop it from Synced.
    if (proof === 'Confirmed') return proof;
    const seen = acknowledgementOf(observed);
    if (seen === 'Behind') return controllerWait(observed);
    return seen === 'Seen' ? 'Acknowledged' : (proof ?? 'Written');
  },

  refusalOf: (resource, now) =>
    failedUpdateOf(resource.observed) === undefined ? undefined : unruledFailureOf(resource, now),

  excuse(failure, change, resource): Wait | undefined {
    const failedUpdate = failedUpdateOf(resource.observed);
    if (!showsEarlierFailure(change, failedUpdate ? [failedUpdate] : failureNamesOf(resource))) return undefined;
    // No generation counts a change of the data that it reads.
    const hasTried = acknowledgementOf(resource.observed) === 'Seen' && !change.needs.some(isOfData);
    if (!hasTried) return waitForRetry(failure, { since: change.since });
    const isRefusedAgain = conditionOf(resource.observed, 'Synced')?.status === 'False' && !isOfCreation(failure.quote);
    return isRefusedAgain ? undefined : waitForClearing(failure, change);
  },

  whyOpen(need, { desired, observed, mirror }): Why | undefined {
    const asksForUpdate = need.is !== 'Unprovable' && need.is !== 'Acknowledgement';
    if (asksForUpdate && !mayUpdate(desired)) return { reason: 'NoUpdatePolicy', isUnmet: isAwaited(need) };
    if (need.is !== 'Reference' || acknowledgementOf(observed) !== 'Seen') return undefined;
    // The provider has resolved the changed reference to the value that the cloud had already.
    const { want, shown, print } = valuesOf(need, mirror());
    const isAsBefore = want !== undefined && print(want) === need.was && resembles(want, shown);
    return isAsBefore ? { reason: 'NotShown', about: placeOf(need, mirror()) } : undefined;
  },

  silenceOf({ observed, health }) {
    const seen = acknowledgementOf(observed);
    const isUnheard = seen === 'Behind' || (health.reason === STALE.reason && seen !== 'Seen') || lacksReport(observed);
    return isUnheard ? controllerWait(observed) : undefined;
  },

  lookOf: (outcome, resource, call) =>
    NEEDS_NO_WAKING.has(outcome.reason) ? undefined : lookWhileWaiting(outcome, resource, call),

  differencesOf: ({ desired, mirror }) => (mayUpdate(desired) ? differencesIn(mirror()) : []),

  /** Nobody noted the last change of one that is adopted, imported or newly allowed to update. */
  adopt(resource, { memory }) {
    const { name, desired, observed, stamps, hasSameBody } = resource;
    const isImported = () =>
      stamps.witness === undefined &&
      EXTERNAL_NAME in annotationsOf(desired) &&
      !(CREATE_PENDING in annotationsOf(observed));
    const isNew = !memory.wasApplied(name) && (stamps.digest === undefined || isImported());
    if (!isNew && (hasSameBody || mayUpdate(observed))) return [];
    const diffs = resource.kind.differencesOf?.(resource) ?? [];
    return diffs.map(
      (diff): Need => ({ is: 'Value', from: 'Older', ...witnessOf(diff, resource.mirror(), 'Overdue') }),
    );
  },
} satisfies Kind;

/** `spec.forProvider` beside `status.atProvider`. */
export function parametersOf({ desired, observed, rules, schema }: Existing): Mirror {
  const clean = withoutSecretData(observed);
  const [held, shown] = [specOf(clean).forProvider, statusOf(clean).atProvider];
  const owned = once(() => appliedParametersOf(observed));
  const schemaAt = (...path: string[]) => (schema() && declarationOf(schema(), path)) || undefined;
  return {
    want: specOf(withoutSecretData(desired)).forProvider,
    held,
    shown,
    names: { want: 'forProvider', shown: 'atProvider' },
    owned,
    isDefault(path) {
      // The API server adds defaults to the items of a list, and Crossplane owns that whole.
      const list = path.slice(
        0,
        path.findIndex((_, i) => Array.isArray(read(held, path.slice(0, i)))),
      );
      return (
        read(owned(), path) !== undefined &&
        list.length > 0 &&
        Array.isArray(read(held, list)) &&
        ownersOf(observed, ['spec', 'forProvider', ...list]).length === 1
      );
    },
    salt: uidOf(observed) ?? '',
    keepsKeys: false,
    mirrorsAll: false,
    ignores: (path) => rules.ignores(path),
    requires: (path) => rules.requires(path),
    schemas: () => ({ want: schemaAt('spec', 'forProvider'), shown: schemaAt('status', 'atProvider') }),
    shownAt: (path, parentAt) => rules.mappingOf(path, shown) ?? truestPlaceOf(String(path.at(-1)), parentAt, shown),
  };
}

export function openManaged(resource: Existing, carried: readonly Need[], chooser: Chooser): Opening {
  const { observed, change } = resource;
  const failure = failedUpdateOf(observed) ?? failureNamesOf(resource)[0];
  const last = earlierOf(change);
  const hasLastFailed = failure !== undefined && (last.is === 'Idle' || failure !== last.failure);
  // A change that the provider has not seen, or that waits behind a failure, may never be started.
  const mayBeSkipped = !hasLastFailed && (failure !== undefined || acknowledgementOf(observed) === 'Behind');
  const { needs, proof } = needsOfParameters(resource, carried, mayBeSkipped, chooser);
  // Whatever else the change needs, it is over only when the failure is.
  if (needs.length === 0 && failure) needs.push({ is: 'Update', of: 'Spec', hasBegun: true });

  const mayRun = () =>
    !isCreated(observed) ||
    carried.some(({ is }) => is !== 'Acknowledgement' && is !== 'Unprovable') ||
    needs.some((need) => need.is === 'Value' && need.overtaken) ||
    (needs.some(({ is }) => is === 'Update') && isAtWork(resource));
  if (hasLastFailed) return { needs, proof, earlier: { is: 'Failed', failure } };
  return { needs, proof, earlier: failure || mayRun() ? { is: 'Running', failure } : IDLE };
}

/** What a family of providers makes otherwise of the signs. */
export interface Manner extends Partial<Signs> {
  /** It acknowledges an update as it starts, so that its word proves nothing but that. */
  isInBackground?: boolean;
}

export function proveManaged(change: OpenChange, resource: Existing, manner: Manner): Opening {
  const { observed, health } = resource;
  const seen = acknowledgementOf(observed);
  const isBusy = isAtWork(resource);
  const isTroubled = health.healthy !== 'True' || failedUpdateOf(observed) !== undefined || !!interruptionOf(observed);
  const isAtRest = !isTroubled && !isBusy && manner.isAtRest !== false;
  const needs = change.needs
    .map((need) => withGenerationMet(need, observed))
    .flatMap((need) => afterDetail(need, resource, { isAtRest, mayEcho: manner.mayEcho }));
  const [first, ...rest] = needs;
  if (!first) return { needs, earlier: change.earlier, proof: 'Confirmed' };

  const opening = prove({ ...change, needs: [first, ...rest] }, resource.mirror(), {
    isAtRest,
    isFresh: seen !== 'Behind' && manner.isFresh !== false,
    mayEcho: manner.mayEcho,
    readsOldData: resource.reading.readsOldData,
    proofOf: (need) => manner.proofOf?.(need) ?? proofByProvider(need, change, resource, manner),
  });
  // Noting that work has begun is a write, so it is done only where no other proof will come.
  const needsReaction = seen !== 'Seen' || manner.isInBackground || opening.needs.some(isOfData);
  const saysOwnWork = isBusy && !(manner.isInBackground && conditionOf(observed, 'UpToDate')?.status === 'False');
  const hasBegun =
    saysOwnWork &&
    !resource.reading.readsOldData &&
    seen !== 'Behind' &&
    opening.earlier.is === 'Idle' &&
    !opening.needs.some(isAwaited);
  return hasBegun && needsReaction && !isOtherWork(observed)
    ? { ...opening, needs: withWorkBegun(opening.needs) }
    : opening;
}

/** At the end of a creation the provider fills in the spec, which raises the generation too. So it is checked before that. */
const withGenerationMet = (need: Need, observed: KubeObject): Need =>
  need.is === 'Generation' && !isCreated(observed) && proofOfGeneration(need.generation, observed)
    ? { ...need, isMet: true }
    : need;

function proofByProvider(need: Need, change: OpenChange, resource: Existing, manner: Manner): Proof | undefined {
  const { desired, observed, rules } = resource;
  const acknowledgement = acknowledgementOf(observed) === 'Seen' ? 'Acknowledged' : undefined;
  if (need.is === 'Generation') return need.isMet ? 'Written' : proofOfGeneration(need.generation, observed);
  if (need.is === 'Acknowledgement') return acknowledgement;
  if (!endsWithUpdate(need, resource.mirror()) || !mayUpdate(desired) || resource.reading.readsOldData)
    return undefined;
  const update = need.is === 'Update' ? need : change.needs.find((it) => it.is === 'Update' && it.from === need.from);
  if (update?.is === 'Update' && update.hasBegun) return 'Confirmed';
  if (manner.isInBackground || isOfData(need)) return rules.accepts('Acknowledged') ? acknowledgement : undefined;
  return saysUpToDate(observed) ? 'Confirmed' : acknowledgement;
}

/** Many providers look only every ten minutes, but any change of an annotation makes them look at once. */
export function lookWhileWaiting({ phase }: Outcome, { observed, change }: Existing, { edit }: Call): Look | undefined {
  if (phase !== 'Progressing' || acknowledgementOf(observed) === 'Behind') return undefined;
  return { last: change.is === 'Open' ? change.since : edit.waitingSince };
}

/**
 * Whether the provider has seen the present generation. Undefined if it names none. Providers leave
 * status.observedGeneration at zero, and Ready keeps the generation of its last transition.
 */
export function acknowledgementOf(object: KubeObject): 'Seen' | 'Behind' | undefined {
  const inSynced = asNumber(conditionOf(object, 'Synced')?.observedGeneration) ?? 0;
  const seen = Math.max(inSynced, asNumber(statusOf(object).observedGeneration) ?? 0);
  if (seen <= 0) return undefined;
  return seen >= (generationOf(object) ?? 0) ? 'Seen' : 'Behind';
}

export function mayUpdate(object: KubeObject): boolean {
  const { managementPolicies, managementPolicy } = specOf(object);
  // The singular is how early versions of provider-kubernetes spell it.
  if (managementPolicy === 'Observe' || managementPolicy === 'ObserveDelete') return false;
  return managementPolicies === undefined || asList(managementPolicies).some((it) => it === '*' || it === 'Update');
}

/** Names the standing failure of an update. A failure to observe is none, but for an Object's, which is a dry run. */
export function failedUpdateOf(object: KubeObject): Hash | undefined {
  const [operation, synced] = [conditionOf(object, 'LastAsyncOperation'), conditionOf(object, 'Synced')];
  const isRefused =
    synced?.status === 'False' &&
    !/^Reconcile(Paused|Pending)$/.test(`${synced.reason}`) &&
    (isWrapper(object) || !isAboutReading(asString(synced.message) ?? ''));
  const failure = operation?.status === 'False' ? operation : isRefused && synced;
  if (!failure) return undefined;
  const { lastTransitionTime = '', message = '' } = failure;
  return digestOf([isOfCreation(asString(message)) ? '' : lastTransitionTime, message], 8);
}

/** A creation that ran during an edit ends by reading the resource again, which gives its error a new generation and time. */
const isOfCreation = (error = ''): boolean => /^create failed: (?!async)/.test(error);

export const lastCreationOf = (object: KubeObject): number => timeOf(annotationsOf(object)[CREATE_PENDING]);

/** A failure is no work, since the provider may give up and turn healthy with nothing done. */
function isAtWork({ observed, health }: Existing): boolean {
  return (
    health.healthy !== 'False' &&
    !interruptionOf(observed) &&
    !!(runningUpdateOf(observed) ?? workInProgressOf(observed))
  );
}

function runningUpdateOf(object: KubeObject): JsonObject | undefined {
  const conditions = [conditionOf(object, 'AsyncOperation'), conditionOf(object, 'UpToDate')];
  return conditions.find((condition) => condition?.status === 'False' && condition.reason !== 'UpdateRestricted');
}

function saysUpToDate(object: KubeObject): boolean {
  const condition = conditionOf(object, 'UpToDate');
  return condition?.status === 'True' && condition.observedGeneration === generationOf(object);
}

/** For a resource that shows the work of other controllers, which its provider sees only when it looks. */
export const lookAtOthersWork = (outcome: Outcome, resource: Existing, call: Call): Look | undefined =>
  (statusOf(resource.observed).atProvider === undefined ? managed.lookOf : lookWhileWaiting)(outcome, resource, call);
