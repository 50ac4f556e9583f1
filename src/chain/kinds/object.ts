import { STALE } from '../../health/verdict.ts';
import { holdsSecretData } from '../../kube/apply.ts';
import { formatPath, parsePath } from '../../kube/field-path.ts';
import { generationOf, isManaged, type KubeObject, kindOf, nameOf, namespaceOf, specOf } from '../../kube/object.ts';
import { storedDataOf, wrappedManifestOf, wrappedSnapshotOf } from '../../kube/secrets.ts';
import { asList, asObject, asString, deepEqual, getKey, getPath, type Json, type JsonObject } from '../../util/json.ts';
import { once } from '../../util/once.ts';
import type { Call } from '../call.ts';
import { LONG_AGO, type Need, NO_CHANGE, unprovable } from '../change.ts';
import { NO_READING } from '../readers.ts';
import { weakestOf } from '../reasons.ts';
import type { Existing } from '../resource.ts';
import { covers, Rules } from '../rules.ts';
import { witnessOf } from '../witness/choose.ts';
import type { Diff } from '../witness/diff.ts';
import type { Mirror } from '../witness/mirror.ts';
import { read } from '../witness/reading.ts';
import { takesBack } from '../witness/values.ts';
import { UNSEEN_DATA } from './details.ts';
import { controllerWait, type Kind, lacksReport, type Why } from './kind.ts';
import { acknowledgementOf, lookAtOthersWork, managed, openManaged, parametersOf, proveManaged } from './managed.ts';
import { outlookOfPods } from './other.ts';
import { chooseForChange } from './parameters.ts';
import { passive } from './passive.ts';
import { type DataMention, WHOLE } from './reads.ts';
import { lastSuccessOf, mayBeWithdrawn, updatesInBackground } from './upjet.ts';

// A provider-kubernetes Object has done its part once the manifest is written, which is where the wrapped object's begins.

const POD_TEMPLATE = ['manifest', 'spec', 'template'];
const IDENTITY = /^manifest\.(kind|metadata\.(name|namespace))$/;

