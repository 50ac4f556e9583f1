import { type Bindings, Run } from '../input/cel/run.ts';
import { isMap, Mistake, type Value, wrongType } from '../input/cel/values.ts';
import { LIMITS } from '../input/limits.ts';
import { duplicate, type ResourceEntry } from '../input/program.ts';
import { type Failure, needed, type Renderer } from '../input/template/render.ts';
import { leavesOf, type Template } from '../input/template/template.ts';
import { deepEqual, getKey } from '../util/json.ts';
import { type Draft, isTaken } from './draft.ts';
import { Scope } from './scope.ts';

const STEPS_PER_RESOURCE = 80;

/** One resource that an entry asks for. */
export interface Instance {
  entry: ResourceEntry;
  bindings: Bindings;
  /** Its `when` is not true, and it stays only because it exists. Any other entry may take the name. */
  lingers: boolean;
  /** Any of these holds it. */
  failures: Failure[];
}

/** Why an entry may have more instances than are listed. */
export interface Unnamed {
  entry: ResourceEntry;
  failures: Failure[];
  /** If not, its `when` is false: those that exist stay, but none is awaited. */
  wanted: boolean;
}

export interface Plan {
  /** By name, in the order of the Input. */
  instances: Map<string, Instance>;
  incomplete: Unnamed[];
}

/** Names every resource before any template is rendered, so that a template can select those of any entry. */
export function planResources(draft: Draft): Plan {
  const plan: Plan = { instances: new Map(), incomplete: [] };
  for (const entry of draft.program.resources) {
    const { wanted, unwanted } = planEntry(draft, entry, plan.instances);
    if (wanted.length > 0) {
      plan.incomplete.push({ entry, failures: wanted, wanted: true });
      draft.unnamed.push(entry.glob);
    } else if (unwanted.length > 0 && !entry.removes)
      plan.incomplete.push({ entry, failures: unwanted, wanted: false });
    draft.planned++;
  }
  return plan;
}

/** Gives what kept instances from being named, apart by whether their `when` lets them be created. */
function planEntry(draft: Draft, entry: ResourceEntry, instances: Map<string, Instance>) {
  const scope = new Scope(draft);
  const lister = scope.renderer();
  const items = entry.forEach ? itemsOf(entry.forEach, lister) : [{}];
  if (!items && isSwitchedOff(entry, scope)) return { wanted: [], unwanted: lister.failures };
  const [wanted, unwanted]: [Failure[], Failure[]] = [lister.failures, []];
  for (const bindings of items ?? []) {
    const { name, isOff, instance } = instanceOf(draft, entry, scope, bindings);
    if (name === undefined) (isOff ? unwanted : wanted).push(...instance.failures);
    else if (!isOff || instance.lingers) wanted.push(...(claimName(draft, name, instance, instances) ?? []));
    if (lister.exhausted) break;
  }
  return { wanted, unwanted };
}

/** A `when` that is the same for every item can guard the list itself. */
function isSwitchedOff({ when }: ResourceEntry, scope: Scope): boolean {
  if (!when || leavesOf(when).some(({ reads }) => reads.has('item') || reads.has('index'))) return false;
  return scope.renderer().flag(when) === false;
}

function instanceOf(draft: Draft, entry: ResourceEntry, scope: Scope, bindings: Bindings) {
  const [namer, gate] = [scope.renderer(bindings), scope.renderer(bindings)];
  const name = namer.name(entry.name);
  const stays = !entry.removes && name !== undefined && draft.request.observed.resources.has(name);
  const wanted = !entry.when || gate.flag(entry.when);
  const failures = [...namer.failures, ...(stays ? [] : gate.failures)];
  return { name, isOff: wanted === false, instance: { entry, bindings, lingers: stays && !wanted, failures } };
}

/** Gives the failure if the name is taken. An earlier step's resource then stands; one of ours is held. */
function claimName(draft: Draft, name: string, instance: Instance, instances: Map<string, Instance>) {
  const holder = instances.get(name);
  if (!isTaken(draft, name) || (holder?.lingers && !instance.lingers)) {
    instances.set(name, instance);
    draft.own.add(name);
    return undefined;
  }
  if (instance.lingers) return undefined;
  const clash = [{ at: instance.entry.name.at, cause: new Mistake(duplicate(name), 'DuplicateName') }];
  if (holder) holder.failures = clash;
  return clash;
}

function itemsOf(forEach: Template, renderer: Renderer): Bindings[] | undefined {
  const list = (run: Run): Bindings[] => {
    const range = rangeOf(forEach, run);
    if (!Array.isArray(range) && !isMap(range)) throw wrongType('a list or map', range);
    const items: [Value, Value][] = Array.isArray(range)
      ? [...range.entries()].filter(([, item]) => item !== undefined)
      : run.keysOf(range).map((key) => [key, getKey(range, key)]);
    if (items.length > LIMITS.forEachItems)
      throw new Mistake(`has more than the limit of ${LIMITS.forEachItems} items`, 'LimitExceeded');
    run.spend(items.length * STEPS_PER_RESOURCE);
    return items.map(([index, item]) => ({ index, item }));
  };
  return renderer.try(forEach.at, list, true);
}

/**
 * Items name resources. They may be whole Secrets, whose data only a template can read. A list that differs in any other
 * way for having seen secrets is taken as it looks without them.
 */
function rangeOf(forEach: Template, run: Run): Value {
  const range = needed(forEach, run);
  if (!run.touchedSecret) return range;
  const open = new Run(run.world, {}, false);
  const openRange = needed(forEach, open);
  return deepEqual(open.toJson(range), open.toJson(openRange)) ? range : openRange;
}
