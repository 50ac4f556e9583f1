import type { ResourceSelector } from '../../api/call.ts';
import { ANNOTATION_PREFIX } from '../../api/feedback.ts';
import { matches } from '../../api/match.ts';
import { machineryOf, specOf } from '../../kube/object.ts';
import type { XrNotes } from '../../memory/notes.ts';
import { digestOf } from '../../util/digest.ts';
import { asObject, getPath } from '../../util/json.ts';
import type { Call } from '../call.ts';
import { type Stop, stop } from '../reasons.ts';
import { isSameEdit } from './edit.ts';

const KEY = `${ANNOTATION_PREFIX}selected`;

/** Crossplane reads each selector only while the reference beside it is empty, or follows it by itself. */
const SELECTORS = [
  { selector: 'compositionSelector', ref: 'compositionRef', kind: 'Composition' },
  {
    selector: 'compositionRevisionSelector',
    ref: 'compositionRevisionRef',
    kind: 'CompositionRevision',
    policy: 'Manual',
  },
];

interface Selection {
  finding?: Stop;
  note?: XrNotes['selected'];
  required?: [string, ResourceSelector];
}

/** An edit of the XR's selector changes nothing, unless what was selected before fits the new one too. */
export function checkSelection({ xr, request, memory, edit, isLive }: Call): Selection {
  const fieldOf = (key: string) => specOf(xr)[key] ?? machineryOf(xr)[key];
  const row = SELECTORS.findLast(
    ({ selector, ref, policy }) =>
      fieldOf(selector) && fieldOf(ref) && (!policy || fieldOf('compositionUpdatePolicy') === policy),
  );
  if (!row || !isLive) return {};
  const [labels, name] = [
    asObject(getPath(fieldOf(row.selector), ['matchLabels'])) ?? {},
    `${getPath(fieldOf(row.ref), ['name'])}`,
  ];
  const note = `${digestOf(labels, 8)}@${digestOf(name, 8)}` as const;
  const last = memory.notes.selected;
  const isAdded = last === undefined && memory.feedback !== undefined && !isSameEdit(memory.feedback.observed, edit);
  const isChanged = last !== undefined && last !== note && last.endsWith(note.slice(note.indexOf('@')));
  if (!isAdded && !isChanged) return { note };

  const required: Selection['required'] = [KEY, { apiVersion: 'apiextensions.crossplane.io/v1', kind: row.kind, name }];
  const [selected] = request.required.get(KEY) ?? [];
  const fits = selected && matches({ labels: labels as Record<string, string> }, name, selected);
  if (fits || edit.isAccepted) return { note, required };
  return { finding: stop('SelectorIgnored', row.ref), note: last ?? `none@${digestOf(name, 8)}`, required };
}
