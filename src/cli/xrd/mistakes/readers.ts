// A pod keeps the value that it took as environment or by subPath. So a workload that takes it from a composed
// ConfigMap or Secret gets a change only if its pod template changes too.

import { scan } from '../../../input/template/scan.ts';
import { annotationsOf, groupOf, isWrapper, type KubeObject, kindOf, nameOf } from '../../../kube/object.ts';
import { wrappedManifestOf } from '../../../kube/secrets.ts';
import { asList, getPath, type Json, type Path } from '../../../util/json.ts';
import { type Step, textAt } from '../project.ts';
import { overlap, rulesFor, type Template, templatesOf } from './composed.ts';
import { checksumsIn, HASH } from './expression.ts';
import type { Finding } from './finding.ts';

/** The names that a part of the Input reads, itself or through variables. */
type ReadsOf = (template: Json | undefined, path: Path) => ReadonlySet<string>;

interface Mention {
  kind: string;
  name: string;
  /** Where the name is, below the pod's spec. */
  path: Path;
}

const IN_ENV = { ConfigMap: ['valueFrom', 'configMapKeyRef'], Secret: ['valueFrom', 'secretKeyRef'] };
const IN_ENV_FROM = { ConfigMap: ['configMapRef'], Secret: ['secretRef'] };
const IN_VOLUME = { ConfigMap: ['configMap'], Secret: ['secret'] };

function mentionsIn(pod: Json | undefined): Mention[] {
  const itemsAt = (...path: Path) => asList(getPath(pod, path)).map((_, index) => [...path, index]);
  const named = (places: Path[], keys: Record<string, string[]>) =>
    places.flatMap((place) =>
      Object.entries(keys).flatMap(([kind, below]) =>
        ['name', 'secretName'].map((key) => ({ kind, path: [...place, ...below, key] })),
      ),
    );
  const containers = [...itemsAt('containers'), ...itemsAt('initContainers')];
  const inContainers = (key: string) => containers.flatMap((container) => itemsAt(...container, key));
  const frozen = inContainers('volumeMounts')
    .filter((mount) => textAt(pod, ...mount, 'subPath') || textAt(pod, ...mount, 'subPathExpr'))
    .map((mount) => textAt(pod, ...mount, 'name'));
  const volumes = itemsAt('volumes').filter((volume) => frozen.includes(textAt(pod, ...volume, 'name')));
  return [
    ...named(inContainers('env'), IN_ENV),
    ...named(inContainers('envFrom'), IN_ENV_FROM),
    ...named([...volumes, ...volumes.flatMap((volume) => itemsAt(...volume, 'projected', 'sources'))], IN_VOLUME),
  ]
    .map((mention) => ({ ...mention, name: textAt(pod, ...mention.path) }))
    .filter(({ name }) => name);
}

function unwrapped({ object, path }: Template): { object: KubeObject; path: Path } {
  const manifest = isWrapper(object) && wrappedManifestOf(object);
  return manifest ? { object: manifest, path: [...path, 'spec', 'forProvider', 'manifest'] } : { object, path };
}

const isWorkload = (object: KubeObject): boolean =>
  groupOf(object) === 'apps' && ['Deployment', 'StatefulSet', 'DaemonSet'].includes(kindOf(object));

/** Reloader and Wave roll a workload that asks for it. */
const isRolledByOperator = (object: KubeObject): boolean =>
  Object.keys(annotationsOf(object)).some((key) => /(reloader\.stakater|wave\.pusher)\.com\//.test(key));

const expressionsIn = (value: Json | undefined): string[] =>
  typeof value === 'string'
    ? scan(value).flatMap((piece) => (typeof piece === 'string' ? [] : piece.source.trim()))
    : Object.values(typeof value === 'object' ? (value ?? {}) : {}).flatMap(expressionsIn);

/** Whether every expression of the data stands in the pod template too. */
function isCopiedInto(pod: Json | undefined, { data, stringData, binaryData }: KubeObject): boolean {
  const [inData, inPod] = [expressionsIn({ data, stringData, binaryData }), new Set(expressionsIn(pod))];
  return inData.length > 0 && inData.every((source) => inPod.has(source));
}

/** Paths start where the workload's own does. */
export function readerFindings(workload: Template, steps: readonly Step[], readsOf: ReadsOf): Finding[] {
  const { object, path } = unwrapped(workload);
  if (!isWorkload(object) || isRolledByOperator(object)) return [];
  const [pod, at] = [getPath(object, ['spec', 'template']), [...path, 'spec', 'template']];
  const reads = readsOf(pod, at);
  const isPatched = /checksum\(|sha256\(/.test(JSON.stringify(rulesFor(workload, 'patches', steps)));
  if (isPatched || reads.has(HASH)) return [];

  const mentions = mentionsIn(getPath(pod, ['spec']));
  return steps.flatMap(templatesOf).flatMap((source) => {
    const [data, { name }] = [unwrapped(source).object, source.pattern];
    const isSource = (mention: Mention) =>
      mention.kind === kindOf(data) &&
      (mention.name === nameOf(data) ||
        ['observed', 'desired'].some((root) =>
          readsOf(mention.name, [...at, 'spec', ...mention.path]).has(`${root}.${name}`),
        ));
    const mention = mentions.find(isSource);
    const isRolled = checksumsIn(reads).some((glob) => overlap(glob, name)) || isCopiedInto(pod, data);
    if (!mention || isRolled || data.immutable === true) return [];
    const read = /^[a-z]\w*$/i.test(name) ? `desired.${name}` : `desired["${name.replaceAll('*', '…')}"]`;
    const message = `the pods keep the old data of ${name} when it changes, and the edit is then Unverified. To roll them, give the pod template an annotation with \${checksum(${read})}.`;
    return { path: [...at, 'spec', ...mention.path], reason: 'NotRolled', message, isWarning: true };
  });
}
