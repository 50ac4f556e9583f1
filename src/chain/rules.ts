import { type Match, matches } from '../api/match.ts';
import type { AppliedRule } from '../input/chain-schema.ts';
import { parsePath, startsWith } from '../kube/field-path.ts';
import type { KubeObject } from '../kube/object.ts';
import { secondsOf } from '../util/duration.ts';
import { asObject, deepEqual, type Path } from '../util/json.ts';
import { HABITS } from './habits.ts';
import type { Mirror } from './witness/mirror.ts';
import { read, type Value } from './witness/reading.ts';

const DEFAULT_DEADLINE_SECONDS = 30 * 60;

/** A name says more than labels, those more than a kind, and text more than a pattern. */
const WEIGHTS = { name: 64, labels: 16, kind: 4, apiVersion: 1 };

function weightOf({ match = {} }: AppliedRule): number {
  const weigh = ([key, value]: [string, unknown]) =>
    value === '*' ? 0 : WEIGHTS[key as keyof Match] * (`${value}`.includes('*') ? 1 : 2);
  return Object.entries(match).reduce((sum, entry) => sum + weigh(entry), 0);
}

/** What the Input's `applied` rules, and the table of habits, say of one resource or of the edit as a whole. */
export class Rules {
  /** The user's own that match. */
  readonly own: readonly AppliedRule[];
  private known?: readonly AppliedRule[];

  constructor(
    all: readonly AppliedRule[] | undefined,
    private readonly resource?: { name: string; object: KubeObject },
  ) {
    const fits = ({ match }: AppliedRule) => (resource ? matches(match, resource.name, resource.object) : !match);
    this.own = all?.filter(fits) ?? [];
  }

  get habits(): readonly AppliedRule[] {
    const { resource } = this;
    this.known ??= resource ? HABITS.filter(({ match }) => matches(match, resource.name, resource.object)) : [];
    return this.known;
  }

  /** Whether the user takes this evidence as enough. */
  accepts(evidence: NonNullable<AppliedRule['accept']>): boolean {
    return this.own.some(({ accept }) => accept === evidence);
  }

  get wakes(): boolean {
    return !this.own.some(({ wake }) => wake === false);
  }

  /** In seconds: that of the rule which names the resource most closely. */
  get deadline(): number {
    const own = this.own.filter((rule) => rule.deadline).sort((a, b) => weightOf(b) - weightOf(a));
    const deadline = (own[0] ?? this.habits.find((rule) => rule.deadline))?.deadline;
    return deadline ? secondsOf(deadline) : DEFAULT_DEADLINE_SECONDS;
  }

  /** A path that the user requires, or maps, is waited for whatever else is known of it. */
  requires(path: Path): boolean {
    return this.own.some((rule) => covers(rule.require, path) || covers(Object.keys(rule.map ?? {}), path));
  }

  ignores(path: Path): boolean {
    return this.find(path, (rule) => rule.ignore) !== undefined;
  }

  isCreateOnly(path: Path): boolean {
    return this.find(path, (rule) => rule.createOnly) !== undefined;
  }

  /** The rule by which a change of the path waits for a maintenance window, as things stand. */
  deferralOf(path: Path, { want, shown }: Mirror): AppliedRule['deferred'] {
    const hasWindow = () => Object.keys(asObject(shown) ?? {}).some((key) => /maintenanceWindow/i.test(key));
    const isOff = (rule: AppliedRule, unless: Path) =>
      read(want, unless) !== true &&
      (this.own.includes(rule) || read(want, unless) === false || read(shown, unless) !== undefined || hasWindow());
    const applies = (rule: AppliedRule) => !rule.deferred?.unless || isOff(rule, stepsOf(rule.deferred.unless));
    return this.find(path, (rule) => (applies(rule) ? rule.deferred?.paths : undefined))?.deferred;
  }

  /** Where the path shows. A habit's mapping counts only where something is shown there. */
  mappingOf(path: Path, shown: Value): Path | undefined {
    const targetsIn = (rules: readonly AppliedRule[]) =>
      rules.flatMap(({ map = {} }) =>
        Object.entries(map).flatMap(([from, to]) => (deepEqual(stepsOf(from), path) ? [stepsOf(to)] : [])),
      );
    return targetsIn(this.own).at(-1) ?? targetsIn(this.habits).find((to) => read(shown, to) !== undefined);
  }

  private find(path: Path, pathsOf: (rule: AppliedRule) => string[] | undefined): AppliedRule | undefined {
    const fits = (rule: AppliedRule) => covers(pathsOf(rule), path);
    return this.own.find(fits) ?? (this.requires(path) ? undefined : this.habits.find(fits));
  }
}

export const covers = (prefixes: readonly string[] | undefined, path: Path): boolean =>
  prefixes?.some((prefix) => startsWith(path, stepsOf(prefix))) ?? false;

/** Lists are witnessed whole, so a path ends where it would pick any but a block's only item. */
export function stepsOf(text: string): Path {
  const steps = (parsePath(text) ?? []).filter((step) => step !== 0);
  const index = steps.findIndex((step) => typeof step === 'number');
  return index < 0 ? steps : steps.slice(0, index);
}
