import type { FunctionRequest, ResourceSelector } from '../api/call.ts';
import { IN_TEXT } from '../chain/mentions.ts';
import { conditionsOf, isBuiltIn, type KubeObject, nameOf, namespaceOf, specOf, statusOf } from '../kube/object.ts';
import { secretsIn, wrappedManifestOf } from '../kube/secrets.ts';
import { mayBeV1 } from '../kube/served.ts';
import { asObject, asString, isObject, type Json } from '../util/json.ts';
import { once } from '../util/once.ts';
import { Finder, type Span } from './finder.ts';
import { partsOf } from './parts.ts';
import { allButProseIn } from './prose.ts';
import { oneLine } from './quote.ts';
import { isPlainWord } from './sensitivity.ts';
import { alwaysRequired, NAMED_SECRET, scalarsIn, valuesInSecrets } from './sources.ts';
import { spellingsOf } from './spellings.ts';

/** Crossplane reads each from the API server, at every reconcile. */
const MOST_FETCHED = 20;

/** Crossplane fails the reconcile on some other names, and no Secret has one. */
const VALID_NAME = /^[a-z\d][a-z\d.-]{0,252}$/;

interface Reference {
  name: string;
  namespace?: string;
  key?: string;
}

/**
 * The Secrets that composed resources name, as in `passwordSecretRef`, and that the XR does not compose. A provider may
 * quote their values in an error, so they are fetched for as long as there is such an error to pass on.
 */
export class NamedSecrets {
  private readonly found = new Map<string, Span[]>();
  private readonly references = new Map<KubeObject, Reference[]>();
  private readonly asked = new Set<string>();
  private readonly finders = new Map<string, Finder<true>>();
  private readonly resources = once(() => [...this.request.observed.resources.values()].map(({ object }) => object));
  private readonly byMessage = once(() => byMessage(this.resources()));
  private readonly inRequest = once(() => secretsInRequest(this.request));

  constructor(
    private readonly request: FunctionRequest,
    private readonly requirements: Map<string, ResourceSelector>,
  ) {}

  /** Where `oneLine` of a message holds such a value. If a Secret cannot be had, that is wherever it could. */
  findIn(message: string): Span[] {
    const spans =
      this.found.get(message) ?? this.speakersOf(message).flatMap((it) => this.findFor(it, oneLine(message)));
    this.found.set(message, spans);
    return spans;
  }

  private findFor(speaker: KubeObject, message: string): Span[] {
    const finders = this.referencesOf(speaker).map((reference) => this.finderFor(reference));
    const spans: Span[] = finders.flatMap((finder) => finder?.find(message) ?? []);
    return finders.includes(undefined) ? [...spans, ...allButProseIn(message, speaker)] : spans;
  }

  /** Most quotes are the whole message of a condition. One word is a state, such as "modifying". */
  private speakersOf(message: string): KubeObject[] {
    if (isPlainWord(message)) return [];
    const says = (object: KubeObject) =>
      scalarsIn(statusOf(object)).some(
        ([key, text]) => text.includes(message) || (key === 'message' && text !== '' && message.includes(text)),
      );
    return (
      this.byMessage().get(message) ?? this.resources().filter((it) => this.referencesOf(it).length > 0 && says(it))
    );
  }

  private referencesOf(object: KubeObject): Reference[] {
    const references =
      this.references.get(object) ?? referencesOf(object).filter((it) => !this.inRequest().has(idOf(it)));
    this.references.set(object, references);
    return references;
  }

  /** Undefined while the Secret cannot be had. One that does not exist has nothing to find. */
  private finderFor(reference: Reference): Finder<true> | undefined {
    const secrets = this.fetch(reference);
    const id = `${idOf(reference)}/${reference.key}`;
    if (!secrets || this.finders.has(id)) return this.finders.get(id);
    const finder = new Finder<true>();
    for (const [key, data] of secrets.flatMap(valuesInSecrets))
      for (const { bytes, text } of partsOf([key === reference.key ? 'password' : key, data]))
        for (const spelling of spellingsOf(bytes, text)) finder.add(spelling, true);
    this.finders.set(id, finder);
    return finder;
  }

  private fetch(reference: Reference): readonly KubeObject[] | undefined {
    const { name, namespace } = reference;
    // Crossplane v1 fails the whole reconcile when it is asked for a Secret by name.
    if (!namespace || mayBeV1(this.request)) return undefined;
    if (!VALID_NAME.test(name) || !VALID_NAME.test(namespace)) return [];
    const key = NAMED_SECRET + idOf(reference);
    if (this.asked.size >= MOST_FETCHED && !this.asked.has(key)) return undefined;
    this.asked.add(key);
    this.requirements.set(key, { apiVersion: 'v1', kind: 'Secret', namespace, name });
    return this.request.required.get(key);
  }
}

const idOf = ({ namespace, name }: Partial<Reference>): string => `${namespace}/${name}`;

/** What a resource says while all is well is known, but has no speaker, so that a settled XR fetches nothing. */
function byMessage(objects: KubeObject[]): Map<string, KubeObject[]> {
  const speakers = new Map<string, KubeObject[]>();
  for (const object of objects)
    for (const { type, status, message } of conditionsOf(object)) {
      if (typeof message !== 'string') continue;
      if (!speakers.has(message)) speakers.set(message, []);
      if (status !== 'True' || (type !== 'Ready' && type !== 'Synced')) speakers.get(message)?.push(object);
    }
  return speakers;
}

/** The Secrets whose values the request holds already, as composed or required objects or as connection details. */
function secretsInRequest(request: FunctionRequest): Set<string> {
  const required = alwaysRequired(request).map((object) => ({ object, connectionDetails: undefined }));
  const references = [...request.observed.resources.values(), ...required].flatMap(({ object, connectionDetails }) => {
    const written = connectionDetails?.size ? [specOf(object).writeConnectionSecretToRef] : [];
    const own = secretsIn(object).map((secret) => ({ name: nameOf(secret), namespace: namespaceOf(secret) }));
    return [...written, ...own].flatMap((it) => referencesAt(it, namespaceOf(object)));
  });
  return new Set(references.map(idOf));
}

/** Kubernetes' own controllers read no Secret, and a nested XR's own step has dealt with what it passes on. */
function referencesOf(object: KubeObject): Reference[] {
  if (isBuiltIn(object) || 'feedback' in statusOf(object)) return [];
  const manifest = wrappedManifestOf(object);
  const below = (value: Json | undefined): Reference[] => {
    if (Array.isArray(value)) return value.flatMap(below);
    if (typeof value === 'string')
      return [...value.matchAll(IN_TEXT)].map(([, name = '', namespace, key]) => ({ name, namespace, key }));
    if (!isObject(value)) return [];
    if (value === manifest) return referencesOf(manifest);
    return Object.keys(value).flatMap((key) => {
      const isReference =
        /secret(Key)?Refs?$/i.test(key) || (key === 'patchesFrom' && asObject(value[key])?.kind === 'Secret');
      return isReference ? referencesAt(value[key], namespaceOf(object)) : below(value[key]);
    });
  };
  return below(specOf(object));
}

function referencesAt(value: Json | undefined, ownNamespace: string | undefined): Reference[] {
  return [value].flat().flatMap((item) => {
    const { name, namespace, key } = asObject(item) ?? {};
    return typeof name === 'string'
      ? [{ name, namespace: asString(namespace) || ownNamespace, key: asString(key) }]
      : [];
  });
}
