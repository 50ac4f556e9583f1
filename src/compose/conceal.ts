import { matchesGlob } from '../api/match.ts';
import type { Run } from '../cel/run.ts';
import { CONCEALED, type Value } from '../cel/values.ts';
import type { KubeObject } from '../kube/object.ts';
import { sensitivityOfKey } from '../secrets/sensitivity.ts';
import { scalarsIn } from '../secrets/sources.ts';
import { asObject, getKey, getPath, isObject, type Json, type Path } from '../util/json.ts';
import type { Draft } from './draft.ts';

/** Until a resource has been rendered, all is hidden that the entries which could be its own may take from a secret. */
export function secretPathsOf(draft: Draft, name: string): readonly Path[] {
  const known = draft.secretPaths.get(name);
  if (known || draft.request.desired.resources.has(name)) return known ?? [];
  return draft.program.resourcesWithSecrets.flatMap(({ glob, secretPaths }) =>
    matchesGlob(glob, name) ? secretPaths : [],
  );
}

/** From here on, what a template made of a secret is a secret too, both as it is desired and as it still stands. */
export function learnSecretsOf({ secrets, secretPaths, changes, request }: Draft, name: string): void {
  const objects = [changes.get(name)?.object, request.observed.resources.get(name)?.object];
  // One expression can give a whole map, such as a chart's values, of which only some are secret.
  const within = (path: Path): Path[] => {
    const value = getPath(objects[0], path);
    const steps = Array.isArray(value) ? [...value.keys()] : Object.keys(asObject(value) ?? {});
    const secret = steps.filter((step) => secrets.foundIn(getPath(value, [step])));
    return secret.length > 0 ? secret.flatMap((step) => within([...path, step])) : [path];
  };
  const paths = (secretPaths.get(name) ?? []).flatMap(within);
  if (paths.length === 0) return;
  const scalarsAt = (path: Path) => objects.flatMap((object) => scalarsIn(getPath(object, path), `${path.at(-1)}`));
  // A field's name can show that a value is a credential, but never that it is harmless.
  const keyOf = (field: string) => (sensitivityOfKey(field) === 'Credential' ? field : '');
  secrets.learn(() => paths.flatMap(scalarsAt).map(([field, text]) => [keyOf(field), Buffer.from(text)]));
}

/** A binding that holds secrets, beside how it looks to an expression that may not see them. */
export class WithSecrets {
  constructor(
    private readonly open: Value,
    private readonly whole: Value,
  ) {}

  seenBy(run: Run): Value {
    if (!run.seesSecrets || this.open === this.whole) return this.open;
    run.touchedSecret = true;
    return this.whole;
  }
}

/** A resource as an expression that may not see secrets gets it. Thousands of templates may read it, so they share one copy. */
export function openViewOf(draft: Draft, name: string, object: KubeObject): KubeObject {
  const rendered = draft.secretPaths.get(name);
  const known = draft.openViews.get(object);
  if (known?.name === name && known.rendered === rendered) return known.view;
  const paths = secretPathsOf(draft, name);
  if (paths.length === 0) return object;
  const view = conceal(object, paths);
  draft.openViews.set(object, { name, rendered, view });
  return view;
}

/** Hides what a template took from a secret, so that it cannot be read back out of the resource or its provider's copy. */
export function conceal(object: KubeObject, paths: readonly Path[] = []): KubeObject {
  const mirrored = paths.filter((path) => path[0] === 'spec').map((path) => ['status', 'atProvider', ...path.slice(2)]);
  return [...paths, ...mirrored.filter((path) => path.length > 2)].reduce<Json>(concealAt, object) as KubeObject;
}

function concealAt(value: Json, [step, ...rest]: Path): Json {
  if (step === undefined) return CONCEALED;
  if (Array.isArray(value)) return value.map((item, i) => (i === step ? concealAt(item, rest) : item));
  const child = isObject(value) ? getKey(value, `${step}`) : undefined;
  return isObject(value) && child !== undefined ? { ...value, [step]: concealAt(child, rest) } : value;
}