export function objectKind(kindFor: (object: KubeObject) => Kind): Kind {
  /** The wrapped object, if a controller acts on it. */
  function wrappedOf(resource: Existing): Existing | undefined {
    const observed = wrappedSnapshotOf(resource.observed);
    if (!observed || generationOf(observed) === undefined) return undefined;
    const [desired, kind] = [wrappedManifestOf(resource.desired) ?? {}, kindFor(observed)];
    // The paths in the user's rules are those of the Object.
    const accepted = resource.rules.own.map(({ accept }) => ({ accept }));
    const rules = new Rules(accepted, { name: resource.name, object: desired });
    const mirror = once(() => kind.mirrorOf(wrapped));
    const own = { desired, observed, kind, rules, mirror, schema: () => undefined };
    const wrapped: Existing = { ...resource, ...own, change: NO_CHANGE, reading: NO_READING };
    return wrapped;
  }

  /** Why the status of the wrapped object does not look as it did. */
  function unrestOf(need: Need, resource: Existing, call: Call): Why | undefined {
    const wrapped = need.is === 'Rest' ? wrappedOf(resource) : undefined;
    const why = wrapped?.kind.whyOpen?.(need, wrapped, call);
    return why?.reason === 'StatusUnfamiliar' ? why : undefined;
  }

  return {
    ...managed,
    mirrorOf: manifestOf,

    open(resource, carried, call) {
      const [mirror, wrapped] = [resource.mirror(), wrappedOf(resource)];
      const changesSecret = !holdsSecretData(resource.desired, resource.observed);
      const last = carried.filter(({ is }) => !changesSecret || is !== 'SecretData');
      const opening = openManaged(resource, last, {
        besides: [
          ...(changesSecret ? [chooseForSecret(resource, last.length < carried.length)] : []),
          ...(wrapped?.kind
            .open(
              wrapped,
              carried.filter(({ is }) => is === 'Rest'),
              call,
            )
            .needs.flatMap(handedUp) ?? []),
        ],
        forData(path) {
          if (formatPath(path) === 'manifest') return [UNSEEN_DATA];
          const outlook = deepEqual(path, POD_TEMPLATE)
            ? outlookOfPods(wrappedManifestOf(resource.desired) ?? {})
            : 'Sure';
          return [{ is: 'Move', ...witnessOf({ path, at: path, shown: read(mirror.shown, path) }, mirror, outlook) }];
        },
        // What a manifest refers to is for its own controller to resolve.
        forDiff: (diff, overtaken, mayBeSkipped) => [
          ...chooseForChange(diff, overtaken, mayBeSkipped, mirror),
          ...doubtsAbout(diff, wrapped),
        ],
      });
      // A success of the wrapped resource that is later than this follows a failure.
      const succeeded =
        wrapped && updatesInBackground(wrapped.observed) && (lastSuccessOf(wrapped.observed) ?? LONG_AGO);
      return succeeded ? { ...opening, earlier: { ...opening.earlier, succeeded } } : opening;
    },

    advance(change, resource, call) {
      const wrapped = wrappedSnapshotOf(resource.observed) ?? {};
      // The provider writes within its reconcile, so nothing earlier can land once it has seen this spec.
      const isOver =
        change.earlier.is === 'Running' && acknowledgementOf(resource.observed) === 'Seen' && !isManaged(wrapped);
      const earlier =
        isOver && takesBack(change.needs, resource.mirror())
          ? { ...change.earlier, is: 'Failed' as const }
          : change.earlier;
      return proveManaged({ ...change, earlier }, resource, {
        isInBackground: isManaged(wrapped),
        mayEcho: mayBeWithdrawn(wrapped, earlier),
        proofOf(need) {
          if (need.is === 'Rest') return unrestOf(need, resource, call) ? undefined : 'Confirmed';
          return need.is === 'SecretData' && showsSecretData(resource.observed) ? 'Confirmed' : undefined;
        },
      });
    },

    whyOpen: (need, resource, call) => unrestOf(need, resource, call) ?? managed.whyOpen(need, resource),

    conclude(resource, progress, call) {
      const [own, wrapped] = [managed.conclude(resource, progress), wrappedOf(resource)];
      if (typeof own !== 'string' || !wrapped) return own;
      const inner = wrapped.kind.conclude(wrapped, { isOver: progress.isOver }, call);
      if (typeof inner === 'string') return inner === 'Written' ? own : (weakestOf([own, inner]) ?? own);
      return { ...inner, message: `what it wraps: ${inner.message}` };
    },

    refusalOf(resource, now) {
      const wrapped = wrappedOf(resource);
      return managed.refusalOf(resource, now) ?? wrapped?.kind.refusalOf(wrapped, now);
    },

    /** Once its provider has seen an Object, the wait is for the controller of what it wraps. */
    silenceOf(resource) {
      const snapshot = acknowledgementOf(resource.observed) !== 'Behind' && wrappedSnapshotOf(resource.observed);
      if (!snapshot) return managed.silenceOf(resource);
      return resource.health.reason === STALE.reason || lacksReport(snapshot) ? controllerWait(snapshot) : undefined;
    },

    lookOf: lookAtOthersWork,

    readsOf(desired) {
      const manifest = wrappedManifestOf(desired) ?? {};
      const inManifest = kindFor(manifest)
        .readsOf(manifest)
        .map((it) => ({ ...it, path: it.path[0] === 'template' ? POD_TEMPLATE : ['manifest'], counter: `+${it.key}` }));
      return [...asList(specOf(desired).references).flatMap(mentionInPatch), ...inManifest];
    },

    dataOf(object) {
      const data = passive.dataOf?.(wrappedManifestOf(object) ?? {});
      const written = data && passive.dataOf?.(wrappedSnapshotOf(object) ?? {})?.entries;
      const own = { kind: kindOf(object), name: nameOf(object), namespace: namespaceOf(object) };
      return (
        data && {
          ...data,
          names: [own, ...data.names],
          written: written && 'redacted' in written ? undefined : written,
        }
      );
    },
  };
}

