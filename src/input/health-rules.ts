import * as z from 'zod';
import { fieldPathSchema, matchSchema } from './common-schema.ts';

const conditionMatchSchema = z.strictObject({
  type: z.string().min(1),
  status: z.enum(['True', 'False', 'Unknown'], 'must be "True", "False" or "Unknown", in quotes'),
  reason: z.string().optional().describe('The reason that the condition must also have. * stands for any text.'),
});

const fieldMatchSchema = z
  .strictObject({
    path: fieldPathSchema.describe('A field of the resource, such as status.phase.'),
    operator: z.enum(['In', 'NotIn', 'Exists', 'DoesNotExist']).optional().describe('The default is In.'),
    values: z.array(z.string()).min(1).optional().describe('For In and NotIn. Numbers and booleans compare as text.'),
    messagePath: fieldPathSchema
      .optional()
      .describe('A field whose text is passed on when this entry decides against health.'),
  })
  .refine(
    ({ operator = 'In', values }) => (operator === 'In' || operator === 'NotIn') === (values !== undefined),
    'In and NotIn need values; Exists and DoesNotExist take none',
  );

const matchersSchema = z
  .strictObject({
    matchConditions: z.array(conditionMatchSchema).optional(),
    matchFields: z.array(fieldMatchSchema).optional(),
  })
  .refine(
    ({ matchConditions = [], matchFields = [] }) => matchConditions.length + matchFields.length > 0,
    'needs at least one entry in matchConditions or matchFields',
  );

const multiMatchSchema = z
  .strictObject({
    healthy: matchersSchema.optional().describe('Healthy when all of these hold.'),
    unhealthy: matchersSchema.optional().describe('Unhealthy when any of these holds, whatever healthy says.'),
  })
  .refine(({ healthy, unhealthy }) => healthy || unhealthy, 'needs healthy, unhealthy or both');

export const healthRuleSchema = z
  .strictObject({
    match: matchSchema.optional(),
    alwaysHealthy: z.literal(true).optional().describe('Healthy as soon as the resource exists.'),
    singleConditionType: z.string().min(1).optional().describe('The one condition whose status is the verdict.'),
    multiMatch: multiMatchSchema.optional(),
    healthyWhen: z.string().min(1).optional().describe('An expression. The observed resource is self.'),
    unhealthyWhen: z.string().min(1).optional().describe('An expression like healthyWhen, over which it wins.'),
  })
  .refine(
    (rule) =>
      [rule.alwaysHealthy, rule.singleConditionType, rule.multiMatch, rule.healthyWhen ?? rule.unhealthyWhen].filter(
        Boolean,
      ).length === 1,
    'needs exactly one of alwaysHealthy, singleConditionType, multiMatch, and healthyWhen or unhealthyWhen',
  );

export type HealthRule = z.infer<typeof healthRuleSchema>;
export type Matchers = z.infer<typeof matchersSchema>;
export type ConditionMatch = z.infer<typeof conditionMatchSchema>;
export type FieldMatch = z.infer<typeof fieldMatchSchema>;
