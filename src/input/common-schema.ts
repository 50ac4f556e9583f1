import * as z from 'zod';
import { parsePath } from '../kube/field-path.ts';

export const matchSchema = z
  .strictObject({
    name: z.string().optional().describe("The resource's name in the Composition. * stands for any text."),
    apiVersion: z.string().optional().describe('* stands for any text.'),
    kind: z.string().optional().describe('* stands for any text.'),
    labels: z.record(z.string(), z.string()).optional().describe('Labels that the resource must all have.'),
  })
  .describe('Selects the resources for which every given criterion holds.');

export const fieldPathSchema = z
  .string()
  .refine((text) => parsePath(text) !== undefined, 'must be a field path, such as a.b[0]["example.org/c"]');

export const durationSchema = z
  .string()
  .regex(/^([1-9][0-9]{0,5}[hms]){1,3}$/, 'must be a duration, such as 45s, 10m or 1h30m');