function manifestOf(resource: Existing): Mirror {
  const mirror = parametersOf(resource);
  // The provider overwrites these fields of the manifest, so they never match.
  const patched = asList(specOf(resource.desired).references).flatMap((it) => patchOf(it)?.to ?? []);
  const inCloud = ['manifest', 'status', 'atProvider'];
  return {
    ...mirror,
    ignores: (path) => mirror.ignores(path) || covers(patched, path),
    schemas: () => ({}),
    shownAt: (path, parentAt) =>
      formatPath(path) === 'manifest.spec.forProvider' && read(mirror.shown, inCloud) !== undefined
        ? inCloud
        : mirror.shownAt(path, parentAt),
  };
}

/** The needs of the wrapped object that no witness in its snapshot stands for. */
function handedUp(need: Need): Need[] {
  if ((need.is === 'Rest' && !need.from) || (need.is === 'Update' && need.of === 'Secret')) return [need];
  return need.is === 'Unprovable' ? [unprovable(need.why, need.path && `manifest.spec.forProvider.${need.path}`)] : [];
}

function doubtsAbout({ path, at, old }: Diff, wrapped: Existing | undefined): Need[] {
  if (old !== undefined && IDENTITY.test(formatPath(path))) return [unprovable('WrappedLeftBehind')];
  // The snapshot shows that the manifest was written, which is all that some controllers let anyone know.
  const isSilent = path[1] !== 'metadata' && at[1] !== 'status' && wrapped?.kind.isSilent(wrapped.observed);
  return isSilent ? [unprovable('WrappedIsSilent')] : [];
}

function showsSecretData(wrapper: KubeObject): boolean {
  const data = storedDataOf(wrappedManifestOf(wrapper) ?? {});
  const shown = storedDataOf(wrappedSnapshotOf(wrapper) ?? {});
  return Object.keys(data).every((key) => data[key] === getKey(shown, key));
}

/** A snapshot that is redacted, or behind, or already as wanted cannot tell when the new data has landed. */
function chooseForSecret({ desired, observed }: Existing, wasAwaited: boolean): Need {
  const shown = storedDataOf(wrappedSnapshotOf(observed) ?? {});
  const wanted = Object.entries(storedDataOf(wrappedManifestOf(desired) ?? {}));
  const willMove = (wasAwaited || showsSecretData(observed)) && wanted.some(([key, value]) => shown[key] !== value);
  return willMove && !('redacted' in shown)
    ? { is: 'SecretData', path: 'manifest.data' }
    : { is: 'Update', of: 'Spec' };
}

function patchOf(reference: Json): { from: JsonObject; to: string } | undefined {
  const from = asObject(getPath(reference, ['patchesFrom']));
  const to = `manifest.${asString(getPath(reference, ['toFieldPath'])) ?? from?.fieldPath}`;
  return asString(from?.fieldPath) && from && parsePath(to) ? { from, to } : undefined;
}

function mentionInPatch(reference: Json): DataMention[] {
  const patch = patchOf(reference);
  const { kind = 'Object', name, namespace, fieldPath } = patch?.from ?? {};
  const inManifest = asString(fieldPath)?.replace(/^(spec\.forProvider|status\.atProvider)\.manifest\./, '');
  const [field, key = WHOLE] = parsePath(inManifest ?? '') ?? [];
  const path = parsePath(patch?.to ?? '') ?? [];
  const source = { kind: `${kind}`, name: `${name}`, namespace: asString(namespace), key: `${key}` };
  return field === 'data' ? [{ path, steps: path, counter: source.key, ...source }] : [];
}
