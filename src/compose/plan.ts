import { type Bindings, Run } from '../input/cel/run.ts';
import { attempt, isMap, Mistake, SECRET_OUT_OF_SCOPE, type Value, wrongType } from '../input/cel/values.ts';
import { LIMITS } from '../input/limits.ts';
import { duplicate, type ResourceEntry } from '../input/program.ts';
import { type Failure, needed, type Renderer } from '../input/template/render.ts';
import type { Template } from '../input/template/template.ts';
import { deepEqual, getKey } from '../model/json.ts';
import type { Draft } from './draft.ts';
import { Scope } from './scope.ts';

/** One resource that an entry asks for. */
export interface Instance {
  name: string;
  bindings: Bindings;
  /** Any of these holds it. */
  failures: Failure[];
}

export interface Plan {
  entry: ResourceEntry;
  instances: Instance[];
  /** Why there may be more instances than are listed. */
  failures: Failure[];
}

/** Names every resource before any template is rendered, so that a template can select those of any entry. */
export function planResources(draft: Draft): Plan[] {
  const instances = new Map<string, Instance>();
  return draft.program.resources.map((entry) => {
    const plan = planEntry(draft, entry, instances);
    for (const { name } of plan.instances) draft.own.add(name);
    if (plan.failures.length > 0) draft.unnamed.push(entry.glob);
    draft.planned++;
    return plan;
  });
}

function planEntry(draft: Draft, entry: ResourceEntry, all: Map<string, Instance>): Plan {
  const scope = new Scope(draft);
  const lister = scope.renderer();
  const plan: Plan = { entry, instances: [], failures: lister.failures };
  for (const bindings of entry.forEach ? (itemsOf(entry.forEach, lister) ?? []) : [{}]) {
    const instance = instanceOf(draft, entry, scope, bindings);
    if (!instance) continue;
    const { name, failures } = instance;
    if (name === undefined) plan.failures.push(...failures);
    else if (all.has(name) || draft.request.desired.resources.has(name)) {
      const clash = { at: entry.name.at, cause: new Mistake(duplicate(name), 'DuplicateName') };
      if (all.get(name)?.failures.length === 0) all.get(name)?.failures.push(clash);
      plan.failures.push(clash);
    } else {
      const named = { name, bindings, failures };
      plan.instances.push(named);
      all.set(name, named);
    }
    if (draft.budget.steps < 0 && plan.failures.length > 0) break;
  }
  return plan;
}

/** Undefined where `when` leaves it out. */
function instanceOf(draft: Draft, entry: ResourceEntry, scope: Scope, bindings: Bindings) {
  const [namer, gate] = [scope.renderer(bindings), scope.renderer(bindings)];
  const name = namer.name(entry.name);
  const stays = !entry.removes && name !== undefined && draft.request.observed.resources.has(name);
  const wanted = !entry.when || gate.flag(entry.when);
  if (wanted === false && !stays) return undefined;
  return { name, failures: [...namer.failures, ...(stays ? [] : gate.failures)] };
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
    run.spend(items.length * 10);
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
