import { isWorkload } from '../../health/kinds/rollout.ts';
import { existingIsEnough } from '../../health/passive-kinds.ts';
import { isComposite, isManaged, isRelease, isWrapper, type KubeObject } from '../../kube/object.ts';
import { hasFeedback } from '../../memory/feedback.ts';
import type { Kind } from './kind.ts';
import { managed } from './managed.ts';
import { nested } from './nested.ts';
import { objectKind } from './object.ts';
import { other } from './other.ts';
import { passive } from './passive.ts';
import { release } from './release.ts';
import { updatesInBackground, upjet } from './upjet.ts';
import { workload } from './workload.ts';

const object = objectKind(kindFor);

/** The first row that fits counts. */
const FAMILIES: readonly [fits: (object: KubeObject) => boolean, kind: Kind][] = [
  [isWrapper, object],
  [isRelease, release],
  [(it) => isManaged(it) && updatesInBackground(it), upjet],
  [isManaged, managed],
  [existingIsEnough, passive],
  [(it) => hasFeedback(it) || isComposite(it), nested],
  [isWorkload, workload],
];

export function kindFor(object: KubeObject): Kind {
  return FAMILIES.find(([fits]) => fits(object))?.[1] ?? other;
}
