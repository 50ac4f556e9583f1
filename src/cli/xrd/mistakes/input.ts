import { ANY, fieldOf, type Schema } from '../../../schema/structure.ts';
import {
  asList,
  asObject,
  asString,
  getPath,
  isObject,
  type Json,
  type JsonObject,
  type Path,
} from '../../../util/json.ts';
import { type Composition, compositeTypeOf, type Step, textAt } from '../project.ts';
import { ComposedResources, patternOf, rulesFor } from './composed.ts';
import { Conformance } from './conform.ts';
import { type Locals, NO_CLAIM } from './expression.ts';
import type { Finding } from './finding.ts';
import { connectionFindings, indexFindings, whenFindings } from './habits.ts';
import { claimKindOf, type Kinds, scopeOf } from './kinds.ts';
import { conformanceOf, conformObject } from './objects.ts';
import { remarkOnPlace } from './operands.ts';
import { orderFindings } from './order.ts';
import { stepsAfter } from './pipeline.ts';
import { readerFindings } from './readers.ts';
import { appliedRulePaths, healthRulePaths, shapeMatchedBy, typesMatchedBy, unmatched } from './rules.ts';
import { homelessFindings } from './scope.ts';
import { isScalar, keysOf, listOf, mapOf, valuesOf, withFields, wordFor } from './shapes.ts';
import { TemplateWalk } from './templates.ts';
import { literalOf } from './written.ts';

const WITHOUT_LOCALS = ['assert', 'expect', 'status', 'conditions', 'events', 'context', 'connectionDetails'];

const withSelf = (self: Schema, locals: Locals = new Map()): Locals => new Map(locals).set('self', self);

/** Holds one step's Input to the schemas among the files, and to what the pipeline composes. */
export class InputCheck {
  private readonly composed: ComposedResources;
  private readonly walk: TemplateWalk;
  private readonly globals: Map<string, Schema>;

  constructor(
    private readonly composition: Composition,
    private readonly step: Step,
    private readonly input: JsonObject,
    private readonly kinds: Kinds,
  ) {
    const { manifest, steps, xrd } = composition;
    const type = compositeTypeOf(manifest);
    const xr = kinds.shapeOf(type);
    const claimKind = xrd && claimKindOf(xrd.object);
    const claim = claimKind === '' ? NO_CLAIM : kinds.shapeOf({ ...type, kind: claimKind });
    this.globals = new Map(Object.entries({ xr, desiredXr: xr, claim }));
    this.composed = new ComposedResources(steps, kinds);
    this.walk = new TemplateWalk(asObject(input.variables) ?? {}, this.composed, (name) => this.globals.get(name));
  }

  /** Paths start at the Input. */
  findings(): Finding[] {
    const { input, walk } = this;
    this.required();
    for (const name of Object.keys(asObject(input.variables) ?? {})) walk.variable(name);
    for (const key of WITHOUT_LOCALS) walk.examine(input[key], [key]);
    this.each('resources', (entry, at) => this.resource(entry, at));
    this.each('patches', (rule, at) => this.patch(rule, at, this.matchedBy(rule, at)));
    this.each('health', (rule, at) => this.health(rule, at, this.matchedBy(rule, at)));
    this.each('applied', (rule, at) => this.add(appliedRulePaths(rule, at, this.matchedBy(rule, at))));
    this.each('order', (rule, at) => this.matchedBy(rule, at));
    this.add(orderFindings(input.order, this.composed));
    this.each('expect', (name, at) => this.expected(name, at));
    for (const [section, key] of [
      ['assert', 'that'],
      ['conditions', 'when'],
      ['events', 'when'],
    ] as const)
      this.each(section, (entry, at) => this.test(entry, at, key));
    this.status();
    return [...walk.findings, ...connectionFindings(input, this.composition.xrd)];
  }

  private each(section: string, examine: (entry: Json, at: Path) => void): void {
    for (const [index, entry] of asList(this.input[section]).entries()) examine(entry, [section, index]);
  }

  private add(findings: readonly Finding[], below: Path = []): void {
    for (const finding of findings) this.walk.report({ ...finding, path: [...below, ...finding.path] });
  }

  /** A key that must give true or false, which it may also do as text. */
  private test(entry: Json, at: Path, key: string, locals?: Locals): void {
    const path = [...at, key];
    const { shape } = this.walk.examine(getPath(entry, [key]), path, locals);
    const remark = remarkOnPlace(shape, ['boolean', 'string'], 'must be true or false');
    if (remark) this.add([{ ...remark, path }]);
  }

