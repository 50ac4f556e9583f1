import { isWrapper, type KubeObject, kindOf, specOf } from '../../../kube/object.ts';
import { wrappedManifestOf } from '../../../kube/secrets.ts';
import { ANY, propertiesOf, type Schema } from '../../../schema/structure.ts';
import { filterKeys, type Path } from '../../../util/json.ts';
import { ComposedResources, type Template } from './composed.ts';
import { Conformance } from './conform.ts';
import type { Locals } from './expression.ts';
import type { Finding } from './finding.ts';
import { type Kinds, METADATA } from './kinds.ts';
import { withFields } from './shapes.ts';
import { TemplateWalk } from './templates.ts';

interface Setting {
  walk: TemplateWalk;
  kinds: Kinds;
  locals: Locals;
  isPartial: boolean;
}

/** A template's metadata becomes text, whatever it is given, so only its keys are judged. */
const WRITTEN_METADATA = withFields(Object.fromEntries(Object.keys(propertiesOf(METADATA)).map((key) => [key, ANY])));

/** What a template is held to. Its status is ignored. */
const asWritten = (shape: Schema): Schema => ({
  ...filterKeys(shape, (key) => key !== 'x-kubernetes-validations'),
  properties: { ...propertiesOf(shape), metadata: WRITTEN_METADATA, status: ANY },
});

export function conformanceOf(type: KubeObject, { walk, kinds, locals, isPartial }: Setting) {
  const schema = asWritten(kinds.shapeOf(type));
  const owner = /^\w+$/.test(kindOf(type)) ? kindOf(type) : 'the resource';
  const builtIn = kinds.isKubernetes(type) ? { version: kinds.kubernetes.version, root: schema } : undefined;
  const target = { owner, locals, isPartial, builtIn, type: { apiVersion: type.apiVersion, kind: type.kind } };
  return { schema, conformance: new Conformance(walk, target) };
}

/** Holds a template to the schema of its kind, and so too the manifest that an Object wraps. Gives whether it conforms. */
export function conformObject(template: KubeObject, at: Path, setting: Setting): boolean {
  const { walk, kinds, isPartial } = setting;
  for (const finding of kinds.findingsOn(template)) walk.report({ ...finding, path: [...at, ...finding.path] });
  const manifest = isWrapper(template) && wrappedManifestOf(template);
  if (manifest) {
    const inner = { ...setting, isPartial: isPartial || 'references' in specOf(template) };
    conformObject(manifest, [...at, 'spec', 'forProvider', 'manifest'], inner);
  }
  const { schema, conformance } = conformanceOf(template, setting);
  return conformance.check(template, schema, at, []);
}

/** Only the names in a base of function-patch-and-transform are judged, as a patch may replace any of its values. */
export function baseFindings({ object, path }: Template, kinds: Kinds): Finding[] {
  const walk = new TemplateWalk({}, new ComposedResources([], kinds), () => undefined);
  const escaped = JSON.parse(JSON.stringify(object).replaceAll('${', () => '$${'));
  conformObject(escaped, path, { walk, kinds, locals: new Map(), isPartial: true });
  return walk.findings.filter(({ reason }) => reason === 'UnknownField');
}
