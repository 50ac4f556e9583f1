import type { FunctionRequest, Requirements } from '../api/call.ts';
import type { Hold, Problem } from '../api/feedback.ts';
import type { ChainSettings } from '../input/chain-schema.ts';
import type { Template } from '../input/template/template.ts';
import { firstUnheld } from '../kube/apply.ts';
import type { RenderedStatus } from '../outputs/status.ts';
import { schemaSourceOf } from '../schema/source.ts';
import { filterKeys, type JsonObject, type Path } from '../util/json.ts';
import { firstPutBack, onlyKeysOf } from './held-back.ts';
import { ownFieldsFor, pipelineStatusOf } from './status.ts';
import { type OwnField, StatusGate, withoutMachinery } from './status-gate.ts';

/** The status that the pipeline asks for, as far as the XRD admits it. */
export class GatedStatus {
  private readonly source;
  private readonly gate;
  private readonly own;
  private pipeline;

  constructor(
    private readonly request: FunctionRequest,
    settings: ChainSettings,
    hasClaim: boolean,
    rendered: RenderedStatus,
    lastAdmitted: string | undefined,
  ) {
    this.source = schemaSourceOf(request);
    this.gate = new StatusGate(request.observed.composite.object, this.source.status, lastAdmitted);
    this.pipeline = this.pass(rendered);
    this.own = this.gate.checkOwn(ownFieldsFor(hasClaim, settings, this.pipeline.wanted));
  }

  /** Whether status.feedback can be stored. */
  get remembers(): boolean {
    return this.own.written.includes('feedback');
  }

  /** What earlier steps can read back at the next call. */
  get routed(): JsonObject {
    const { wanted, passage } = this.pipeline;
    return withoutMachinery(passage.refusals.length > 0 ? onlyKeysOf(wanted, passage.status) : passage.status);
  }

  get rendered(): RenderedStatus {
    return this.pipeline.rendered;
  }

  get unmet(): Hold[] {
    return this.rendered.unmet;
  }

  /** The first field of `template` that the XRD refuses. `whole` adds those that read the verdict, if there are any. */
  firstHeldBack(template: Template | undefined, whole?: () => RenderedStatus): Path | undefined {
    const { misfits, refusals, oversize } = this.pipeline.passage;
    if (!template || misfits.length + refusals.length + oversize.length === 0) return undefined;
    const { wanted, passage } = whole ? this.pass(whole()) : this.pipeline;
    return (
      firstUnheld(this.rendered.status, passage.status, ['status']) ??
      firstPutBack(template, wanted, passage.status, ['status'])
    );
  }

  /** A note for the next call, which spares it a request for the schema. */
  get admitted(): string | undefined {
    return this.pipeline.passage.admitted;
  }

  get problems(): Problem[] {
    return this.gate.problemsOf(this.own, this.pipeline.passage);
  }

  /** The Input's fields that read the verdict are rendered after it. */
  replace(rendered: RenderedStatus): void {
    this.pipeline = this.pass(rendered);
  }

  withOwnFields(own: JsonObject): JsonObject {
    return { ...this.pipeline.passage.status, ...filterKeys(own, (key) => this.own.written.includes(key as OwnField)) };
  }

  /** What to ask for while the XR's schema is needed. */
  requirements(mayHaveChanged: () => boolean): Requirements | undefined {
    const [own, last] = [this.own, this.pipeline.passage];
    const needsSchema = own.isNew || last.isNew || ((own.isUnproven || last.isUnproven) && mayHaveChanged());
    // The schema can change the verdict, and with it the status. Dropping the request then would never come to rest.
    return needsSchema || this.source.wasAsked ? this.source.requirements : undefined;
  }

  private pass(rendered: RenderedStatus) {
    const { desired, observed } = this.request;
    const wanted = pipelineStatusOf(desired.composite.object, rendered.status, observed.composite.object);
    return { rendered, wanted, passage: this.gate.check(wanted) };
  }
}
