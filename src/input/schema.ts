import * as z from 'zod';
import { LIMITS } from '../limits.ts';
import type { Json } from '../util/json.ts';
import { chainFields } from './chain-schema.ts';
import { matchSchema } from './common-schema.ts';
import { healthRuleSchema } from './health-rules.ts';

export const INPUT_GROUP = 'feedback.fn.crossplane.io';
export const INPUT_VERSION = 'v1beta1';

const anyValue = z.unknown() as z.ZodType<Json>;
const anyObject = z.record(z.string(), anyValue);
const text = z.string().min(1, 'must not be empty');
const expression = z.string().includes('${', 'must be an expression, such as ${xr.spec.zones}');
const flag = z.union([z.boolean(), expression], 'must be true, false or an expression, such as ${xr.spec.backup}');
const scalar = z.union([z.string(), z.number(), z.boolean()], 'must be text, a number, true or false');
const pointer = z.string().regex(/^(\/|\$\{)/, 'must be a JSON pointer, such as /spec/forProvider/region');

const range = z.union(
  [expression, z.array(anyValue), anyObject],
  'must be a list, a map or an expression, such as ${xr.spec.zones}',
);

const tooMany = (limit: number): string => `has more than the limit of ${limit} entries`;

const target = z
  .enum(['Composite', 'CompositeAndClaim'])
  .optional()
  .describe('Where it shows. The default is Composite.');

const resourceSchema = z.strictObject({
  name: text.describe("The resource's name in the Composition. With forEach, it must differ for each item."),
  forEach: range
    .optional()
    .describe('A list or map. One resource is composed for each entry, with item and index in scope.'),
  when: flag.optional().describe('The resource is not created while this is false.'),
  whenFalse: z
    .enum(['Keep', 'Remove'])
    .optional()
    .describe(
      'What becomes of an existing resource when `when` turns false. Without it, the resource is kept. Remove also lets an empty list of observed data delete resources.',
    ),
  emptyMaps: z
    .enum(['Keep', 'Omit'])
    .optional()
    .describe('Omit leaves out a map of the template whose fields are all absent. The default is Keep.'),
  ready: flag.optional().describe("Decides the resource's readiness, in place of its health."),
  template: z
    .union([anyObject, expression], 'must be a Kubernetes object or an expression')
    .describe('The resource, with apiVersion and kind.'),
});

const operationSchema = z
  .strictObject({
    op: z.enum(['add', 'remove', 'replace', 'move', 'copy', 'test']),
    path: pointer.describe('A JSON pointer into the resource.'),
    from: pointer.optional().describe('The source of a move or copy.'),
    value: anyValue.optional().describe('The value to add, replace or test.'),
  })
  .refine(({ op, value }) => value !== undefined || !['add', 'replace', 'test'].includes(op), 'needs a value')
  .refine(({ op, from }) => from !== undefined || !['move', 'copy'].includes(op), 'needs from');

const patchSchema = z
  .strictObject({
    match: matchSchema.optional(),
    when: flag.optional().describe('The patch is skipped where this is false. self is the desired resource.'),
    operations: z.array(operationSchema).optional().describe('RFC 6902 operations, applied in order.'),
    merge: z
      .union([anyObject, expression], 'must be a map or an expression')
      .optional()
      .describe('A JSON merge patch (RFC 7386), in place of operations.'),
  })
  .refine(
    ({ operations, merge }) => (operations === undefined) !== (merge === undefined),
    'needs either operations or merge',
  );

const assertionSchema = z.strictObject({
  that: flag.describe('What must be true of every edit.'),
  message: text.describe('Tells the user what to change.'),
});

const requiredSchema = z
  .strictObject({
    apiVersion: text,
    kind: text,
    name: text.optional().describe('Fetches one object.'),
    matchLabels: z
      .union([z.record(z.string(), z.string()), expression], 'must be a map of text or an expression')
      .optional()
      .describe('Fetches the list of objects that have all these labels.'),
    namespace: text.optional().describe('For a namespaced kind. "*" selects by labels in every namespace.'),
    forEach: range.optional().describe('A list or map. Fetches once for each entry, with item and index in scope.'),
  })
  .refine(
    ({ name, matchLabels }) => (name === undefined) !== (matchLabels === undefined),
    'needs either name or matchLabels',
  );

const conditionSchema = z.strictObject({
  type: text.describe("The condition's type. Crossplane's and this function's own are refused."),
  when: flag.optional().describe('The entry applies only while this is true. The first of a type that applies wins.'),
  status: z
    .union(
      [z.boolean(), z.enum(['True', 'False', 'Unknown']), expression],
      'must be True, False, Unknown or an expression',
    )
    .describe('True, False, Unknown, or an expression that gives one of them or a boolean.'),
  reason: z.string().optional().describe('A CamelCase word. The default is Observed.'),
  message: z.string().optional().describe('Text for people.'),
  target,
});

const eventSchema = z.strictObject({
  when: flag.optional().describe('The event is sent each time that this turns true. Without it, once.'),
  type: z.enum(['Normal', 'Warning']).optional().describe('The default is Normal.'),
  reason: text.optional().describe('A CamelCase word.'),
  message: text.describe('Text for people.'),
  target,
});

const connectionSchema = z.strictObject({
  secretRef: z
    .strictObject({
      name: text,
      namespace: text.optional().describe("The default is the XR's namespace, or else its Claim's."),
    })
    .optional()
    .describe('Composes a Secret that holds the details. Modern v2 XRs have no other way to publish them.'),
  data: z
    .union([z.record(z.string(), scalar), expression], 'must be a map of text or an expression')
    .optional()
    .describe('The keys to publish, as plain text, not base64.'),
});

/** The one definition of the Input. It validates it, and generates the CRD and the schema for editors. */
export const inputSchema = z
  .strictObject({
    apiVersion: z.literal(`${INPUT_GROUP}/${INPUT_VERSION}`).optional(),
    kind: z.literal('Input').optional(),
    metadata: anyObject.optional(),
    readiness: z
      .enum(['Health'])
      .optional()
      .describe("Health decides every resource's readiness, in place of function-auto-ready."),
    health: z.array(healthRuleSchema).optional().describe('The first rule that matches wins. Built-in rules follow.'),
    expect: z
      .array(text)
      .optional()
      .describe('Names of resources that must exist before the XR is Ready or Applied. * stands for any text.'),
    variables: anyObject.optional().describe('Named values, which expressions read as variables.NAME.'),
    required: z
      .record(z.string(), requiredSchema)
      .optional()
      .describe('Objects to fetch from the cluster, which expressions read as required.NAME.'),
    assert: z
      .array(assertionSchema)
      .optional()
      .describe("While one is false, this step's resources keep what they have, and the edit is Failed."),
    resources: z.array(resourceSchema).optional().describe('Resources to compose in this step.'),
    patches: z
      .array(patchSchema)
      .max(LIMITS.patches, tooMany(LIMITS.patches))
      .optional()
      .describe('Changes to desired resources, made before they are stamped.'),
    status: anyObject.optional().describe("Deep-merged into the XR's status."),
    conditions: z.array(conditionSchema).optional().describe('Conditions to set on the XR, and on its Claim if asked.'),
    events: z
      .array(eventSchema)
      .max(LIMITS.events, tooMany(LIMITS.events))
      .optional()
      .describe('Events to send on a transition.'),
    context: anyObject.optional().describe("Deep-merged into the pipeline's context, for later steps."),
    connectionDetails: connectionSchema.optional().describe("The XR's connection details."),
    ...chainFields,
  })
  .describe('The input of function-feedback. Every key is optional.');

export type InputDocument = z.infer<typeof inputSchema>;
