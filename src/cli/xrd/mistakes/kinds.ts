import { apiVersionOf, groupOf, isBuiltIn, type KubeObject, kindOf, specOf } from '../../../kube/object.ts';
import { defines } from '../../../schema/definitions.ts';
import { ANY, propertiesOf, type Schema } from '../../../schema/structure.ts';
import { asList, asObject, filterKeys, getPath, type Json, type JsonObject } from '../../../util/json.ts';
import type { Manifest } from '../../files/manifests.ts';
import type { Kubernetes } from '../kubernetes.ts';
import { type Definitions, isXrd, textAt } from '../project.ts';
import { type Finding, isSlipOf, unknownName } from './finding.ts';
import { INTEGER, mapOf, TEXT, withFields } from './shapes.ts';

const fieldsOf = (names: string, shape: Schema): JsonObject =>
  Object.fromEntries(names.split(' ').map((name) => [name, shape]));

const METADATA_FIELDS = {
  ...fieldsOf('name generateName namespace uid resourceVersion selfLink creationTimestamp deletionTimestamp', TEXT),
  ...fieldsOf('generation deletionGracePeriodSeconds', INTEGER),
  ...fieldsOf('labels annotations', mapOf(TEXT)),
  ...fieldsOf('ownerReferences finalizers managedFields', ANY),
};

export const METADATA = withFields(METADATA_FIELDS);
const CLUSTER_METADATA = withFields(filterKeys(METADATA_FIELDS, (key) => key !== 'namespace'));

/** An object whose kind is not known, or has no definition among the files. */
export const ANY_OBJECT: Schema = { ...ANY, ...withFields({ apiVersion: TEXT, kind: TEXT, metadata: METADATA }) };

const SELECTION =
  'compositionRef compositionSelector compositionRevisionRef compositionRevisionSelector compositionUpdatePolicy';
const SECRETS = 'writeConnectionSecretToRef publishConnectionDetailsTo';

/** What Crossplane adds to the schema of an XRD. */
const MACHINERY = {
  legacy: fieldsOf(`${SELECTION} ${SECRETS} claimRef resourceRefs environmentConfigRefs`, ANY),
  claim: fieldsOf(`${SELECTION} ${SECRETS} resourceRef compositeDeletePolicy`, ANY),
  modern: fieldsOf('crossplane', ANY),
  status: fieldsOf('conditions connectionDetails claimConditionTypes', ANY),
};

/** `Namespaced`, `Cluster`, or for an XRD of the kind that can offer a Claim, `LegacyCluster`. */
export const scopeOf = (definition: KubeObject): string =>
  textAt(definition, 'spec', 'scope') || (apiVersionOf(definition).endsWith('/v2') ? 'Namespaced' : 'LegacyCluster');

export const claimKindOf = (definition: KubeObject): string => textAt(definition, 'spec', 'claimNames', 'kind');

const isNamespaced = (definition: KubeObject, kind: string): boolean =>
  kind === claimKindOf(definition) || scopeOf(definition) === 'Namespaced';

function compositeFieldsOf(declared: Schema, machinery: JsonObject): JsonObject {
  const [spec = {}, status = {}] = ['spec', 'status'].map((key) => asObject(propertiesOf(declared)[key]));
  return {
    spec: spec.properties ? { ...spec, ...withFields({ ...propertiesOf(spec), ...machinery }) } : ANY,
    status: withFields({ ...propertiesOf(status), ...MACHINERY.status }),
  };
}

function shapeFrom(definition: KubeObject, version: Json, kind: string): Schema {
  const declared = asObject(getPath(version, ['schema', 'openAPIV3Schema']));
  if (!declared) return ANY_OBJECT;
  const [scope, isClaim] = [scopeOf(definition), kind === claimKindOf(definition)];
  const machinery = MACHINERY[isClaim ? 'claim' : scope === 'LegacyCluster' ? 'legacy' : 'modern'];
  const fields = isXrd(definition) ? compositeFieldsOf(declared, machinery) : propertiesOf(declared);
  const metadata = isNamespaced(definition, kind) ? METADATA : CLUSTER_METADATA;
  return { ...(!isXrd(definition) && declared), ...withFields({ ...fields, apiVersion: TEXT, kind: TEXT, metadata }) };
}

