import { Mistake } from '../cel/values.ts';
import { isPublic } from '../input/program.ts';
import type { KubeObject } from '../kube/object.ts';
import type { Json, Path } from '../util/json.ts';
import type { Draft } from './draft.ts';

export const SECRET_IN_THE_OPEN = new Mistake(
  'a secret value would show in a name, a label, an annotation or the context; take only the part that is no secret',
  'SecretOutOfScope',
);

/** Every key and text in a value, or only those at the paths that `counts`. */
export function textsIn(value: Json | undefined, counts = (_: Path) => true, path: Path = []): string[] {
  if (typeof value !== 'object' || value === null) return typeof value === 'string' && counts(path) ? [value] : [];
  const keys = Array.isArray(value) || !counts(path) ? [] : Object.keys(value);
  return keys.concat(Object.entries(value).flatMap(([key, item]) => textsIn(item, counts, [...path, key])));
}

/** What goes into a resource is never altered, so a secret that would show there can only be refused. */
export function refuseExposure({ secrets, request }: Draft, texts: string[]): void {
  const isWrittenOut = (text: string) => JSON.stringify(request.input).includes(JSON.stringify(text));
  if (texts.some((text) => secrets.isExposedBy(text) && !isWrittenOut(text))) throw SECRET_IN_THE_OPEN;
}

/** The same for the parts of a resource that anyone may see, but for what they held `before`. */
export function refuseExposureIn(draft: Draft, object: KubeObject, before: KubeObject = {}): void {
  if (draft.secrets.isEmpty) return;
  const old = new Set(textsIn(before, isPublic));
  refuseExposure(
    draft,
    textsIn(object, isPublic).filter((text) => !old.has(text)),
  );
}
