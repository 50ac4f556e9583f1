import { formatPath, parsePath } from '../../../kube/field-path.ts';
import type { Schema } from '../../../schema/structure.ts';
import { asList, asObject, asString, getPath, type Json, type Path } from '../../../util/json.ts';
import { type ComposedResources, CRITERIA, overlap, overlaps, type Pattern, patternOf } from './composed.ts';
import { type Finding, unknownName } from './finding.ts';
import { ANY_OBJECT } from './kinds.ts';
import { memberOf, unknownField } from './shapes.ts';

/** Names the first criterion that leaves a rule with no resource. Labels are not judged, as any step can add them. */
export function unmatched(rule: Json, at: Path, composed: ComposedResources): Finding[] {
  const match = getPath(rule, ['match']);
  if (!composed.isComplete || !match) return [];
  const pattern = patternOf(match);
  let left = composed.entries;
  for (const key of CRITERIA.filter((criterion) => pattern[criterion] !== '*')) {
    const fitting = left.filter((entry) => overlap(entry[key], pattern[key]));
    if (fitting.length === 0) {
      const statement = `the rule matches nothing, as no ${left === composed.entries ? '' : 'such '}resource has the ${key} ${pattern[key]}`;
      // One set of rules may serve several Compositions.
      const doubt = { name: pattern[key], known: left.map((entry) => entry[key]), mayBeAbsent: true };
      return [{ ...unknownName('UnmatchedRule', statement, doubt), path: [...at, 'match', key] }];
    }
    left = fitting;
  }
  return [];
}

/** The shape of the resources that a rule is written for. One that names no kind or resource is written for any. */
export function shapeMatchedBy(rule: Json, composed: ComposedResources): Schema {
  const pattern = patternOf(getPath(rule, ['match']));
  return pattern.name === '*' && pattern.kind === '*' ? ANY_OBJECT : composed.shapeOf(pattern);
}

/** The types of the resources that a rule is known to select, or else the rule's own, which may be a glob. */
export function typesMatchedBy(rule: Json, composed: ComposedResources): Pattern[] {
  const pattern = patternOf(getPath(rule, ['match']));
  const entries = getPath(rule, ['match', 'labels'])
    ? []
    : composed.entries.filter((entry) => overlaps(entry, pattern));
  const types = entries.length > 0 ? entries : [pattern];
  return [...new Map(types.map((type) => [`${type.apiVersion} ${type.kind}`, type])).values()];
}

function unknownPath(resource: Schema, below: Path, text: Json | undefined, at: Path): Finding[] {
  const path = [...below, ...(parsePath(asString(text) ?? '') ?? [])];
  let shape = resource;
  for (const [depth, key] of path.entries()) {
    const member = memberOf(shape, key);
    if (!member)
      return [{ ...unknownField(formatPath(path.slice(0, depth)) || 'the resource', shape, key, true), path: at }];
    shape = member;
  }
  return [];
}

const [FOR_PROVIDER, AT_PROVIDER] = [
  ['spec', 'forProvider'],
  ['status', 'atProvider'],
];

export function appliedRulePaths(rule: Json, at: Path, resource: Schema): Finding[] {
  const listed = ['ignore', 'require'].flatMap((key) =>
    asList(getPath(rule, [key])).flatMap((text, i) => unknownPath(resource, FOR_PROVIDER, text, [...at, key, i])),
  );
  const mapped = Object.entries(asObject(getPath(rule, ['map'])) ?? {}).flatMap(([from, to]) => [
    ...unknownPath(resource, FOR_PROVIDER, from, [...at, 'map', from]),
    ...unknownPath(resource, AT_PROVIDER, to, [...at, 'map', from]),
  ]);
  return [...listed, ...mapped];
}

export function healthRulePaths(rule: Json, at: Path, resource: Schema): Finding[] {
  return ['healthy', 'unhealthy'].flatMap((verdict) => {
    const list = ['multiMatch', verdict, 'matchFields'];
    return asList(getPath(rule, list)).flatMap((entry, i) =>
      ['path', 'messagePath'].flatMap((key) =>
        unknownPath(resource, [], getPath(entry, [key]), [...at, ...list, i, key]),
      ),
    );
  });
}
