import { Mistake } from '../cel/values.ts';
import type { ResourceEntry } from '../input/program.ts';
import { type Failure, THOROUGH_FAILURES } from '../input/template/render.ts';
import type { KubeObject } from '../kube/object.ts';
import { asComposable } from './composable.ts';
import { learnSecretsOf } from './conceal.ts';
import { gateDeletion } from './deletion.ts';
import { type Draft, resourceOf } from './draft.ts';
import { refuseExposureIn } from './exposure.ts';
import { keptHold } from './gate.ts';
import { hold } from './hold.ts';
import { type Instance, Plan } from './plan.ts';
import { Scope } from './scope.ts';
import type { Shortfalls } from './shortfalls.ts';
import { write } from './write.ts';

/** Renders the resources of one entry. */
class EntryRenderer {
  private readonly scope: Scope;
  private failed = 0;

  constructor(
    private readonly draft: Draft,
    private readonly entry: ResourceEntry,
  ) {
    this.scope = new Scope(draft);
  }

  /** There is an object only where nothing failed. */
  object(name: string, instance: Instance): { object?: KubeObject; failures: Failure[] } {
    const { template, omitsEmptyMaps, secretPaths } = this.entry;
    const stopsAtFirstFailure = this.failed >= THOROUGH_FAILURES;
    const renderer = this.scope.renderer(instance.bindings, { omitsEmptyMaps, stopsAtFirstFailure });
    const json = renderer.json(template);
    this.draft.secretPaths.set(name, renderer.hasStopped ? secretPaths : renderer.secretPaths);
    const checked = () => {
      if (renderer.secretPaths.some((path) => path.length === 0))
        throw new Mistake('a template that reads secrets must be a map, not one expression', 'SecretOutOfScope');
      const object = asComposable(json);
      if (template.kind !== 'literal') refuseExposureIn(this.draft, object);
      return object;
    };
    const object = renderer.failures.length === 0 ? renderer.try(template.at, checked) : undefined;
    if (!object) this.failed++;
    const failures = [...instance.failures, ...renderer.failures];
    return { object: failures.length === 0 ? object : undefined, failures };
  }

  ready(name: string, { bindings }: Instance, shortfalls: Shortfalls): boolean | undefined {
    if (!this.entry.ready) return undefined;
    const renderer = this.scope.renderer({
      ...bindings,
      self: this.draft.request.observed.resources.get(name)?.object,
    });
    const ready = renderer.when(this.entry.ready) ?? false;
    shortfalls.note(renderer.failures);
    return ready;
  }
}

export function composeResources(draft: Draft, shortfalls: Shortfalls): void {
  const { instances } = new Plan(draft, shortfalls, (name, instance) => {
    const { object } = new EntryRenderer(draft, instance.entry).object(name, instance);
    return object && resourceOf(object);
  });
  gateDeletion(draft);
  const renderers = new Map(draft.program.resources.map((entry) => [entry, new EntryRenderer(draft, entry)]));
  for (const [name, instance] of instances) {
    const { entry, off } = instance;
    const renderer = renderers.get(entry) as EntryRenderer;
    if (off) draft.holds.set(name, keptHold(entry, off));
    if (off === 'NotWanted') draft.unwanted.add(name);
    const { object, failures } = renderer.object(name, instance);
    const why = shortfalls.holdFor(failures);
    if (why) hold(draft, name, why);
    const staysReady = !why || draft.holds.get(name) !== why;
    const written = object ?? draft.changes.get(name)?.object;
    if (written && staysReady) write(draft, name, resourceOf(written, renderer.ready(name, instance, shortfalls)));
    learnSecretsOf(draft, name);
  }
}
