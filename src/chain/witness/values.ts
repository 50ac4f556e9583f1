import { appliedParametersOf } from '../../kube/applied-fields.ts';
import { parsePath } from '../../kube/field-path.ts';
import { type KubeObject, specOf, statusOf, uidOf } from '../../kube/object.ts';
import { isZero } from '../../kube/values.ts';
import type { Witness } from '../../memory/record.ts';
import type { Path } from '../../util/json.ts';
import { once } from '../../util/once.ts';
import type { Existing } from '../resource.ts';
import { mayStandFor, resembles } from './compare.ts';
import { detailOf, detailPrinterFor } from './data.ts';
import { type Print, printerFor } from './fingerprint.ts';
import { read, type Value } from './reading.ts';
import { resolvedPathOf, withTargets } from './references.ts';

/** What a witness points at, as things stand. */
export interface Values {
  want: Value;
  shown: Value;
  print: Print;
  /** Where atProvider shows it. */
  at: Path;
  /** For a field that the edit removed: who keeps it in the spec, if it is still there. */
  keptBy?: 'Provider' | 'Unknown';
  held: Value;
}

export type ValuesOf = (witness: Witness) => Values;

/** `wanted` is the object that the witnesses were noted with. */
export function valuesFor({ observed, details }: Pick<Existing, 'observed' | 'details'>, wanted: KubeObject): ValuesOf {
  const areOwnersKnown = once(() => appliedParametersOf(observed) !== undefined);
  const known = new Map<Witness, Values>();
  return (witness) => {
    const values = known.get(witness) ?? valuesOf(witness);
    known.set(witness, values);
    return values;
  };

  function valuesOf({ path: text, at: atText, is, by, detail, salted }: Witness): Values {
    const resolved = is === 'Reference';
    const noted = parsePath(text) ?? [];
    const path = resolved ? resolvedPathOf(noted, observed) : noted;
    const at = atText === undefined ? path : (parsePath(atText) ?? []);
    const held = read(specOf(observed).forProvider, path);
    const asked = is === 'Move' ? undefined : read(specOf(wanted).forProvider, noted);
    const like = resolved ? (path === noted ? withTargets(asked) : undefined) : asked;
    const salt = salted && uidOf(observed);
    const isKept = (!is || is === 'Creation') && asked === undefined && held !== undefined;
    return {
      want: resolved ? held : asked,
      shown: detail === undefined ? read(statusOf(observed).atProvider, at) : detailOf(details, detail),
      print: detail === undefined ? printerFor(like, by, salt) : detailPrinterFor(salt),
      at,
      keptBy: isKept ? (areOwnersKnown() ? 'Provider' : 'Unknown') : undefined,
      held,
    };
  }
}

/** Whether atProvider shows a value of the same sort as the spec's, and another one. A blank says nothing. */
export const isOtherValue = (want: Value, shown: Value): boolean =>
  want !== undefined && shown !== '' && typeof want === typeof shown && !mayStandFor(want, shown);

/** The difference between a change that has not been shown, and one that is shown not to have happened. */
export function contradicts(witness: Witness, { want, shown }: Values): boolean {
  if (witness.is === 'SecretData' || (witness.doubtful && !witness.differs)) return false;
  return isOtherValue(want, shown) && !(typeof shown === 'object' && isZero(shown));
}

/** The provider has resolved a changed reference to the value that the cloud had already. */
export const isResolvedAsBefore = ({ is, was }: Witness, { want, shown, print }: Values): boolean =>
  is === 'Reference' && want !== undefined && print(want) === was && resembles(want, shown);