  private loop(entry: Json | undefined, at: Path) {
    const [forEach, path] = [getPath(entry, ['forEach']), [...at, 'forEach']];
    if (forEach === undefined) return { locals: new Map<string, Schema>() };
    const range = this.walk.examine(forEach, path);
    if (isScalar(range.shape) && literalOf(forEach) === undefined)
      this.add([{ path, reason: 'InvalidInput', message: `must be a list or a map, but is ${wordFor(range.shape)}` }]);
    return { range, locals: new Map(Object.entries({ item: valuesOf(range.shape), index: keysOf(range.shape) })) };
  }

  /** A selector may read another's answer, so every name is there before the first is examined. */
  private required(): void {
    const entries = Object.entries(asObject(this.input.required) ?? {});
    const ofStep = asList(
      getPath(this.composition.manifest.object, [...this.step.path, 'requirements', 'requiredResources']),
    );
    const typed = (entry: Json | undefined) => this.kinds.shapeOf(asObject(entry) ?? {});
    const answerTo = (entry: Json | undefined) => (getPath(entry, ['name']) ? typed(entry) : listOf(typed(entry)));
    const answers: JsonObject = Object.fromEntries([
      ...ofStep.map((entry) => [textAt(entry, 'requirementName'), listOf(typed(entry))]),
      ...entries.map(([name, entry]) => [name, getPath(entry, ['forEach']) ? ANY : answerTo(entry)]),
    ]);
    this.globals.set('required', withFields(answers));
    for (const [name, entry] of entries) {
      const at = ['required', name];
      const { range, locals } = this.loop(entry, at);
      this.walk.examine(entry, at, locals);
      this.add(this.kinds.findingsOn(asObject(entry) ?? {}), at);
      if (range?.shape.type) answers[name] = (range.shape.type === 'array' ? listOf : mapOf)(answerTo(entry));
    }
  }

  private resource(entry: Json, at: Path): void {
    const { range, locals } = this.loop(entry, at);
    const template = getPath(entry, ['template']);
    const object = asObject(template) ?? {};
    const shape = this.kinds.shapeOf(object);
    this.walk.examine(entry, at, withSelf(shape, locals));
    for (const key of ['when', 'ready']) this.test(entry, at, key, withSelf(shape, locals));
    this.add([whenFindings, indexFindings].flatMap((find) => find({ entry, at, range, locals }, this.walk)));
    if (!isObject(template)) return;

    const { steps, xrd } = this.composition;
    const path = [...at, 'template'];
    const written = { entry, object, pattern: patternOf(template, patternOf(entry).name), path };
    const isPartial = rulesFor(written, 'patches', steps).length > 0 || stepsAfter(this.step, steps).length > 0;
    const conforms = conformObject(template, path, { walk: this.walk, kinds: this.kinds, locals, isPartial });
    if (xrd && scopeOf(xrd.object) !== 'Namespaced' && conforms && !isPartial)
      this.add(homelessFindings(template, this.kinds), path);
    this.add(readerFindings(written, steps, (part, place) => this.walk.examine(part, place, locals).reads));
  }

  private matchedBy(rule: Json, at: Path): Schema {
    this.add(unmatched(rule, at, this.composed));
    return shapeMatchedBy(rule, this.composed);
  }

  private patch(rule: Json, at: Path, self: Schema): void {
    const locals = withSelf(self);
    this.walk.examine(rule, at, locals);
    this.test(rule, at, 'when', locals);
    const operations = asList(getPath(rule, ['operations']));
    // A patch that asks first may be meant for only some of the resources that it matches.
    if (getPath(rule, ['when']) !== undefined || operations.some((it) => textAt(it, 'op') === 'test')) return;
    for (const type of typesMatchedBy(rule, this.composed)) {
      const { schema, conformance } = conformanceOf(type, {
        walk: this.walk,
        kinds: this.kinds,
        locals,
        isPartial: true,
      });
      conformance.check(getPath(rule, ['merge']), schema, [...at, 'merge'], []);
      for (const [i, operation] of operations.entries())
        conformance.checkOperation(operation, schema, [...at, 'operations', i]);
    }
  }

  private health(rule: Json, at: Path, self: Schema): void {
    this.add(healthRulePaths(rule, at, self));
    for (const key of ['healthyWhen', 'unhealthyWhen']) {
      const source = textAt(rule, key).trim();
      if (source) this.walk.examine(source.startsWith('${') ? source : `\${${source}\n}`, [...at, key], withSelf(self));
    }
  }

  private expected(name: Json, path: Path): void {
    const remark = asString(name) ? this.composed.remarkOn(patternOf({ name }).name, false) : undefined;
    if (remark) this.add([{ ...remark, path }]);
  }

  private status(): void {
    const status = fieldOf(this.globals.get('xr') ?? ANY, 'status') ?? ANY;
    const conformance = new Conformance(this.walk, { owner: 'the XR', locals: new Map(), isPartial: true });
    conformance.check(this.input.status, status, ['status'], ['status']);
  }
}
