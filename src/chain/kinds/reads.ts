import { groupOf, isBuiltIn, type KubeObject, specOf } from '../../kube/object.ts';
import { asList, asObject, asString, getPath, isObject, type JsonObject, type Path } from '../../util/json.ts';
import { IN_TEXT, walk } from '../mentions.ts';
import type { Value } from '../witness/reading.ts';
import { isDataReference } from '../witness/references.ts';

// Which data of Secrets and ConfigMaps a resource reads.

/** Stands for every key of a Secret or ConfigMap. */
export const WHOLE = '*';

/** Data that a spec takes from a Secret or ConfigMap. */
export interface DataMention {
  /** Lists are witnessed whole, so this ends at the first. It goes into the reader's digest. */
  path: Path;
  /** The names of all the fields on the way, through any lists. */
  steps: Path;
  kind: string;
  name: string;
  namespace?: string;
  key: string;
  /** Under which name the source counts the changes for this reader. */
  counter: string;
}

const sourceKindOf = (field: string): string => (/secret/i.test(field) ? 'Secret' : 'ConfigMap');

function dataMention(path: Path, steps: Path, kind: string, reference: Value): DataMention {
  const { name, namespace, key } = asObject(reference) ?? {};
  const source = { kind, name: `${name}`, namespace: asString(namespace), key: asString(key) ?? WHOLE };
  // Counts that earlier releases kept were for references in forProvider alone. A reader that they did not know must
  // not take those for news.
  return { path, steps, counter: `+${source.key}`, ...source };
}

/** In `spec.forProvider`. */
export function dataMentionsInParameters(parameters: Value): DataMention[] {
  const found: DataMention[] = [];
  walk(parameters, [], (field, value, parents) => {
    const all = [...parents, field];
    const [path, steps] = [all.includes(0) ? all.slice(0, all.indexOf(0)) : all, all.filter((step) => step !== 0)];
    for (const text of [value].flat().filter((it) => typeof it === 'string' && it.includes('{{')))
      for (const [, name, namespace, key] of `${text}`.matchAll(IN_TEXT))
        found.push(dataMention(path, steps, 'Secret', { name, namespace, key }));
    // A Release hands its values to the chart unread.
    if (!isDataReference(field)) return field === 'values';
    const references = [value].flat().map((it) => dataMention(path, steps, sourceKindOf(field), it));
    found.push(...(references.length === 1 ? references.map((it) => ({ ...it, counter: it.key })) : references));
    return true;
  });
  return found;
}

/** In the spec of any other object. Data that its pods read has the path `template`. */
export function dataMentionsInSpec(object: KubeObject): DataMention[] {
  const spec = specOf(object);
  // Each run of a job starts with the data as it is then.
  if (groupOf(object) === 'batch') return [];
  const pod = asObject(getPath(spec, ['template', 'spec']));
  if (pod?.containers) return dataMentionsInPod(pod, ['template']);
  if (isBuiltIn(object)) return dataMentionsInPod(spec, ['containers']);

  const found: DataMention[] = [];
  walk(spec, [], (field, value, parents) => {
    for (const item of [value].flat()) {
      const stated = asString(getPath(item, ['kind']));
      const kind =
        stated ??
        (/(secret|configMap)(Key)?(Refs?|Name)?$|password$/i.test(field)
          ? sourceKindOf(field.replace(/password$/i, 'secret'))
          : '');
      const reference = typeof item === 'string' ? { name: item } : item;
      if (kind === 'Secret' || kind === 'ConfigMap')
        found.push(dataMention([parents[0] ?? field], [field], kind, reference));
    }
    return field === 'values';
  });
  return found;
}

/** A container takes its environment, and a file that it mounts by `subPath`, only as it starts. An init container has then ended. */
function dataMentionsInPod(pod: JsonObject, path: Path): DataMention[] {
  const containers = [...asList(pod.initContainers), ...asList(pod.containers)].filter(isObject);
  const hasEnded = (container: JsonObject) =>
    asList(pod.initContainers).includes(container) && !container.restartPolicy;
  const mounts = containers.flatMap((container) =>
    asList(container.volumeMounts)
      .filter(isObject)
      .filter((it) => it.subPath || it.subPathExpr || hasEnded(container)),
  );
  const found: DataMention[] = [];
  walk(
    containers.flatMap(({ env, envFrom }) => [env ?? [], envFrom ?? []]),
    [],
    (field, value) => {
      if (isDataReference(field)) found.push(dataMention(path, path, sourceKindOf(field), value));
      return false;
    },
  );
  for (const { name, subPath, subPathExpr } of mounts) {
    walk(
      asList(pod.volumes).find((it) => getPath(it, ['name']) === name),
      [],
      (field, value) => {
        if (field !== 'secret' && field !== 'configMap') return false;
        const { name, secretName, items } = asObject(value) ?? {};
        const key = items || subPathExpr ? WHOLE : subPath;
        return found.push(dataMention(path, path, sourceKindOf(field), { name: name ?? secretName, key })) > 0;
      },
    );
  }
  return found;
}
