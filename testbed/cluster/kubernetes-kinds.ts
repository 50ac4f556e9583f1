// Reads from an API server what `check` knows of Kubernetes' own kinds.

import type { Kube, Manifest } from './kube.ts';

const OPEN = { 'x-kubernetes-preserve-unknown-fields': true };
const KEPT = ['type', 'enum', 'x-kubernetes-list-map-keys'];

/** Where the published schema requires more than the API server does. */
const REQUIRED: Manifest = { RoleRef: ['kind', 'name'], HTTPHeader: ['name'] };

/** Schemas that a CRD could not hold: those with two types, and one that holds itself. */
const REPLACED: Manifest = { IntOrString: { 'x-kubernetes-int-or-string': true }, Quantity: {}, JSONSchemaProps: OPEN };

const mapValues = (map: Manifest, convert: (value: Manifest) => unknown) =>
  Object.fromEntries(Object.entries(map).map(([key, value]) => [key, convert(value)]));

/** A schema as a CRD would give it, with the name of a shared schema in its place. `refer` is told of each. */
function compact(schema: Manifest, refer: (name: string) => string): Manifest | string {
  const reference = (schema.allOf?.[0] ?? schema).$ref;
  if (reference) return refer(reference.split('/').at(-1));
  const { properties, items, additionalProperties, required, type, default: given } = schema;
  if (!properties && !additionalProperties && (type ?? 'object') === 'object') return OPEN;
  const child = (inner: Manifest) => compact(inner, refer);
  return {
    ...Object.fromEntries(KEPT.map((key) => [key, schema[key]])),
    ...(schema['x-kubernetes-list-type'] !== 'atomic' && {
      'x-kubernetes-list-type': schema['x-kubernetes-list-type'],
    }),
    // Go's zero values are published as defaults, and would make every required field optional.
    default: (typeof given !== 'object' && given) || undefined,
    required,
    properties: properties && mapValues(properties, child),
    items: items && child(items),
    additionalProperties: additionalProperties && child(additionalProperties),
  };
}

const shortNameOf = (name: string) => name.split('.').slice(-3).join('.');

/** JSON with one line for each kind and each schema, so that a new version of Kubernetes gives a readable diff. */
export async function kubernetesKindsOf(kube: Kube): Promise<string> {
  const [kinds, schemas]: [Manifest[], Manifest] = [[], {}];
  const { paths } = await kube.send('GET', '/openapi/v3');
  for (const path of Object.keys(paths).filter((it) => /^api(s\/[^/]+)?\/v[^/]+$/.test(it))) {
    const published: Manifest = (await kube.send('GET', `/openapi/v3/${path}`)).components.schemas;
    const refer = (name: string) => {
      const type = name.split('.').at(-1) ?? '';
      const required = REQUIRED[type] ?? published[name].required;
      schemas[shortNameOf(name)] ??= REPLACED[type] ?? compact({ ...published[name], required }, refer);
      return shortNameOf(name);
    };
    const { groupVersion: apiVersion, resources } = await kube.send('GET', `/${path}`);
    for (const { name: plural, kind, namespaced, verbs } of resources) {
      if (!verbs.includes('watch')) continue;
      const isOfKind = (name: string) => published[name]['x-kubernetes-group-version-kind']?.[0].kind === kind;
      kinds.push({
        apiVersion,
        kind,
        plural,
        namespaced,
        schema: refer(Object.keys(published).find(isOfKind) ?? kind),
      });
    }
  }
  const { major, minor } = await kube.send('GET', '/version');
  const lines = (texts: string[]) => `\n${texts.sort().join(',\n')}\n`;
  const kindLines = lines(kinds.map((kind) => JSON.stringify(kind)));
  const schemaLines = lines(Object.entries(schemas).map(([name, schema]) => `"${name}":${JSON.stringify(schema)}`));
  return `{"version":"${major}.${minor}",\n"kinds":[${kindLines}],\n"schemas":{${schemaLines}}}\n`;
}
