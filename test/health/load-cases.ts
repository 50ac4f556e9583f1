import { readdirSync, readFileSync } from 'node:fs';
import { parseAllDocuments } from 'yaml';
import * as z from 'zod';
import { healthRuleSchema } from '../../src/input/health-rules.ts';

const caseSchema = z.strictObject({
  why: z.string(),
  healthy: z.enum(['True', 'False', 'Unknown']),
  reason: z.string(),
  quote: z.string().optional(),
  rules: z.array(healthRuleSchema).optional(),
  object: z.looseObject({ kind: z.string() }),
});

const folder = new URL('./cases/', import.meta.url);

export const cases = readdirSync(folder).flatMap((file) =>
  parseAllDocuments(readFileSync(new URL(file, folder), 'utf8')).map((document) => {
    if (document.errors.length > 0) throw new Error(`${file}: ${document.errors[0].message}`);
    const parsed = caseSchema.parse(document.toJS());
    return { ...parsed, title: `${file}, ${parsed.object.kind}: ${parsed.why}` };
  }),
);
