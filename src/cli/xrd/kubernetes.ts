import { groupOf, type KubeObject } from '../../kube/object.ts';
import { asObject, isObject, type Json, type JsonObject } from '../../util/json.ts';

/** Kubernetes' own kinds, each in the form of a CRD. */
export interface Kubernetes {
  version: string;
  definitions: KubeObject[];
}

/** The file is written by test/e2e/cluster/kubernetes-kinds.test.ts. In it, a name stands for a shared schema. */
export async function loadKubernetes(): Promise<Kubernetes> {
  const { version, kinds, schemas } = (await import('./kubernetes-kinds.json', { with: { type: 'json' } })).default;
  const shared = new Map<string, JsonObject>(Object.entries(schemas));
  const written = new Map<Json, JsonObject>();

  function writtenOut(given: Json): JsonObject {
    const schema = written.get(given) ?? { ...(isObject(given) ? given : shared.get(`${given}`)) };
    if (written.has(given)) return schema;
    written.set(given, schema);
    for (const key of ['items', 'additionalProperties']) if (schema[key]) schema[key] = writtenOut(schema[key]);
    const fields = Object.entries(asObject(schema.properties) ?? {});
    if (fields.length > 0)
      schema.properties = Object.fromEntries(fields.map(([key, field = {}]) => [key, writtenOut(field)]));
    return schema;
  }

  const definitions = kinds.map(({ apiVersion, kind, plural, namespaced, schema }) => ({
    spec: {
      group: groupOf({ apiVersion }),
      names: { kind, plural },
      scope: namespaced ? 'Namespaced' : 'Cluster',
      versions: [{ name: apiVersion.split('/').at(-1), schema: { openAPIV3Schema: writtenOut(schema) } }],
    },
  }));
  return { version, definitions };
}
