import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import * as z from 'zod';

const fields = z.record(z.string(), z.any());
const names = z.array(z.string());

/** What a provider or a controller writes. */
const writeSchema = z.strictObject({
  /** A merge patch under the provider's own field manager. Its fields stay until the desired value there changes. */
  spec: fields.optional(),
  /** Replaces the status. `$generation` is the resource's generation, and `$later` is a minute from now. */
  status: fields.optional(),
  /** Replaces the status too, and adds Ready=True and Synced=True at the present generation. */
  atProvider: fields.optional(),
  /** Beside `atProvider`: added to those two conditions, or in their place. */
  conditions: z.array(fields).optional(),
  connectionDetails: z.record(z.string(), z.string()).optional(),
});

/** The keys take effect in this order. Crossplane reconciles before `observed`, and again after it. */
const stepSchema = z.strictObject({
  /** Resources that Crossplane's cache keeps showing as they were when they were first listed here. */
  cached: names.default([]),
  /** The ready value that an earlier pipeline step gives the composite from now on. */
  compositeReady: z.boolean().nullish(),
  /** By name, a merge patch on what earlier pipeline steps compose. Null removes the resource. */
  desired: z.record(z.string(), fields.nullable()).optional(),
  /** A merge patch on the XR's spec. */
  xr: fields.optional(),
  /** `desired` and `xr` are a new edit of the XR unless this is true. */
  sameEdit: z.boolean().optional(),
  /** Crossplane reconciles one time, and not until nothing is written. */
  once: z.boolean().optional(),
  /** By name. What is observed in the first step was created and written an hour ago. */
  observed: z.record(z.string(), writeSchema).optional(),
  /** The phases that are right after the step. Unless Applied is listed, no call in the step may say it. */
  expect: z.array(z.enum(['Applied', 'Progressing', 'Failed', 'Paused', 'Unverified'])).min(1),
  /** What `status.feedback.applied.evidence` must be. */
  evidence: z.enum(['Written', 'Acknowledged', 'Confirmed']).optional(),
  /** Text that a message in `status.feedback`, or its `awaiting`, must hold. */
  mentions: z.string().optional(),
  /** Resources whose ready value must be true. */
  staysReady: names.default([]),
});

/** An edit of a live XR with no Claim, and the verdicts that are right on the way. The clock stands still. */
const timelineSchema = z.strictObject({
  name: z.string(),
  /** The kind of mistake that the case guards against. `control` marks a verdict that is easy to break by the way. */
  fault: z.string(),
  why: z.string(),
  source: z.string().optional(),
  /** The function's Input, less `apiVersion` and `kind`. */
  input: fields.optional(),
  /** With `{name: 3}`, `name` stands for the resources name-001, name-002 and name-003 in the steps. */
  copies: z.record(z.string(), z.int().positive()).default({}),
  steps: z.array(stepSchema).min(1),
});

export type Write = z.infer<typeof writeSchema>;
export type Step = z.infer<typeof stepSchema>;
export type Timeline = z.infer<typeof timelineSchema>;

export function readTimelines(path: string | URL): Timeline[] {
  const result = z.array(timelineSchema).safeParse(parse(readFileSync(path, 'utf8'), { maxAliasCount: -1 }));
  if (!result.success) throw new Error(`${path} is not a list of timelines:\n${z.prettifyError(result.error)}`);
  return result.data;
}
