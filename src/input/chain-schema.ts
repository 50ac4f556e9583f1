import * as z from 'zod';
import { durationSchema, fieldPathSchema, matchSchema } from './common-schema.ts';

const appliedRuleSchema = z.strictObject({
  match: matchSchema.optional(),
  accept: z
    .enum(['Written', 'Acknowledged'])
    .optional()
    .describe(
      'Written takes it as enough that the API server holds the change. Acknowledged takes it as enough that the provider has begun a change that nothing can show.',
    ),
  ignore: z.array(fieldPathSchema).optional().describe('Paths below spec.forProvider that are never waited for.'),
  require: z
    .array(fieldPathSchema)
    .optional()
    .describe('Paths below spec.forProvider whose new value status.atProvider must show.'),
  map: z
    .record(z.string(), fieldPathSchema)
    .optional()
    .describe('For a path below spec.forProvider, the path below status.atProvider that shows it.'),
  createOnly: z
    .array(fieldPathSchema)
    .optional()
    .describe('Paths below spec.forProvider that the provider sets at creation and never changes.'),
  deferred: z
    .strictObject({
      paths: z.array(fieldPathSchema).describe('Paths below spec.forProvider.'),
      unless: fieldPathSchema.optional().describe('A switch below spec.forProvider that applies them at once.'),
    })
    .optional()
    .describe('Changes that the cloud holds until a maintenance window.'),
  deadline: durationSchema.optional().describe('How long a change may stay unconfirmed before it is Unverified.'),
  wake: z.boolean().optional().describe('false stops the function from making the provider look again.'),
});

export type AppliedRule = z.infer<typeof appliedRuleSchema>;

const orderRuleSchema = z.strictObject({
  match: matchSchema,
  after: z.array(z.string().min(1)).min(1).describe('Names in the Composition. * stands for any text.'),
});

/** The keys of the Input that steer how an edit is followed and reported. None of them is a template. */
export const chainFields = {
  stamp: z
    .strictObject({ mode: z.enum(['Changed', 'All']).optional() })
    .optional()
    .describe('Changed, the default, restamps only the resources that an edit changes. All restamps every one.'),
  applied: z.array(appliedRuleSchema).optional().describe('Rules for evidence. Every rule that matches counts.'),
  order: z
    .array(orderRuleSchema)
    .optional()
    .describe('A resource that matches is not created or changed until those that after names are Applied.'),
  claim: z
    .strictObject({
      lookup: z
        .enum(['Auto', 'Namespaced', 'Watch'])
        .optional()
        .describe('How the Claim is fetched. Namespaced and Watch need Crossplane v2.'),
      observedGeneration: z
        .boolean()
        .optional()
        .describe(
          "status.observedGeneration holds the Claim's applied generation where the XRD declares it. false leaves it empty, and true reports an XRD that lacks it.",
        ),
    })
    .optional(),
  messages: z
    .enum(['Full', 'Reasons'])
    .optional()
    .describe("Reasons keeps providers' messages out of status and conditions."),
  ttl: durationSchema.optional().describe('How soon a settled XR is looked at again. The default is 1m.'),
};

export type ChainSettings = z.infer<z.ZodObject<typeof chainFields>>;