const kindsOf = (definition: KubeObject): string[] =>
  [textAt(definition, 'spec', 'names', 'kind'), claimKindOf(definition)].filter(Boolean);

const servedBy = (definition: KubeObject): Json[] =>
  asList(specOf(definition).versions).filter((version) => getPath(version, ['served']) !== false);

const apiVersionFor = (definition: KubeObject, version: Json): string =>
  [specOf(definition).group, textAt(version, 'name')].filter(Boolean).join('/');

const apiVersionsOf = (definitions: readonly KubeObject[]): string[] =>
  definitions.flatMap((one) => servedBy(one).map((version) => apiVersionFor(one, version)));

/** Kubernetes' own kinds, and those that the files define. Of two definitions of one version, the first counts. */
export class Kinds {
  /** `xrd` comes before any other copy of it. */
  constructor(
    private readonly inFiles: Definitions,
    readonly kubernetes: Kubernetes,
    private readonly xrd?: Manifest,
  ) {}

  definitionOf(type: KubeObject): KubeObject | undefined {
    return this.definitionsOf(type)[0];
  }

  isNamespaced(type: KubeObject): boolean {
    const definition = this.definitionOf(type);
    return definition !== undefined && isNamespaced(definition, kindOf(type));
  }

  isKubernetes(type: KubeObject): boolean {
    return this.kubernetes.definitions.some((definition) => defines(definition, type));
  }

  shapeOf(type: KubeObject): Schema {
    for (const definition of this.definitionsOf(type)) {
      const version = servedBy(definition).find((it) => apiVersionFor(definition, it) === apiVersionOf(type));
      if (version) return shapeFrom(definition, version, kindOf(type));
    }
    return ANY_OBJECT;
  }

  /** A kind with no definition is no mistake, as the files need not hold them all. Paths start at the object. */
  findingsOn(type: KubeObject): Finding[] {
    const [apiVersion, kind, inGroup] = [apiVersionOf(type), kindOf(type), this.definitionsOf(type)];
    if (!apiVersion || !kind || `${apiVersion}${kind}`.includes('${')) return [];
    // Kubernetes has moved kinds from one of its groups to another, as Ingress from `extensions`.
    const moved = isBuiltIn(type) && !groupOf(type).includes('.') ? this.kubernetes.definitions : [];
    const known = apiVersionsOf(inGroup.length > 0 ? inGroup : moved.filter((one) => kindsOf(one).includes(kind)));
    if (known.length === 0) return inGroup.length > 0 ? [] : this.misspelt(type);
    if (known.includes(apiVersion)) return [];
    const statement = `${kind} is not served in ${apiVersion}`;
    const remark = unknownName('RefusedValue', statement, { name: apiVersion, known, mayBeAbsent: false });
    return [{ ...remark, path: ['apiVersion'] }];
  }

  /** All of Kubernetes' kinds are known, so a near miss is a slip. Among a provider's, it may be another kind. */
  private misspelt(type: KubeObject): Finding[] {
    const kind = kindOf(type);
    const meant = this.inGroupOf(type)
      .flatMap(kindsOf)
      .find((other) =>
        this.isKubernetes({ ...type, kind: other })
          ? isSlipOf(kind, other)
          : other.toLowerCase() === kind.toLowerCase(),
      );
    return meant ? [{ path: ['kind'], reason: 'RefusedValue', message: `the kind is spelt ${meant}` }] : [];
  }

  private definitionsOf(type: KubeObject): KubeObject[] {
    return this.inGroupOf(type).filter((definition) => kindsOf(definition).includes(kindOf(type)));
  }

  private inGroupOf(type: KubeObject): KubeObject[] {
    const all = [...(this.xrd ? [this.xrd.object] : []), ...this.inFiles(type), ...this.kubernetes.definitions];
    const group = groupOf(type);
    return all.filter((definition) => specOf(definition).group === group);
  }
}
