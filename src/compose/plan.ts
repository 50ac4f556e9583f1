import { type Bindings, Run } from '../input/cel/run.ts';
import { attempt, isMap, Mistake, SECRET_OUT_OF_SCOPE, type Value, wrongType } from '../input/cel/values.ts';
import { LIMITS } from '../input/limits.ts';
import { duplicate, type ResourceEntry } from '../input/program.ts';
import { type Failure, needed, type Renderer } from '../input/template/render.ts';
import type { Template } from '../input/template/template.ts';
import { deepEqual, getKey } from '../model/json.ts';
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

export interface Plan {
  /** By name, in the order of the Input. */
  instances: Map<string, Instance>;
  /** The entries that may have more instances than are listed, and why. */
  incomplete: Map<ResourceEntry, Failure[]>;
}

/** Names every resource before any template is rendered, so that a template can select those of any entry. */
export function planResources(draft: Draft): Plan {
  const plan: Plan = { instances: new Map(), incomplete: new Map() };
  for (const entry of draft.program.resources) {
    const failures = planEntry(draft, entry, plan.instances);
    if (failures.length > 0) {
      plan.incomplete.set(entry, failures);
      draft.unnamed.push(entry.glob);
    }
    draft.planned++;
  }
  return plan;
}

function planEntry(draft: Draft, entry: ResourceEntry, instances: Map<string, Instance>): Failure[] {
  const scope = new Scope(draft);
  const namer = scope.renderer();
  const { failures } = namer;
  for (const bindings of entry.forEach ? (itemsOf(entry.forEach, namer) ?? []) : [{}]) {
    const { name, instance } = instanceOf(draft, entry, scope, bindings) ?? {};
    if (!instance) continue;
    const clash = name === undefined ? undefined : claimName(draft, name, instance, instances);
    failures.push(...(name === undefined ? instance.failures : (clash ?? [])));
    if (namer.exhausted) break;
  }
  return failures;
}

/** Undefined where `when` leaves it out. */
function instanceOf(draft: Draft, entry: ResourceEntry, scope: Scope, bindings: Bindings) {
  const [namer, gate] = [scope.renderer(bindings), scope.renderer(bindings)];
  const name = namer.name(entry.name);
  const stays = !entry.removes && name !== undefined && draft.request.observed.resources.has(name);
  const wanted = !entry.when || gate.flag(entry.when);
  if (wanted === false && !stays) return undefined;
  const failures = [...namer.failures, ...(stays ? [] : gate.failures)];
  return { name, instance: { entry, bindings, lingers: stays && !wanted, failures } };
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
    const range = needed(forEach, run);
    if (run.touchedSecret) checkOnlyHoldsSecrets(forEach, range, run);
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

/** Items name resources. They may be whole Secrets, whose data only a template can read, but not made from that data. */
function checkOnlyHoldsSecrets(forEach: Template, range: Value, { world }: Run): void {
  const open = new Run(world, {}, false);
  if (attempt(() => deepEqual(open.toJson(range), open.toJson(needed(forEach, open)))) !== true)
    throw SECRET_OUT_OF_SCOPE;
}
